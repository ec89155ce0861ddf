"""The secret that signs cookies, made at first start."""

import secrets
from pathlib import Path

from sqlalchemy import text

from scorekeeper.storage.database import Database
from scorekeeper.storage.files import atomic_write
from scorekeeper.storage.tables import SecretRow


def cookie_secret(database: Database, data_dir: Path) -> str:
    """Beside a SQLite file, so that backups leave it out; inside a database server."""
    if not database.file:
        return _from_server(database)
    file = secret_file(data_dir)
    if secret := _read(file):
        return secret
    with database.writing() as db:
        db.connection()  # takes the write lock, so that two first starts make one secret
        return _read(file) or _make(file)


def secret_file(data_dir: Path) -> Path:
    return data_dir / "secret"


def _read(file: Path) -> str:
    return file.read_text("latin-1").strip() if file.exists() else ""


def _make(file: Path) -> str:
    with atomic_write(file) as draft:
        draft.write_text(made := secrets.token_hex(32))
    return made


def _from_server(database: Database) -> str:
    with database.writing() as db:
        db.connection().execute(text("LOCK TABLE secret"))
        row = db.get(SecretRow, 1) or SecretRow(value=secrets.token_hex(32))
        db.add(row)
        return row.value

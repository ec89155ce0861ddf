"""Files that wait for an import to be confirmed, with the choices made so far."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from shutil import disk_usage

from sqlmodel import col, delete, select, update

from scorekeeper.storage import Unavailable, groups
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import UploadedFileRow, UploadRow, now

KEPT_FOR = dt.timedelta(hours=1)
KEPT_PER_GROUP = 5

_SAVED_AT, _TOKEN = col(UploadRow.saved_at), col(UploadRow.token)


def keep(database: Database, group_id: int, files: Sequence[tuple[str, bytes]]) -> str:
    """Returns its token. SQLite writes it twice, and must be left room for the tables' saves."""
    room = 3 * sum(len(content) for _name, content in files)
    if database.file and database.write_ahead_log and disk_usage(database.file.parent).free < room:
        raise Unavailable(f"The disk of {database} is too full for an upload.")
    newest = select(UploadRow.token).filter_by(group_id=group_id).order_by(_SAVED_AT.desc())
    surplus, upload = _TOKEN.in_(newest.offset(KEPT_PER_GROUP - 1)), UploadRow(group_id=group_id)
    with database.writing() as db:
        groups.lock(db, group_id)
        db.exec(delete(UploadRow).where(surplus | (now() - KEPT_FOR > _SAVED_AT)))
        db.add(upload)
        db.flush()
        for number, (name, content) in enumerate(files):
            db.add(UploadedFileRow(token=upload.token, number=number, name=name, content=content))
    return upload.token


def find(db: Db, group_id: int, token: str) -> UploadRow | None:
    query = select(UploadRow).filter_by(group_id=group_id, token=token)
    return db.exec(query.where(now() - KEPT_FOR <= _SAVED_AT)).first()


def files_of(db: Db, token: str) -> Sequence[tuple[str, bytes]]:
    query = select(UploadedFileRow.name, UploadedFileRow.content).filter_by(token=token)
    return db.exec(query.order_by(col(UploadedFileRow.number))).all()


def set_formdata(db: Db, token: str, formdata: dict[str, list[str]]) -> None:
    db.exec(update(UploadRow).filter_by(token=token).values(formdata=formdata, saved_at=now()))


def clear_expired(database: Database) -> None:
    """Nobody can use them any more, so a failure stops nothing."""
    expired = now() - KEPT_FOR > _SAVED_AT
    with database.reading() as db:
        found = db.exec(select(UploadRow.token).where(expired)).first()
    if found:
        with suppress(Unavailable), database.writing() as db:
            db.exec(delete(UploadRow).where(expired))

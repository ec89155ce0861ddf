"""Files that wait for an import to be confirmed, with the choices made so far."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress

from sqlmodel import col, delete, select, update

from scorekeeper.storage import Unavailable
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import UploadedFileRow, UploadRow, insert_rows, now

KEPT_FOR = dt.timedelta(hours=1)
KEPT_PER_GROUP = 5

_SAVED_AT, _TOKEN = col(UploadRow.saved_at), col(UploadRow.token)


def keep(db: Db, group_id: int, files: Sequence[tuple[str, bytes]]) -> str:
    """Returns its token."""
    newest = select(UploadRow.token).filter_by(group_id=group_id).order_by(_SAVED_AT.desc())
    surplus = _TOKEN.in_(newest.offset(KEPT_PER_GROUP - 1))
    db.exec(delete(UploadRow).where(surplus | (now() - KEPT_FOR > _SAVED_AT)))
    db.add(upload := UploadRow(group_id=group_id))
    db.flush()
    rows = [
        {"token": upload.token, "number": number, "name": name, "content": content}
        for number, (name, content) in enumerate(files)
    ]
    insert_rows(db, UploadedFileRow, rows)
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

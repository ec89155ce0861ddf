"""What a session has besides its sheet: title, date, note, money, and the bin."""

from collections.abc import Mapping

from scorekeeper.engine.names import check_note, clean_line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.typed import read_date
from scorekeeper.sessions.conflicts import Conflict, three_way_merge
from scorekeeper.sessions.load import load
from scorekeeper.sessions.session import IN_THE_BIN, MAX_TITLE, Session
from scorekeeper.sessions.stored import results_of
from scorekeeper.storage import results, sessions, tournaments, variants
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import SessionRow

NAMES = ("title", "date", "note")


def texts_of(session: Session | SessionRow) -> dict[str, str]:
    return {name: tidy(str(getattr(session, name))) for name in NAMES}


def tidy(text: str) -> str:
    """A browser sends every line break as CRLF, which is no change."""
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def change(
    database: Database, session_id: str, base: Mapping[str, str], mine: Mapping[str, str]
) -> None:
    """Writes only what differs from `base`, so that another phone's other changes are kept."""
    parsed = {name: _parse(name, text) for name, text in mine.items() if text != base[name]}
    values = {name: value for name, value in parsed.items() if str(value) != base[name]}
    with database.writing() as db:
        row = sessions.lock(db, session_id)
        if row.binned:
            raise Refusal(IN_THE_BIN)
        theirs = texts_of(row)
        merged, clashes = three_way_merge(base, {n: str(v) for n, v in values.items()}, theirs)
        if clashes:
            raise Conflict
        if merged != theirs:
            row.sqlmodel_update(values)
            sessions.raise_revision(row)


def replace(
    database: Database, session_id: str, old: Mapping[str, object], new: Mapping[str, object]
) -> None:
    """With columns from another copy of the session, in the bin too, if they are still `old`."""
    with database.writing() as db:
        row = sessions.lock(db, session_id)
        if any(getattr(row, name) != value for name, value in old.items()):
            raise Conflict
        row.sqlmodel_update(dict(new))
        if new.get("variant"):
            own = variants.ensure(db, row.group_id, row.game, row.variant, row.latest_options)
            row.variant = own.name
        sessions.raise_revision(row)
        results.refresh(db, [row], {row.id: results_of(load(db, row))})


def set_binned(database: Database, session_id: str, *, binned: bool) -> None:
    with database.writing() as db:
        row = sessions.lock_with_the_one_before(db, session_id)
        if row.binned != binned:
            sessions.raise_revisions_before(db, [session_id])
            row.binned = binned
            sessions.raise_revision(row)
            if row.tournament_id and not binned:
                tournaments.readmit(db, row)


def set_money(database: Database, session_id: str, money: Mapping[str, str]) -> None:
    """The revision stays, since the session page shows no money."""
    with database.writing() as db:
        row = sessions.lock(db, session_id)
        if row.binned:
            raise Refusal(IN_THE_BIN, "unit_value")
        row.sqlmodel_update(dict(money))
        results.refresh(db, [row], {row.id: results_of(load(db, row))})


def _parse(name: str, text: str) -> object:
    if name == "date":
        return read_date(text, name)
    return clean_line(text, MAX_TITLE, name) if name == "title" else check_note(text, name)

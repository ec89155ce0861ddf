"""The schema. A change here needs a migration in migrations/versions/."""

import datetime as dt
import secrets
from collections.abc import Mapping, Sequence

from pydantic import JsonValue
from sqlalchemy import JSON, BigInteger, Double, Index, UniqueConstraint, text
from sqlmodel import Field, Session, SQLModel, insert

_BATCH = 5000

LARGEST_ID = 2**31 - 1
"""PostgreSQL refuses a larger number in a query."""

# Named constraints can be altered later, on SQLite too.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


def new_key() -> str:
    """128 random bits, fit for an address."""
    return secrets.token_urlsafe(16)


def new_id() -> str:
    return secrets.token_hex(12)


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def insert_rows(db: Session, table: type[SQLModel], rows: Sequence[Mapping[str, object]]) -> None:
    """Without making ORM objects, and in batches that PostgreSQL answers within its timeout."""
    for start in range(0, len(rows), _BATCH):
        db.connection().execute(insert(table), rows[start : start + _BATCH])


def _index_where_set(column: str, *others: str) -> Index:
    """For a foreign key that is mostly null. Without it, each delete scans the whole table.

    Its migration also gives `postgresql_where`, which here would import that dialect at each start.
    """
    return Index(None, column, *others, sqlite_where=text(f"{column} IS NOT NULL"))


class _Row(SQLModel):
    # SQLModel doesn't validate a table's rows, so building their validators only slows a start.
    model_config = {"defer_build": True}


class GroupRow(_Row, table=True):
    __tablename__ = "player_group"
    # A deleted group's number must not come back: a script or an open page may name it.
    __table_args__ = {"sqlite_autoincrement": True}

    id: int = Field(default=None, primary_key=True)
    name: str
    key: str = Field(default_factory=new_key, unique=True)
    staged_at: dt.datetime | None = None
    """Only a staging group has it: when its import last wrote. See `staging.py`."""
    signed_up_at: dt.datetime | None = None
    """Only one from open sign-up has it, and only that has limits: see `quota.py`."""


class PlayerRow(_Row, table=True):
    __tablename__ = "player"
    # A merged player's id must not come back: a page that is still open may name it.
    __table_args__ = (UniqueConstraint("group_id", "folded"), {"sqlite_autoincrement": True})

    id: int = Field(default=None, primary_key=True)
    group_id: int = Field(foreign_key="player_group.id")
    name: str
    folded: str
    hidden: bool = False


class VariantRow(_Row, table=True):
    """One of a group's own games."""

    __tablename__ = "variant"
    __table_args__ = (UniqueConstraint("group_id", "game", "folded"),)

    id: int = Field(default=None, primary_key=True)
    group_id: int = Field(foreign_key="player_group.id")
    game: str
    name: str
    folded: str
    options: dict[str, JsonValue] = Field(sa_type=JSON)
    """The house rules that its set-up offers."""
    hidden: bool = False
    former_names: list[str] = Field(default_factory=list, sa_type=JSON)
    """Folded, for links from before it was renamed."""


class ImportRow(_Row, table=True):
    """What one import did, so that it can be undone. The sessions that it added point at it."""

    __tablename__ = "import"
    __table_args__ = (UniqueConstraint("group_id", "key"),)

    id: int = Field(default=None, primary_key=True)
    group_id: int = Field(foreign_key="player_group.id")
    key: str
    """An idempotency key."""
    files: list[str] = Field(sa_type=JSON)
    saved_at: dt.datetime = Field(default_factory=now)
    added: int = 0
    unchanged: int = 0
    replaced: list[str] = Field(default_factory=list, sa_type=JSON)
    """The sessions that it moved to the bin."""
    taken: dict[str, tuple[int, list[str]]] = Field(default_factory=dict, sa_type=JSON)
    """The sessions that got the file's version: their revision after it, and their saves before."""
    declined: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    """By the mark of a spreadsheet's session, the id or `tab_digest` of what was kept instead."""
    undone: bool = False
    tournaments: int = 0
    """How many it added, or brought up to date."""


class UploadRow(_Row, table=True):
    """Files that wait for their import to be confirmed."""

    __tablename__ = "upload"

    token: str = Field(default_factory=new_key, primary_key=True)
    group_id: int = Field(foreign_key="player_group.id")
    saved_at: dt.datetime = Field(default_factory=now)
    formdata: dict[str, list[str]] = Field(default_factory=dict, sa_type=JSON)
    """The preview's form, as it was last sent."""


class UploadedFileRow(_Row, table=True):
    __tablename__ = "uploaded_file"

    token: str = Field(foreign_key="upload.token", primary_key=True, ondelete="CASCADE")
    number: int = Field(primary_key=True)
    name: str
    content: bytes


class TournamentRow(_Row, table=True):
    """The group's lock guards it and its entrants."""

    __tablename__ = "tournament"
    __table_args__ = (UniqueConstraint("group_id", "origin"),)

    id: str = Field(default_factory=new_id, primary_key=True)
    group_id: int = Field(foreign_key="player_group.id")
    origin: str
    """Its id in exported files."""
    title: str
    date: dt.date
    game: str
    counts_as: str
    variant: str
    options: dict[str, JsonValue] = Field(sa_type=JSON)
    """These five are what its tables start with."""
    settings: dict[str, str] = Field(sa_type=JSON)
    """As they would be typed: see `tournaments/settings.py`."""
    series: int = 0
    """How many have been drawn."""
    finished: bool = False
    key: str = Field(default_factory=new_key, unique=True)
    """Of the ranking's link."""
    revision: int = Field(default=0, sa_type=BigInteger)
    """Raised by every change but those to its tables, which have their own."""
    saves: str = ""
    """An id for each change, by which a resent form and an older copy are known."""
    import_id: int | None = Field(default=None, foreign_key="import.id")


class EntrantRow(_Row, table=True):
    __tablename__ = "entrant"

    tournament_id: str = Field(foreign_key="tournament.id", primary_key=True)
    player_id: int = Field(foreign_key="player.id", primary_key=True, index=True)
    paid: bool = False
    playing: bool = True
    """In the next series."""


class SessionRow(_Row, table=True):
    __tablename__ = "session"
    __table_args__ = (
        UniqueConstraint("group_id", "origin"),
        UniqueConstraint("group_id", "start_key"),
        Index(None, "group_id", "date", "started_at"),
        # The columns after the first three spare the statistics from reading the wide rows.
        Index(
            "ix_session_summary",
            *("group_id", "finished", "saved_at"),
            *("binned", "counts_as", "variant", "date", "rounds", "unit_value", "kitty_pays", "id"),
        ),
        _index_where_set("rematch_id"),
        _index_where_set("import_id"),
        _index_where_set("tournament_id", "revision"),  # all that a ranking's poll reads
    )

    id: str = Field(primary_key=True)
    group_id: int = Field(foreign_key="player_group.id")
    origin: str
    """Its id in exported files, which it keeps when it is imported elsewhere."""
    game: str
    counts_as: str
    """The game in whose history and league it is. Only for a plain sheet can that be another."""
    variant: str = ""
    """The `name` of one of the group's variants of this game, or empty."""
    dealer: int
    options: dict[str, JsonValue] = Field(sa_type=JSON)
    """Every option as set up, defaults too, so that a new default rescores nothing."""
    title: str = ""
    note: str = ""
    date: dt.date
    """At the table, whatever the server's zone."""
    revision: int = Field(sa_type=BigInteger)
    """Raised by every change that the session page shows."""
    sheet_revision: int = Field(sa_type=BigInteger)
    """The revision at which the sheet last changed. Forms from before it are out of date."""
    started_at: dt.datetime = Field(default_factory=now)
    saved_at: dt.datetime = Field(default_factory=now)
    unit_value: str = ""
    """What a token or point is worth in money, as an exact decimal; empty if nothing."""
    kitty_pays: str = ""
    kitty_fee: str = ""
    """A `Kitty`, if the table settles into one; else both are empty."""
    binned: bool = False
    rematch_id: str | None = Field(default=None, foreign_key="session.id")
    rematch_of: str | None = None
    """Kept when a rematch in the bin is superseded, and `rematch_id` moves on to another."""
    score_key: str = Field(default_factory=new_key, unique=True)
    watch_key: str = Field(default_factory=new_key, unique=True)
    start_key: str | None = None
    start_digest: str | None = None
    """The set-up form's idempotency key, and a hash of its values."""
    saves: str = ""
    """The ids of the saves that it has been through: see `sessions/descent.py`."""

    tournament_id: str | None = Field(default=None, foreign_key="tournament.id")
    series: int = 0
    table_number: int = 0
    """Both count from 1, and are 0 outside a tournament."""
    closed: bool = False
    """Its series is over, so guests may only watch."""

    import_id: int | None = Field(default=None, foreign_key="import.id")
    file_name: str | None = None
    """Of the spreadsheet that it came from, if it did. Empty if the name is not known."""
    tab_digest: str | None = None
    """Of the cells of that spreadsheet's tab."""
    date_assumed: bool = False
    """Neither the spreadsheet nor the user gave a date for it."""

    # Copies of what the replay gives, for lists. They are never an input to scoring.
    results_version: int = 0
    """Of the rules that made the copies, here and in the seats and feats."""
    finished: bool = False
    rounds: int = 0
    latest_options: dict[str, JsonValue] = Field(sa_type=JSON)
    standings: list[dict[str, JsonValue]] = Field(default_factory=list, sa_type=JSON)
    """Each player's or team's `seats`, `total`, `rank`, whether it `leads` and any solo `games`,
    the best first. Someone who was at the table for no round has no rank.
    Every save writes this row anyway, so keeping them here takes no further statement."""


class SeatRow(_Row, table=True):
    __tablename__ = "seat"

    session_id: str = Field(foreign_key="session.id", primary_key=True)
    seat: int = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id", index=True)
    latecomer: bool = False

    # Copies of a finished session's standings. A double holds any half exactly.
    total: float | None = Field(default=None, sa_type=Double)
    rank: int | None = None
    """Among the sides, so the second of two teams has 2."""
    won: bool = False
    cents: int | None = Field(default=None, sa_type=BigInteger)
    """What it gets in settling up, or pays if negative. `None` if no money is played for."""
    attendance: int = 0
    """An `Attendance` where the totals are penalties, and else 0."""

    # Copies that a session under way has too, for an evening's or a tournament's ranking.
    lowest_wins: bool = False
    penalties: bool = False
    knock_out: bool = False
    games_break_ties: bool = False
    team: int | None = None
    went_home: bool = False
    never_played: bool = False


class FeatRow(_Row, table=True):
    """A copy, for statistics, of how often a seat in a finished session tried each thing."""

    __tablename__ = "feat"

    session_id: str = Field(foreign_key="session.id", primary_key=True)
    seat: int = Field(primary_key=True)
    counts: str
    """Such as `knock:5:3 blitz:1:1`: see `feats.py`."""


class EditRow(_Row, table=True):
    """One save. Rows are only ever added: a session's entries are what its edits come to."""

    __tablename__ = "edit"
    __table_args__ = (UniqueConstraint("session_id", "key"), _index_where_set("player_id"))

    session_id: str = Field(foreign_key="session.id", primary_key=True)
    revision: int = Field(sa_type=BigInteger, primary_key=True)
    action: str
    positions: list[int] = Field(default_factory=list, sa_type=JSON)
    data: dict[str, JsonValue] = Field(default_factory=dict, sa_type=JSON)
    """The entry, the house rules, or what a correction adds."""
    formdata: dict[str, list[str]] | None = Field(default=None, sa_type=JSON)
    """The form as it was entered, where the entry alone can't bring that back."""
    player_id: int | None = Field(default=None, foreign_key="player.id")
    """A latecomer, whose present name stands in for the one in `data`."""
    key: str | None = None
    digest: str | None = None
    """The form's idempotency key, and a hash of the values that came with it."""
    saved_at: dt.datetime = Field(default_factory=now)


class MemberRow(_Row, table=True):
    """A phone that opened a group's link."""

    __tablename__ = "member"

    phone: str = Field(primary_key=True)
    group_id: int = Field(foreign_key="player_group.id", primary_key=True)


class GuestRow(_Row, table=True):
    """A phone that opened a link to this session, or to one that it is a rematch of."""

    __tablename__ = "guest"

    phone: str = Field(primary_key=True)
    session_id: str = Field(foreign_key="session.id", primary_key=True, index=True)
    key: str = Field(primary_key=True)
    role: int


class SpectatorRow(_Row, table=True):
    """A phone that opened the link to a tournament's ranking."""

    __tablename__ = "spectator"

    phone: str = Field(primary_key=True)
    tournament_id: str = Field(foreign_key="tournament.id", primary_key=True)


class SecretRow(_Row, table=True):
    """The cookie secret of a database server's processes, which share no folder."""

    __tablename__ = "secret"

    id: int = Field(default=1, primary_key=True)
    value: str

"""What schema 1 stored in ways of its own, put as the later schemas store it."""

import json
import secrets
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

_ROLES = {"watch": 1, "score": 2}


def upgrade() -> None:
    connection = op.get_bind()
    _list_the_entries_of_corrections(connection)
    _link_superseded_rematches(connection)  # first, since it needs the old keys
    for link in _ROLES:
        _replace_links_that_lead_to_a_replaced_one(connection, link)
    with op.batch_alter_table("session") as session:
        for link in _ROLES:
            session.drop_column(f"{link}_key_replaced")


def _list_the_entries_of_corrections(connection: sa.Connection) -> None:
    """A correction or an insertion held one bare entry, with its place in `positions`."""
    stored = sa.text(
        "SELECT session_id, revision, action, CAST(positions AS TEXT), CAST(data AS TEXT) "
        "FROM edit WHERE action IN ('correct', 'insert')"
    )
    rewrite = sa.text(
        "UPDATE edit SET positions = :positions, data = :data "
        "WHERE session_id = :id AND revision = :number"
    ).bindparams(*(sa.bindparam(name, type_=sa.JSON) for name in ("positions", "data")))
    for session_id, number, action, positions, data in connection.execute(stored).all():
        try:
            at, entry = json.loads(positions), json.loads(data)
        except ValueError:  # one damaged session must not keep the others from opening
            continue
        if isinstance(entry, dict) and "kind" in entry:
            listed = {"entries": [entry], "at": at, "first_dealer": None}
            values = {"positions": at if action == "correct" else [], "data": listed}
            connection.execute(rewrite, {"id": session_id, "number": number, **values})


def _link_superseded_rematches(connection: sa.Connection) -> None:
    """Nothing pointed back from one, but its guests came by the link of a session before it.

    Of the sessions that such a link led to, its parent is the last whose rematch is newer than it.
    """
    columns = "id, started_at, rematch_id, rematch_of, score_key, watch_key"
    every = {row.id: row for row in connection.execute(sa.text(f"SELECT {columns} FROM session"))}
    owners = {key: row for row in every.values() for key in (row.score_key, row.watch_key)}
    guests = connection.execute(sa.text("SELECT DISTINCT session_id, key FROM guest")).all()
    led_to = defaultdict(list)
    for session_id, key in guests:
        led_to[key].append(every[session_id])
    link_back = sa.text("UPDATE session SET rematch_of = :parent WHERE id = :id")
    for session_id, key in guests:
        later, first = every[session_id], owners.get(key)
        if first and first is not later and not later.rematch_of:
            parents = (
                row
                for row in led_to[key]
                if row.rematch_id
                and row.started_at < later.started_at < every[row.rematch_id].started_at
            )
            parent = max(parents, key=lambda row: row.started_at, default=first)
            connection.execute(link_back, {"id": session_id, "parent": parent.id})


def _replace_links_that_lead_to_a_replaced_one(connection: sa.Connection, link: str) -> None:
    """A rematch's link could be replaced alone, and a column kept earlier links from leading on.

    Their guests go too, since a scorer would see the new link.
    """
    earlier = sa.text(
        "WITH RECURSIVE earlier (id) AS ("
        "  SELECT first.id FROM session first JOIN session later ON later.id = first.rematch_id"
        f" WHERE later.{link}_key_replaced"
        "  UNION SELECT session.id FROM session JOIN earlier ON earlier.id = session.rematch_id"
        ") SELECT id FROM earlier"
    )
    new_link = sa.text(f"UPDATE session SET {link}_key = :key WHERE id = :id")
    remove_guests = sa.text("DELETE FROM guest WHERE session_id = :id AND role = :role")
    for session_id in connection.scalars(earlier).all():
        connection.execute(new_link, {"id": session_id, "key": secrets.token_urlsafe(16)})
        connection.execute(remove_guests, {"id": session_id, "role": _ROLES[link]})

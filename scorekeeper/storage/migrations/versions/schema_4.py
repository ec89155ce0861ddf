"""What schema 1 stored in ways of its own, put as the later schemas store it."""

import json
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

from scorekeeper.storage.tables import new_key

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
    """Nothing pointed to or from one. Its guests came by the links of the sessions before it."""
    every = connection.execute(sa.text("SELECT id, started_at, rematch_id FROM session")).all()
    started = {row.id: row.started_at for row in every}
    rematch = {row.id: row.rematch_id for row in every}
    earlier = defaultdict(list)
    for link in _ROLES:
        came_by = sa.text(
            "SELECT DISTINCT later.id, first.id FROM guest "
            "JOIN session later ON later.id = guest.session_id "
            f"JOIN session first ON first.{link}_key = guest.key "
            "WHERE later.rematch_of IS NULL AND later.id != first.id"
        )
        for later, first in connection.execute(came_by):
            earlier[later].append(first)
    link_back = sa.text("UPDATE session SET rematch_of = :parent WHERE id = :id")
    for later, candidates in earlier.items():
        parent = max(candidates, key=started.__getitem__)
        while (following := rematch[parent]) and started[following] < started[later]:
            parent = following
        connection.execute(link_back, {"id": later, "parent": parent})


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
        connection.execute(new_link, {"id": session_id, "key": new_key()})
        connection.execute(remove_guests, {"id": session_id, "role": _ROLES[link]})

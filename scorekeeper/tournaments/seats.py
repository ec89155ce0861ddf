"""Changing the seats of a series that is drawn, at tables without an entry. Each is an `Action`."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.names import typed_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.sessions.players import known_names
from scorekeeper.sessions.stored import stored_session
from scorekeeper.storage import entrants, sessions, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.tournaments import Seated
from scorekeeper.tournaments.entrants import check_entrant_count
from scorekeeper.tournaments.tables import check_not_begun, reseated
from scorekeeper.tournaments.tournament import Tournament


def swap(db: Db, tournament: Tournament, players: tuple[str, str]) -> Text:
    seated = _seated(db, tournament)
    one, other = _seat_of(seated, players[0], "one"), _seat_of(seated, players[1], "other")
    if one == other:
        raise Refusal(_("Choose two different players."), "other")
    swapped = {one.name: other.name, other.name: one.name}
    for table in dict.fromkeys((one.session_id, other.session_id)):
        _reseat(db, tournament, table, [swapped.get(name, name) for name in _at(seated, table)])
    return _("%(name)s and %(other)s have changed places.", name=one.name, other=other.name)


def take_off(db: Db, tournament: Tournament, player: str) -> Text:
    seated = _seated(db, tournament)
    seat = _seat_of(seated, player, "absent")
    others = [name for name in _at(seated, seat.session_id) if name != seat.name]
    if len(others) not in tournament.rules.playable:
        reason = _(
            "Too few would be left at table %(number)s. First swap %(name)s with someone at a "
            "larger table, or seat someone else there.",
            number=seat.table_number,
            name=seat.name,
        )
        raise Refusal(reason, "absent")
    _reseat(db, tournament, seat.session_id, others)
    entrants.tick(db, tournament.row.id, "playing", {seat.player_id: False})
    return _(
        "%(name)s is off table %(number)s, and marked as not playing.",
        name=seat.name,
        number=seat.table_number,
    )


def add_late(db: Db, tournament: Tournament, typed: str, session_id: str) -> Text:
    """An entrant who has no seat, or someone new."""
    row, seated = tournament.row, _seated(db, tournament)
    (name,) = known_names(db, row.group_id, [typed_name(typed, "name")])
    if seat := next((seat for seat in seated if seat.name == name), None):
        reason = _("%(name)s is at table %(number)s already.", name=name, number=seat.table_number)
        raise Refusal(reason, "name")
    if not (table := next((seat for seat in seated if seat.session_id == session_id), None)):
        raise Refusal(_("Choose a table."), "table")
    if len(names := [*_at(seated, session_id), name]) not in tournament.rules.playable:
        raise Refusal(_("That table has no room for one more."), "table")
    check_entrant_count(len({name, *(entrant.name for entrant in entrants.every(db, row.id))}))
    entrants.tick(db, row.id, "playing", {entrants.add(db, row, [name])[name]: True})
    _reseat(db, tournament, session_id, names)
    return _("%(name)s has a seat at table %(number)s.", name=name, number=table.table_number)


def _seated(db: Db, tournament: Tournament) -> list[Seated]:
    return tournaments.seated(db, tournament.row.id, tournament.row.series)


def _seat_of(seated: Sequence[Seated], player: str, field: str) -> Seated:
    """By the player's id."""
    if seat := next((seat for seat in seated if str(seat.player_id) == player), None):
        return seat
    raise Refusal(_("Choose a player who has a seat."), field)


def _at(seated: Sequence[Seated], session_id: str) -> list[str]:
    return [seat.name for seat in seated if seat.session_id == session_id]


def _reseat(db: Db, tournament: Tournament, session_id: str, names: Sequence[str]) -> None:
    """It keeps any house rules of its own."""
    row, rules = sessions.get(db, session_id), tournament.rules
    check_not_begun(db, row)
    setup = replace(rules.setup(names), house=rules.house.changed(row.latest_options, len(names)))
    sessions.start_again(db, row.group_id, [stored_session(reseated(tournament, row, setup))])

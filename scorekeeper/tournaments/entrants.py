"""Signing up, and ticking off who has paid and who plays the next series."""

import re
from collections.abc import Mapping, Sequence

from scorekeeper.engine.names import appearance, typed_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _, ngettext
from scorekeeper.sessions.players import known_names
from scorekeeper.storage import entrants, tournaments
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import TournamentRow
from scorekeeper.tournaments.tournament import Tournament

MAX_ENTRANTS = 1200

_BULLET = re.compile(r"^\s*([0-9]{1,4}[.)\t]|[-–•*])\s*(?=[^\s0-9])")


def read_names(typed: str) -> list[str]:
    """One on each line. A list that mostly has numbers or bullets loses those."""
    lines = {number: line for number, line in enumerate(typed.splitlines(), 1) if appearance(line)}
    check_entrant_count(len(lines))
    if sum(1 for line in lines.values() if _BULLET.match(line)) > max(1, len(lines) / 2):
        lines = {number: _BULLET.sub("", line) for number, line in lines.items()}
    names, first_on = [], dict[str, int]()
    for number, line in lines.items():
        try:
            names.append(name := typed_name(line.lstrip("\ufeff"), "entrants"))
        except Refusal as refusal:
            reason = _("Line %(number)s: %(cause)s", number=number, cause=refusal.reason)
            raise Refusal(reason, "entrants") from None
        if (first := first_on.setdefault(appearance(name), number)) != number:
            reason = _(
                "%(name)s is there twice, on lines %(first)s and %(second)s. "
                "Each needs their own name.",
                name=name,
                first=first,
                second=number,
            )
            raise Refusal(reason, "entrants")
    return names


def check_entrant_count(count: int) -> None:
    if count > MAX_ENTRANTS:
        reason = _("A tournament has at most %(limit)s entrants.", limit=MAX_ENTRANTS)
        raise Refusal(reason, "entrants")


def sign_up(db: Db, row: TournamentRow, typed: str) -> Sequence[str]:
    if not (names := read_names(typed)):
        return names
    entered = {entrant.name for entrant in entrants.every(db, row.id)}
    known = known_names(db, row.group_id, names)
    if twice := next((name for name in known if name in entered), None):
        reason = _("%(name)s is entered already. Each needs their own name.", name=twice)
        raise Refusal(reason, "entrants")
    check_entrant_count(len(entered) + len(known))
    entrants.add(db, row, known)
    return known


def update(
    db: Db,
    tournament: Tournament,
    typed: str,
    ticks: Mapping[str, Mapping[str, bool]],
    to_remove: str,
) -> Text:
    """Players are named by their id, as text. One who is no longer entered is passed over.

    `ticks` has only those that were changed, so that two people at the door can both tick.
    """
    row = tournament.row
    entered = {str(entrant.player_id): entrant for entrant in entrants.every(db, row.id)}
    for column, changed in ticks.items():
        known = {entered[each].player_id: changed[each] for each in changed.keys() & entered}
        entrants.tick(db, row.id, column, known)
    added = sign_up(db, row, typed)
    if to_remove in entered:
        return _remove(db, row, entered[to_remove])
    if added:
        return ngettext("%(num)s entrant was added.", "%(num)s entrants were added.", len(added))
    return _("The entrants are saved.")


def _remove(db: Db, row: TournamentRow, entrant: entrants.Entrant) -> Text:
    if entrant.player_id in tournaments.players_with_a_seat(db, row.id):
        raise Refusal(_("%(name)s has a seat, and so stays an entrant.", name=entrant.name))
    entrants.remove(db, row, [entrant.player_id])
    return _("%(name)s is no longer entered.", name=entrant.name)

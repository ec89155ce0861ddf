"""Matching, renaming, merging and hiding players. Seats point at players, so no score changes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from scorekeeper.engine.names import Names, appearance, clean_name, folded, spelled_as, typed_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.games import find_game
from scorekeeper.storage import entrants, groups, players, results, sessions, tournaments
from scorekeeper.storage.database import Database, Db
from scorekeeper.storage.tables import PlayerRow


def as_known(database: Database, group_id: int, typed: Iterable[str]) -> Names:
    """A typed name that looks like a known player's is that player."""
    with database.reading() as db:
        return known_names(db, group_id, typed)


def known_names(db: Db, group_id: int, typed: Iterable[str]) -> Names:
    """The same, within a transaction."""
    alike = defaultdict(list)
    for name in players.names(db, group_id):
        alike[appearance(name)].append(name)
    return Names(spelled_as(name, alike[appearance(name)]) or name for name in typed)


def rename(database: Database, group_id: int, player_id: int, typed: str) -> None:
    name = typed_name(typed, "name")
    with database.writing() as db:
        _lock_sessions_and_group(db, group_id, player_id)
        player = _locked(db, group_id, player_id, "name")
        others = (other for other in players.names(db, group_id) if other != player.name)
        # A player who has a lookalike already may keep their name.
        if folded(name) != player.folded and (taken := spelled_as(name, others)):
            reason = _("There is another player called %(name)s already.", name=taken)
            raise Refusal(reason, "name")
        if name != player.name:
            player.name, player.folded = name, folded(name)
            sessions.raise_revisions_with(db, player.id)
            tournaments.raise_revisions_with(db, player.id)


def merge(database: Database, group_id: int, player_id: int, into_id: int) -> None:
    """The second player takes over all the sessions of the first, who is removed."""
    with database.writing() as db:
        _lock_sessions_and_group(db, group_id, player_id)
        player, kept = (_locked(db, group_id, each, "into") for each in (player_id, into_id))
        check_can_merge(db, player, kept)
        sessions.raise_revisions_with(db, player.id)
        tournaments.raise_revisions_with(db, player.id)
        entrants.hand_over(db, player.id, kept.id)
        players.replace(db, player, by=kept)
        kept.hidden = kept.hidden and player.hidden


def rename_in_session(database: Database, session_id: str, names: Mapping[str, str]) -> None:
    """Gives those seats to the players with the new names, as another copy of the session has it.

    Renaming or merging the players themselves would be wrong where a name has passed to another.
    """
    names = {old: clean_name(new, "name") for old, new in names.items()}
    with database.writing() as db:
        row = sessions.lock(db, session_id)
        seated = {name: seat.player_id for seat, name in results.seats(db, [row.id])[row.id]}
        if len({folded(names.get(name, name)) for name in seated}) < len(seated):
            raise Refusal(_("The players or their seats differ."))
        ids = players.ids(db, row.group_id, [names[name] for name in seated if name in names])
        successors = {seated[old]: ids[new] for old, new in names.items() if old in seated}
        players.replace_in_session(db, row.id, successors)
        sessions.raise_revision(row)
        if row.tournament_id:
            tournaments.follow_seats(db, row.tournament_id, successors)
        players.delete_if_unknown(db, row.group_id, successors)


def check_can_merge(db: Db, player: PlayerRow, kept: PlayerRow) -> None:
    if player.id == kept.id:
        raise Refusal(_("Choose a player."), "into")
    if shared := sessions.shared_by(db, player.id, kept.id):
        reason = _(
            "%(name)s and %(other)s can’t be merged: both sat at the table in “%(session)s” "
            "on %(date)s.",
            name=player.name,
            other=kept.name,
            session=shared.title or shared.variant or find_game(shared.counts_as).name,
            date=shared.date,
        )
        raise Refusal(reason, "into")
    if beside := tournaments.table_beside(db, player.id, kept.id):
        reason = _(
            "%(name)s and %(other)s can’t be merged: both had a seat in series %(number)s of "
            "“%(tournament)s”.",
            name=player.name,
            other=kept.name,
            number=beside.series,
            tournament=beside.title or beside.variant or find_game(beside.counts_as).name,
        )
        raise Refusal(reason, "into")


def set_hidden(database: Database, group_id: int, player_id: int, *, hidden: bool) -> None:
    with database.writing() as db:
        if player := players.lock(db, group_id, player_id):
            player.hidden = hidden


def _lock_sessions_and_group(db: Db, group_id: int, player_id: int) -> None:
    """In the same order as a save does. The other order could deadlock."""
    sessions.lock_all_with(db, player_id)
    groups.lock(db, group_id)


def _locked(db: Db, group_id: int, player_id: int, field: str) -> PlayerRow:
    if player := players.lock(db, group_id, player_id):
        return player
    raise Refusal(_("That player no longer exists."), field)

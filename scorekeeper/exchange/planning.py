"""From an import's files and what the group has stored, to its plan."""

import datetime as dt
from collections.abc import Sequence
from functools import cache, partial

from scorekeeper.engine.names import clean_name, folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.text import _
from scorekeeper.exchange.files import File
from scorekeeper.exchange.listed import Listed, read_key, read_listed
from scorekeeper.exchange.listed_tournaments import read_tournaments
from scorekeeper.exchange.pairing import pair_off
from scorekeeper.exchange.plan import Plan
from scorekeeper.exchange.session_file import read_file
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.exchange.travelling import compare
from scorekeeper.exchange.travelling_tournaments import compare_tournaments
from scorekeeper.exchange.variants import read_variants
from scorekeeper.games import find_game, plain_sheet
from scorekeeper.storage import imports, known, variants
from scorekeeper.storage.database import Database

MAX_PLAYERS = 10_000
"""In one import. All are matched with the group's while the write lock is held."""


def make_plan(
    database: Database,
    group_id: int,
    files: Sequence[File],
    found: Sequence[Found],
    today: dt.date,
    *,
    by_id: bool = False,
) -> Plan:
    """`found` has the sessions of those files that are spreadsheets.

    `by_id` compares a session only with the one of its `id`, even if that one's import was undone.
    """
    plan, listed = Plan(group_id, today, [file.name for file in files]), dict[str, Listed]()
    for file in filter(lambda file: file.is_session_file, files):
        content = read_file(file.content)
        plan.hidden_players += _names(content.hidden_players)
        plan.variants += read_variants(content.variants)
        plan.tournaments += read_tournaments(content.tournaments, today)
        for each in read_listed(content.sessions):
            if listed.setdefault(each.origin, each).keys != each.keys:
                raise Refusal(_("Two files have “%(id)s”. Import them in turn.", id=each.origin))
    check_player_count(len({e.name for each in plan.tournaments for e in each.entrants}))
    with database.reading() as db:
        stored, earlier = (
            known.by_origin(db, group_id, with_undone=by_id),
            imports.standing(db, group_id),
        )
        compare_tournaments(db, plan, listed)
        rows = variants.of_game(db, group_id, plain_sheet().key)
    own = {row.folded: row.options.get("lowest_wins") for row in rows}
    for session in found:  # unless the user or the file says which total wins, the game does
        session.counts_as = session.counts_as or plain_sheet().key
        if session.lowest_wins is None:
            usual = own.get(folded(session.variant), _lowest_wins(session.counts_as))
            session.lowest_wins = bool(usual)
    plan.steps += compare(database, plan, list(listed.values()), stored, with_copies=not by_id)
    plan.steps += pair_off(found, stored, earlier, set(listed))
    return plan


def check_player_count(count: int) -> None:
    if count > MAX_PLAYERS:
        raise Refusal(_("A file may name at most %(limit)s players.", limit=MAX_PLAYERS))


@cache
def _lowest_wins(key: str) -> bool:
    game = find_game(key)
    return Setup.checked(game, [*map(str, range(game.players[0]))], {}).first_table().lowest_wins


def _names(listed: object) -> list[str]:
    if listed is None:
        return []
    if not isinstance(listed, list) or not all(isinstance(name, str) for name in listed):
        raise Refusal(_("“hidden_players” must be a list of names."))
    check_player_count(len(listed))
    return [read_key("hidden_players", name, partial(clean_name, field="")) for name in listed]

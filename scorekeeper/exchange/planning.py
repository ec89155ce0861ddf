"""From an import's files and what the group has stored, to its plan."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import cache

from scorekeeper.engine.names import clean_name, folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.setup import Setup
from scorekeeper.engine.text import _
from scorekeeper.exchange.files import File
from scorekeeper.exchange.listed import Listed, read_listed
from scorekeeper.exchange.pairing import pair_off
from scorekeeper.exchange.plan import Plan
from scorekeeper.exchange.session_file import read_file
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.exchange.travelling import compare
from scorekeeper.exchange.variants import read_variants
from scorekeeper.games import find_game, plain_sheet
from scorekeeper.storage import imports, known, variants
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import VariantRow

MAX_PLAYERS = 10_000
"""In one import. All are matched with the group's while the write lock is held."""


def make_plan(
    database: Database, group_id: int, files: Sequence[File], found: Sequence[Found], today: dt.date
) -> Plan:
    """`found` has the sessions of those files that are spreadsheets."""
    plan, listed = Plan(group_id, today, [file.name for file in files]), dict[str, Listed]()
    for file in filter(lambda file: file.is_session_file, files):
        content = read_file(file.content)
        plan.hidden_players += _names(content.hidden_players)
        plan.variants += read_variants(content.variants)
        for each in read_listed(content.sessions):
            if listed.setdefault(each.origin, each).keys != each.keys:
                reason = _(
                    "Two files have different versions of the session “%(name)s”. Import them in turn.",
                    name=each.origin,
                )
                raise Refusal(reason)
    check_player_count(
        len({*plan.hidden_players, *(name for each in found for name in each.names)})
    )
    with database.reading() as db:
        stored, earlier = known.by_origin(db, group_id), imports.standing(db, group_id)
        own = {row.folded: row for row in variants.of_game(db, group_id, plain_sheet().key)}
    for session in found:
        _settle_game(session, own)
    plan.steps += compare(database, plan, list(listed.values()), stored)
    plan.steps += pair_off(found, stored, earlier, listed)
    return plan


def check_player_count(count: int) -> None:
    if count > MAX_PLAYERS:
        raise Refusal(_("A file may name at most %(limit)s players.", limit=MAX_PLAYERS))


def _settle_game(found: Found, own: Mapping[str, VariantRow]) -> None:
    """Unless the user or the file says which total wins, the game's usual rules do."""
    found.counts_as = found.counts_as or plain_sheet().key
    if found.lowest_wins is None:
        variant = own.get(folded(found.variant))
        usual = variant.options.get("lowest_wins") if variant else _lowest_wins(found.counts_as)
        found.lowest_wins = bool(usual)


@cache
def _lowest_wins(key: str) -> bool:
    game = find_game(key)
    return Setup.checked(game, [*map(str, range(game.players[0]))], {}).first_table().lowest_wins


def _names(listed: object) -> list[str]:
    key = "hidden_players"
    if listed is None:
        return []
    if not isinstance(listed, list) or not all(isinstance(name, str) for name in listed):
        raise Refusal(_("“hidden_players” must be a list of names."))
    check_player_count(len(listed))
    try:
        return [clean_name(name, key) for name in listed]
    except Refusal as refusal:
        raise Refusal(
            _("“%(key)s” can’t be used. %(cause)s", key=key, cause=refusal.reason)
        ) from None

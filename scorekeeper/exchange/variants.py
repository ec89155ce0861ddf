"""A group's own games in a session file, where its sessions alone don't say all about them."""

from scorekeeper.engine.names import clean_name
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.games import find_game
from scorekeeper.sessions.variants import checked_house
from scorekeeper.storage.tables import VariantRow
from scorekeeper.storage.variants import NewVariant

MAX_VARIANTS = 10_000
"""In one file. Each new one is added while the write lock is held."""


def variant_as_json(row: VariantRow) -> dict[str, object]:
    return {"game": row.game, "name": row.name, "options": row.options, "hidden": row.hidden}


def read_variants(listed: object) -> list[NewVariant]:
    if listed is None:
        return []
    if not isinstance(listed, list) or len(listed) > MAX_VARIANTS:
        reason = _("“variants” must be a list of at most %(limit)s games.", limit=MAX_VARIANTS)
        raise Refusal(reason)
    found = []
    for number, keys in enumerate(listed, start=1):
        try:
            found.append(_variant(keys))
        except Refusal as refusal:
            item = _("Item %(number)s of “variants”", number=number)
            raise Refusal(_("%(name)s: %(cause)s", name=item, cause=refusal.reason)) from None
    return found


def _variant(keys: object) -> NewVariant:
    given = {k: v for k, v in keys.items() if v is not None} if isinstance(keys, dict) else {}
    game = find_game(given.get("game"))
    match {"name": "", "options": {}, "hidden": False} | given:
        case {"name": str(name), "options": dict(options), "hidden": bool(hidden)}:
            house = checked_house(game, options)
            return NewVariant(game.key, clean_name(name, "name"), house.settings(), hidden)
    raise Refusal(_("“name” must be text, “options” a JSON object, and “hidden” true or false."))

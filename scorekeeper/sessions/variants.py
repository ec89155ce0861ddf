"""Changing a group's own games, and moving a session to one. No score changes."""

from collections.abc import Mapping, Sequence

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.names import folded, spelled_as, typed_name
from scorekeeper.engine.options import HouseRules
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.sessions.session import IN_THE_BIN
from scorekeeper.storage import groups, quota, sessions, variants
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import VariantRow


def named(name: str, among: Sequence[VariantRow]) -> VariantRow | None:
    """The one that was meant: by that name, or else by one that looks like it."""
    known = {variant.name: variant for variant in among}
    return known.get(spelled_as(name, known) or "")


def linked_as(name: str, among: Sequence[VariantRow]) -> VariantRow | None:
    """For a name in an address, which may be from before a renaming."""
    renamed = (variant for variant in among if folded(name) in variant.former_names)
    return named(name, among) or next(renamed, None)


def as_known(database: Database, group_id: int, game: AnyGame, typed: str) -> str:
    """The group's spelling of a typed name, if it has one. Empty if nothing was typed."""
    if not typed.strip():
        return ""
    name = typed_name(typed, "variant")
    with database.reading() as db:
        known = named(name, variants.of_game(db, group_id, game.key))
    return known.name if known else name


def checked_house(game: AnyGame, settings: Mapping[str, object]) -> HouseRules:
    """Nobody is seated yet, so the rules need only fit some number of players."""
    refusals = []
    for count in game.players:
        try:
            return game.house().changed(settings, count)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def create(database: Database, group_id: int, game: AnyGame, typed: str, house: HouseRules) -> str:
    """Returns its name. Saving the same again is no clash, so a form can be sent twice."""
    name = typed_name(typed, "variant")
    quota.check_room(database, group_id)
    with database.writing() as db:
        groups.lock(db, group_id)
        known = named(name, variants.of_game(db, group_id, game.key))
        if known and (known.hidden or house.differences(known.options)):
            raise Refusal(_taken(known), "variant")
        return (known or variants.ensure(db, group_id, game.key, name, house.settings())).name


def rename(database: Database, variant: VariantRow, typed: str) -> str:
    name = typed_name(typed, "name")
    with database.writing() as db:
        sessions.lock_all_of(db, variant)  # before the group, as a save does, or it could deadlock
        variant = variants.lock(db, variant)
        same_game = variants.of_game(db, variant.group_id, variant.game)
        taken = named(name, [other for other in same_game if other.id != variant.id])
        # One that has a lookalike already, from a file, may keep its name.
        if taken and folded(name) != variant.folded:
            raise Refusal(_taken(taken), "name")
        if name != variant.name:
            sessions.rename_variant(db, variant, name)
    return name


def set_hidden(database: Database, variant: VariantRow, *, hidden: bool) -> None:
    with database.writing() as db:
        variants.lock(db, variant).hidden = hidden


def set_house(database: Database, variant: VariantRow, house: HouseRules) -> None:
    with database.writing() as db:
        variants.lock(db, variant).options = dict(house.settings())


def merge(database: Database, variant: VariantRow, game: AnyGame) -> None:
    """One on the plain sheet is no more, and its sessions count as the game."""
    with database.writing() as db:
        sessions.lock_all_of(db, variant)
        sessions.merge_variant(db, variants.lock(db, variant), game.key)


def move(database: Database, session_id: str, name: str, counts_as: str | None = None) -> None:
    """An empty name moves it out of any. A new one takes the session's house rules."""
    with database.writing() as db:
        row = sessions.lock(db, session_id)
        if row.binned:
            raise Refusal(IN_THE_BIN)
        if name:
            name = variants.ensure(db, row.group_id, row.game, name, row.latest_options).name
        if (wanted := (name, counts_as or row.game)) != (row.variant, row.counts_as):
            row.variant, row.counts_as = wanted
            sessions.raise_revision(row)


def _taken(variant: VariantRow) -> Text:
    return _("There is a game called %(name)s already.", name=variant.name)

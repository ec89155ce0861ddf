"""A group's own games: a game and its house rules under a name, matched like a player's."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pydantic import JsonValue
from sqlmodel import col, select

from scorekeeper.engine.names import folded
from scorekeeper.storage import groups
from scorekeeper.storage.database import Db
from scorekeeper.storage.tables import LARGEST_ID, VariantRow, insert_rows


class NewVariant(NamedTuple):
    game: str
    name: str
    options: Mapping[str, JsonValue]
    hidden: bool


def every(db: Db, group_id: int) -> Sequence[VariantRow]:
    query = select(VariantRow).where(VariantRow.group_id == group_id)
    return db.exec(query.order_by(col(VariantRow.folded), col(VariantRow.game))).all()


def of_game(db: Db, group_id: int, game: str) -> Sequence[VariantRow]:
    query = select(VariantRow).filter_by(group_id=group_id, game=game)
    return db.exec(query.order_by(col(VariantRow.folded))).all()


def find(db: Db, group_ids: Collection[int], variant_id: int) -> VariantRow | None:
    variant = db.get(VariantRow, variant_id) if 0 < variant_id <= LARGEST_ID else None
    return variant if variant and variant.group_id in group_ids else None


def lock(db: Db, variant: VariantRow) -> VariantRow:
    """The variant as it is now. The group's lock guards all of its variants.

    If it has just been merged into a game, changing it has no effect.
    """
    groups.lock(db, variant.group_id)
    return db.get(VariantRow, variant.id, populate_existing=True) or variant


def add_new(db: Db, group_id: int, listed: Sequence[NewVariant]) -> None:
    """Those that the group has already stay as they are."""
    if not listed:
        return
    groups.lock(db, group_id)
    known, rows = {(row.game, row.folded) for row in every(db, group_id)}, []
    for each in listed:
        if (each.game, key := folded(each.name)) not in known:
            known.add((each.game, key))
            rows.append({**each._asdict(), "group_id": group_id, "folded": key, "former_names": []})
    insert_rows(db, VariantRow, rows)


def ensure(
    db: Db, group_id: int, game: str, name: str, options: Mapping[str, JsonValue]
) -> VariantRow:
    """A name that is new to the game makes a new variant, with these house rules."""
    groups.lock(db, group_id)
    query = select(VariantRow).filter_by(group_id=group_id, game=game, folded=folded(name))
    if not (variant := db.exec(query).first()):
        variant = VariantRow(
            group_id=group_id, game=game, name=name, folded=folded(name), options=dict(options)
        )
        db.add(variant)
        db.flush()
    return variant

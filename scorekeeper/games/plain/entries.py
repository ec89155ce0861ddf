from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import AfterValidator, StrictBool, StrictStr

from scorekeeper.engine.entry import Asks, Entry, PerSeat, Seat, Whole
from scorekeeper.engine.names import Names
from scorekeeper.engine.parts import Part
from scorekeeper.engine.table import members
from scorekeeper.engine.text import Series, Signed, Text, Value, _


class Round(Entry):
    """Its lists have an item for each side."""

    kind = "round"
    label = _("Round")

    scores: PerSeat | None = None
    counts: tuple[tuple[Whole, ...] | None, ...] | None = None
    exception: Annotated[StrictBool | None, AfterValidator(lambda is_so: is_so or None)] = None
    note: StrictStr | None = None

    def describe(self, names: Names, teams: int = 0, parts: Sequence[Part] = ()) -> Value:
        facts: list[Value] = []
        for side, score in enumerate(self.scores or ()):
            if score is not None:
                name = side_name(names, teams, side)
                facts.append(_("%(name)s %(value)s", name=name, value=Signed(score)))
        for side, counts in enumerate(self.counts or ()):
            if counts is not None:
                name, counted = side_name(names, teams, side), in_words(counts, parts)
                facts.append(_("%(name)s (%(count)s)", name=name, count=counted))
        return self.with_note(Series(tuple(facts)) if facts else self.label)

    def with_parts(self, old: Sequence[Part], places: Sequence[int]) -> Self:
        """With no part left, it keeps the scores that the counts came to."""
        if not self.counts:
            return self
        if not places:
            scores = tuple(None if own is None else worth_of(own, old) for own in self.counts)
            return self.model_copy(update={"counts": None, "scores": scores})
        by_place = (own and dict(enumerate(own)) for own in self.counts)
        counts = tuple(tuple(own.get(at, 0) for at in places) if own else None for own in by_place)
        return self.model_copy(update={"counts": counts})

    def with_note(self, words: Value) -> Value:
        return _("%(round)s. Note: %(note)s", round=words, note=self.note) if self.note else words


class Rebuy(Entry):
    kind = "rebuy"
    label = _("Rebuy")
    is_round = False

    seat: Annotated[Seat, Asks(_("Who buys back in?"))]

    def describe(self, names: Names) -> Text:
        return _("%(name)s buys back in", name=names.of(self.seat))


def side_name(names: Names, teams: int, side: int) -> Value:
    return names.listed(members(side, teams, len(names))) if side < teams else names.of(side)


def worth_of(counts: Sequence[int], parts: Sequence[Part]) -> int:
    return sum(count * part.worth for count, part in zip(counts, parts, strict=False))


def in_words(counts: Sequence[int], parts: Sequence[Part]) -> Value:
    """Only the figures, if they were counted for other parts."""
    if len(counts) != len(parts):
        return Series(tuple(counts))
    words = [
        _part_in_words(part, count) for part, count in zip(parts, counts, strict=True) if count
    ]
    return Series(tuple(words)) if words else 0


def _part_in_words(part: Part, count: int) -> Text:
    if abs(part.worth) == 1:
        return _("%(name)s %(value)s", name=part.name, value=count * part.worth)
    return _("%(name)s %(count)s × %(worth)s", name=part.name, count=count, worth=part.worth)

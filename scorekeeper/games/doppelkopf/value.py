"""What a game is worth, with each point by name."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.engine.text import Series, Text, _
from scorekeeper.games.doppelkopf.cards import HALF
from scorekeeper.games.doppelkopf.entries import PlayedGame
from scorekeeper.games.doppelkopf.house import House
from scorekeeper.games.doppelkopf.sides import PROMISES, Side, winner_of

FOR_WINNING = 1
AGAINST_QUEENS = 1
FOR_ANNOUNCING = 2
FOR_A_STEP = 1
"""Each step that was promised, that a side was held under, or that it answered."""

Points = Iterator[tuple[Text, int]]


@dataclass(frozen=True)
class Outcome:
    re_won: bool
    kontra_won: bool
    value: int
    """What each Re player scores, before bock. It can be 0 or less though Re won."""
    working: tuple[Text, ...]


def outcome_of(game: PlayedGame, house: House) -> Outcome:
    re, kontra = game.sides()
    winner = winner_of(re, kontra)
    for_re = dict(_collected(re, kontra, winner, house))
    for_kontra = dict(_collected(kontra, re, winner, house))
    if winner is kontra and house.against_queens and not game.is_solo:
        for_kontra[_("against the queens")] = AGAINST_QUEENS
    working = [*_reasons(re, kontra, winner), *_listed(re, for_re), *_listed(kontra, for_kontra)]

    value = sum(for_re.values()) - sum(for_kontra.values())
    if for_re and for_kontra:
        working.append(_difference(re, kontra, value))
    if winner and house.announcements == "double":
        for side in (re, kontra):
            if side.said:
                value *= 2
                working.append(
                    _("Doubled for “%(side)s”: %(value)s", side=side.name, value=abs(value))
                )
    return Outcome(winner is re, winner is kontra, value, tuple(working))


def _collected(side: Side, other: Side, winner: Side | None, house: House) -> Points:
    if winner is side:
        yield _("for winning"), FOR_WINNING
        yield from _for_what_was_said(side, house)
        yield from _for_what_was_said(other, house)
    if winner is not other:
        for step in filter(other.is_held_to, PROMISES.values()):
            if step.under is None:
                yield _("%(side)s schwarz", side=other.name), FOR_A_STEP
            else:
                yield _("%(side)s under %(limit)s", side=other.name, limit=step.under), FOR_A_STEP
    for step in other.promises:
        if side.card_points >= step.answer:
            yield (
                _("%(points)s against “%(words)s”", points=step.answer, words=step.label),
                FOR_A_STEP,
            )
    if side.extras:
        yield _("extra points"), side.extras


def _for_what_was_said(side: Side, house: House) -> Points:
    if side.said and house.announcements == "add":
        yield _("“%(side)s” announced", side=side.name), FOR_ANNOUNCING
    for step in side.promises:
        yield _("%(side)s said “%(words)s”", side=side.name, words=step.label), FOR_A_STEP


def _reasons(re: Side, kontra: Side, winner: Side | None) -> Iterator[Text]:
    """Why it wasn't simply the side with more card points that won."""
    for side, other in ((re, kontra), (kontra, re)):
        if side.broke_promise(other):
            words = side.promises[-1].label
            yield _("%(side)s didn’t keep the promise “%(words)s”.", side=side.name, words=words)
    if re.card_points == HALF and not re.promises and not kontra.promises:
        if winner is re:
            yield _("Only Kontra announced, so a tie goes to Re.")
        else:
            yield _("A tie goes to Kontra.")


def _listed(side: Side, points: dict[Text, int]) -> Iterator[Text]:
    if points:
        named = (_("%(name)s (%(count)s)", name=name, count=n) for name, n in points.items())
        yield _(
            "%(side)s gets %(sum)s: %(points)s",
            side=side.name,
            sum=sum(points.values()),
            points=Series(tuple(named)),
        )


def _difference(re: Side, kontra: Side, value: int) -> Text:
    if not value:
        return _("The two cancel out.")
    ahead = re if value > 0 else kontra
    return _("That leaves %(value)s for %(side)s.", value=abs(value), side=ahead.name)

"""What each side scores in a round, and whether the house rules allow that."""

from collections.abc import Sequence
from typing import TypeVar

from scorekeeper.engine.common import check_zero_sum
from scorekeeper.engine.entry import TOO_LARGE, one_of
from scorekeeper.engine.numbers import MAX_AMOUNT
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.games.plain.entries import Round, in_words, side_name, worth_of
from scorekeeper.games.plain.state import State

MAX_COUNT = 10_000

_NO_SCORE = _("Enter a score for at least one player.")
_BOTH = _("Enter either the parts or the whole scores, not both.")

T = TypeVar("T")


def scores_of(table: State, entry: Round) -> tuple[dict[int, int], list[Text]]:
    """By side, and the working."""
    one_of(entry, "scores", "counts", neither=_NO_SCORE, both=_BOTH)
    if entry.counts is None:
        field, scores, working = "scores", _given(table, entry.scores or (), "scores"), list[Text]()
    else:
        field, (scores, working) = "counts", _counted(table, _given(table, entry.counts, "counts"))
    total, wanted = sum(scores.values()), table.house.round_sum
    if table.zero_sum:
        check_zero_sum(total, field, rule="scoring")
    if wanted and total != wanted:
        if not entry.exception:
            reason = _("These must add up to %(sum)s, but make %(total)s.", sum=wanted, total=total)
            raise Refusal(reason, field, rule="scoring")
        working.append(_("An exception: this round adds up to %(total)s.", total=total))
    return scores, working


def check_count(count: int, field: str | None = None, side: int | None = None) -> None:
    if not 0 <= count <= MAX_COUNT:
        reason = _("Enter 0 to %(most)s. The part’s worth gives the sign.", most=MAX_COUNT)
        raise Refusal(reason, field, side)


def _given(table: State, values: Sequence[T | None], field: str) -> dict[int, T]:
    if not table.teams:
        given = table.given(values, field, table.playing, _needed if table.knocks_out else None)
    elif len(values) == table.teams:
        given = {team: value for team, value in enumerate(values) if value is not None}
    else:
        reason = _(
            "This entry is for %(count)s sides, but here there are %(teams)s teams.",
            count=len(values),
            teams=table.teams,
        )
        raise Refusal(reason, field)
    if not given:
        raise Refusal(_NO_SCORE, field)
    return given


def _needed(name: str) -> Text:
    return _("Enter a score for %(name)s, even if it is 0. Nobody sits out a knock-out.", name=name)


def _counted(
    table: State, counted: dict[int, tuple[int, ...]]
) -> tuple[dict[int, int], list[Text]]:
    parts, scores, working = table.house.parts, {}, []
    for side, counts in counted.items():
        if not parts or len(counts) != len(parts):
            reason = _(
                "This entry counts %(count)s parts, but the house rules list %(parts)s.",
                count=len(counts),
                parts=len(parts),
            )
            raise Refusal(reason, "counts", side)
        for count in counts:
            check_count(count, "counts", side)
        scores[side] = worth_of(counts, parts)
        if abs(scores[side]) > MAX_AMOUNT:
            raise Refusal(TOO_LARGE, "counts", side)
        if any(counts):
            name, words = side_name(table.names, table.teams, side), in_words(counts, parts)
            step = _("%(names)s: %(parts)s = %(sum)s", names=name, parts=words, sum=scores[side])
            working.append(step)
    return scores, working

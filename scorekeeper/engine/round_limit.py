"""The house rules that end a session after a number of rounds."""

from collections.abc import Collection
from typing import Any

from scorekeeper.engine.game import AnyTable
from scorekeeper.engine.options import number
from scorekeeper.engine.text import Text, _, ngettext


def rounds_option() -> Any:
    return number(
        0, 0, 200, _("End after this many rounds"), hint=_("With 0, play until you stop.")
    )


def rounds_each_option() -> Any:
    hint = _("With 12, four players play 48 rounds and three play 36. 0 is no limit.")
    return number(0, 0, 50, _("End after this many rounds for each player"), hint=hint)


def why_it_ends(after: AnyTable, target: int = 0, reached_by: Collection[int] = ()) -> list[Text]:
    """Empty if the session goes on after the round that was just scored."""
    reasons = [
        ngettext(
            "%(names)s has reached %(target)s.",
            "%(names)s have reached %(target)s.",
            len(side),
            names=after.names.listed(side),
            target=target,
        )
        for side in (after.sides if reached_by else ())
        if side[0] in reached_by
    ]
    if after.rounds_used_up:
        reasons.append(_("That was the last round."))
    return reasons

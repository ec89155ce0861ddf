from dataclasses import dataclass

from scorekeeper.engine.numbers import MAX_AMOUNT
from scorekeeper.engine.options import HouseRules, choice, number, part_list, switch
from scorekeeper.engine.parts import Part
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.round_limit import rounds_option
from scorekeeper.engine.text import _


@dataclass(frozen=True)
class House(HouseRules):
    teams: int = number(
        0,
        0,
        6,
        _("Number of teams"),
        hint=_("With 0, each plays alone. In two teams, players 1 and 3 are partners."),
        fixed=True,
        decides_result=True,
    )
    lowest_wins: bool = switch(False, _("The lowest total wins"), decides_result=True)
    target: int = number(0, 0, MAX_AMOUNT, _("Target"), hint=_("With 0, play until you stop."))
    at_target: str = choice(
        "ends",
        {"ends": _("Ends the session"), "knocks_out": _("Is knocked out")},
        _("Whoever reaches the target"),
        fixed=True,
    )
    rebuys: int = number(
        0,
        0,
        9,
        _("Rebuys for each player"),
        hint=_("How often someone knocked out may buy back in."),
    )
    rounds: int = rounds_option()
    play_on_tie: bool = switch(False, _("Play on while first place is tied"))
    zero_sum: bool = switch(False, _("Each round adds up to 0"), fixed=True, decides_result=True)
    round_sum: int = number(
        0, 0, MAX_AMOUNT, _("Each round adds up to"), hint=_("With 0, any sum will do.")
    )
    parts: tuple[Part, ...] = part_list(
        _("Parts of a score"),
        hint=_("A part worth 1 or −1 is typed in. Any other is counted by taps."),
        fixed=True,
    )

    @property
    def knocks_out(self) -> bool:
        return self.at_target == "knocks_out"

    def check(self, players: int) -> None:
        if self.teams == 1:
            raise Refusal(_("One team has nobody to play against. Enter 0, or 2 to 6."), "teams")
        if self.teams and (players % self.teams or players < 2 * self.teams):
            reason = _(
                "%(players)s players can’t make %(teams)s equal teams of two or more.",
                players=players,
                teams=self.teams,
            )
            raise Refusal(reason, "teams")
        if self.round_sum and self.zero_sum:
            reason = _("A round can’t add up to both 0 and %(sum)s.", sum=self.round_sum)
            raise Refusal(reason, "round_sum")
        if self.knocks_out and not (self.lowest_wins and self.target):
            reason = _("To knock players out, set a target and let the lowest total win.")
            raise Refusal(reason, "at_target")
        if self.knocks_out and (self.teams or self.zero_sum):
            reason = _("Nobody can be knocked out in teams, or where each round adds up to 0.")
            raise Refusal(reason, "at_target")

"""A tournament's settings. The form, the database and the session file all have them as text."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self

from scorekeeper.engine.game import AnyGame
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.engine.typed import read_fee, read_number

MAX_LISTED = 1200
_USUAL_SIZE = 4
_GAMES_AT_THE_FIRST_FINE = 3
_PERCENTAGE = re.compile(r"([0-9]{1,3}(\.[0-9]{1,2})?) ?%?")

RANKINGS = {"points": _("By points"), "places": _("By places")}
AMOUNTS = ("fee", "fine", "later_fine")


@dataclass(frozen=True)
class Settings:
    table_size: int
    ranking: str = "points"
    place_points: tuple[int, ...] = (10, 5, 2, 0)
    fee: Decimal = Decimal(0)
    prizes: tuple[Decimal, ...] = (Decimal(50), Decimal(30), Decimal(20))
    """Percentages of the fees."""
    fine: Decimal = Decimal(0)
    later_fine: Decimal | None = None

    @classmethod
    def usual(cls, game: AnyGame) -> Self:
        return cls(min(game.players, key=lambda size: abs(size - _USUAL_SIZE)))

    @classmethod
    def read(cls, game: AnyGame, texts: Mapping[str, str]) -> Self:
        """One that is missing is as usual."""
        values = vars(cls.usual(game)).copy()
        for name, text in texts.items():
            try:
                values[name] = _READERS[name](text.strip())
            except Refusal as refusal:
                raise Refusal(refusal.reason, name) from None
        if values["ranking"] == "places" and not any(values["place_points"]):
            raise Refusal(_("Enter the points for first place, second and so on."), "place_points")
        return cls(**values)

    def texts(self) -> dict[str, str]:
        """The reverse of `read`."""
        listed = {"place_points": self.place_points, "prizes": self.prizes}
        texts = {name: "" if value is None else str(value) for name, value in vars(self).items()}
        return texts | {name: ", ".join(map(str, items)) for name, items in listed.items()}

    def points_for(self, rank: int) -> int:
        return self.place_points[rank - 1] if rank <= len(self.place_points) else 0

    def fine_for(self, lost: int) -> Decimal:
        """For so many lost games in one list."""
        later = self.fine if self.later_fine is None else self.later_fine
        first = min(lost, _GAMES_AT_THE_FIRST_FINE)
        return first * self.fine + (lost - first) * later


def _table_size(text: str) -> int:
    return int(read_number(text))


def _ranking(text: str) -> str:
    if text not in RANKINGS:
        raise Refusal(_("Choose whether points or places count."))
    return text


def _amount(text: str) -> Decimal:
    return Decimal(read_fee(text) or 0)


def _items(text: str) -> list[str]:
    items = [item.strip() for item in text.rstrip(",").split(",")] if text else []
    if len(items) > MAX_LISTED:
        raise Refusal(_("A list can have at most %(limit)s numbers.", limit=MAX_LISTED))
    return items


def _place_points(text: str) -> tuple[int, ...]:
    try:
        return tuple(int(read_number(item)) for item in _items(text))
    except Refusal:
        raise Refusal(_("Enter whole numbers with commas between them, like 10, 5, 2.")) from None


def _prizes(text: str) -> tuple[Decimal, ...]:
    found = [_PERCENTAGE.fullmatch(item) for item in _items(text)]
    prizes = tuple(Decimal(each[1]) for each in found if each)
    may_have_decimal_commas = ", " in text and re.search(r"[0-9],[0-9]", text)
    if not all(found) or may_have_decimal_commas:
        reason = _(
            "Enter percentages with a comma and a space between them, and a point for decimals, "
            "like 50, 37.5, 12.5."
        )
        raise Refusal(reason)
    if sum(prizes) > 100:
        reason = _("These add up to %(sum)s per cent, and the most is 100.", sum=str(sum(prizes)))
        raise Refusal(reason)
    return prizes


_READERS: dict[str, Callable[[str], Any]] = {
    "table_size": _table_size,
    "ranking": _ranking,
    "place_points": _place_points,
    "fee": _amount,
    "prizes": _prizes,
    "fine": _amount,
    "later_fine": lambda text: _amount(text) if text else None,
}
NAMES = tuple(_READERS)

"""What a token or point is worth in money, as people type it."""

import re
from decimal import Decimal

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _

MAX_VALUE = 10_000
MAX_DECIMALS = 4

_AMOUNT = re.compile(r"[-+−]?[0-9]*[.,]?[0-9]+")
_LIKE_THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2}[.,][0-9]{2}0")


def read_unit_value(typed: str) -> str:
    """An exact decimal with a point and no spare zeros, or empty for no value."""
    typed = typed.strip()
    if not typed:
        return ""
    if len(typed) > 20 or not _AMOUNT.fullmatch(typed):
        raise Refusal(_("That is not an amount. Use digits and no currency, such as 0.05."))
    if _LIKE_THOUSANDS.fullmatch(typed):
        raise Refusal(_("That could mean thousands. Leave out the separator or the last 0."))
    value = Decimal(typed.replace(",", ".").replace("−", "-"))
    if not 0 < value <= MAX_VALUE:
        raise Refusal(_("Enter more than 0 and at most %(most)s.", most=MAX_VALUE))
    if value != round(value, MAX_DECIMALS):
        raise Refusal(_("Use at most %(most)s decimal places.", most=MAX_DECIMALS))
    return f"{value.normalize():f}"

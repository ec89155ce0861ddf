"""A session's result in the reader's language: the payments, and the text to share."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from babel.dates import format_date
from babel.numbers import format_decimal

from scorekeeper.engine.balances import balances, cents_owed, needs_rounding
from scorekeeper.engine.game import AnyTable
from scorekeeper.engine.kitty import Kitty
from scorekeeper.engine.sheet import HAS_UNCOUNTED, Sheet
from scorekeeper.engine.text import Signed, Text, Value, _, isolated, ngettext
from scorekeeper.reports.settlement import payments
from scorekeeper.sessions.session import Session
from scorekeeper.web import language


class Settlement(NamedTuple):
    payments: list[Text]
    working: Text | None
    rounded: bool = False


def as_typed(stored: str) -> str:
    """A money value or a fee, as the reader would type it."""
    return stored and format_decimal(Decimal(stored), "0.00##", locale=language.current().code)


def settlement(session: Session) -> Settlement | None:
    table = session.table
    if (cents := cents_owed(session.sheet, session.unit_value, session.kitty)) is None:
        return None
    if session.kitty:
        return _into_the_kitty(session, session.kitty, cents)
    value, owed = Decimal(session.unit_value), balances(table)
    sentences = [
        _(
            "%(payer)s pays %(payee)s %(amount)s",
            payer=table.names[payer],
            payee=table.names[payee],
            amount=_money(amount),
        )
        for payer, payee, amount in payments(cents)
    ]
    listed = table.names.paired([Signed(points) for points in owed])
    working = _("Before the money value, that makes: %(balances)s.", balances=listed)
    return Settlement(sentences, working, needs_rounding(owed, value))


def _into_the_kitty(session: Session, kitty: Kitty, cents: list[int]) -> Settlement:
    table = session.table
    sentences = [
        _(
            "%(payer)s pays %(amount)s into the kitty",
            payer=table.names[seat],
            amount=_money(-cents[seat]),
        )
        for seat in table.order
        if cents[seat]
    ]
    if sentences:
        sentences.append(_("The kitty gets %(amount)s in all", amount=_money(-sum(cents))))
    points = table.names.paired(table.per_seat(kitty.points(table)))
    working = _("Points to pay for: %(points)s.", points=points)
    return Settlement(sentences, working if session.unit_value else None)


def kitty_ways(table: AnyTable) -> dict[str, Text]:
    """The points that each of the ways pays for."""
    past_zero = (
        _("Each pays for their points above 0")
        if table.lowest_wins
        else _("Each pays for their minus points")
    )
    return {
        "below_zero": past_zero,
        "behind_leader": _("Each pays for their points behind the leader"),
    }


def method(table: AnyTable, kitty: Kitty | None) -> list[Text]:
    """How the balances are worked out."""
    if kitty:
        steps = [_("Everyone who played pays into the kitty, and nobody is paid.")]
    elif table.zero_sum:
        return [_("Each player gets their total, or pays it if it is below 0.")]
    elif table.lowest_wins:
        steps = [_("Each pair settles the difference of their totals: the higher pays the lower.")]
    else:
        steps = [_("Each pair settles the difference of their totals: the lower pays the higher.")]
    if table.teams:
        steps.append(_("Partners count as one side, and share equally."))
    if table.gone_home:
        steps.append(_("Whoever went home settles by their total, whatever their rank."))
    if table.knocks_out:
        steps.append(_("Whoever was knocked out settles by their total, whatever their rank."))
    if table.left_out_of_settling:
        steps.append(_("Whoever never played is left out."))
    return steps


def why_not_settled(sheet: Sheet) -> Text | None:
    """Why a session can't be settled as it stands."""
    if sheet.uncounted:
        return HAS_UNCOUNTED
    if pot := sheet.standings.pot:
        return _(
            "A pot of %(pot)s is still in the middle. Finish the session to share it out.", pot=pot
        )
    return None


def progress(session: Session) -> Text:
    rounds = session.table.rounds
    if session.finished and session.table.totals_only:
        return _("Final totals")
    if session.finished:
        return ngettext("Finished after %(num)s round", "Finished after %(num)s rounds", rounds)
    return ngettext("Under way, after %(num)s round", "Under way, after %(num)s rounds", rounds)


def as_text(session: Session, settled: Settlement | None) -> str:
    day = format_date(session.date, "long", locale=language.current().code)
    game = isolated(language.say(session.game_name))
    heading = [isolated(session.title), game, day]
    lines: list[Value] = [" · ".join(filter(None, heading)), progress(session), ""]
    lines += _ranking(session.sheet)
    if session.game.totals_note:
        lines += ["", session.game.totals_note]
    if session.finished and (no_winner := session.sheet.standings.why_no_winner):
        lines += ["", no_winner]
    if settled and settled.payments:
        lines += ["", *settled.payments]
    return "\n".join(map(language.say, lines))


def _ranking(sheet: Sheet) -> Iterator[Text]:
    table, place_of = sheet.table, sheet.standings.place_of
    for side in sorted(table.sides, key=place_of):
        yield _(
            "%(rank)s. %(names)s: %(total)s",
            rank=place_of(side),
            names=table.names.listed(side),
            total=sheet.game.written_total(table, side[0]),
        )


def _money(cents: int) -> str:
    return language.money(Decimal(cents).scaleb(-2))

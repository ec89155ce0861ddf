"""A plan and its outcome in words, for the preview and the command alike."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine.names import folded
from scorekeeper.engine.text import Series, Text, Value, _, ngettext
from scorekeeper.exchange.plan import Plan, Step, Verdict
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.exchange.travelling import same_players, same_rules, shared_entries
from scorekeeper.sessions.load import replay_each
from scorekeeper.sessions.session import IN_THE_BIN, MONEY, Session
from scorekeeper.storage import players
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import ImportRow

_MOST_NAMES, _MOST_STORED = 100, 3
_DETAILS = ("title", "date", "note", *MONEY)
_COUNTS = {
    Verdict.SAME: _("Here already, and not imported again"),
    Verdict.NEWER: _("Continued in the file"),
    Verdict.DIVERGED: _("Changed both here and in the file"),
    Verdict.REPLACES: _("Imported before, but different now"),
    Verdict.OLDER: _("Further on here than in the file"),
}
_OTHER_DETAILS = _(
    "With another title, date, note, money value or kitty in the file, which is not taken"
)


class Summary(NamedTuple):
    """Enough of a session to tell it from another version."""

    caption: Series
    totals: Series
    saved_at: dt.datetime | None


def verdicts(plan: Plan, *which: Verdict) -> list[Text]:
    known = ((step.details, stored) for step in plan.steps for stored in step.stored)
    others = sum(any(d.get(n) not in (None, "", getattr(s, n)) for n in _DETAILS) for d, s in known)
    counts = {_COUNTS[each]: len(plan.having(each)) for each in which or _COUNTS}
    if not which:
        counts[_("Tournaments that are new, or newer in the file")] = plan.tournaments_to_take
    return _counted(counts | {_OTHER_DETAILS: others})


def outcome(done: ImportRow) -> list[Text]:
    counts = {
        _("Replaced, and now in the bin"): len(done.replaced),
        _("Brought up to the file’s version"): len(done.taken),
        _("Here already, and left as they are"): done.unchanged,
        _("Tournaments added or brought up to date"): done.tournaments,
    }
    added = ngettext("%(num)s session imported.", "%(num)s sessions imported.", done.added)
    return _counted(counts) if done.taken and not done.added else [added, *_counted(counts)]


def of_different_tournaments(count: int) -> list[Text]:
    what = _("Tournaments that have other tables, entrants or settings here than in the file")
    return _counted({what: count})


def _counted(counts: dict[Text, int]) -> list[Text]:
    return [_("%(what)s: %(count)s.", what=what, count=n) for what, n in counts.items() if n]


def players_totals(found: list[Found]) -> dict[str, list[int]]:
    """Each one's, in every session."""
    totals, spellings = defaultdict(list), dict[str, str]()
    for name, total in (pair for each in found for pair in each.totals().items()):
        totals[spellings.setdefault(folded(name), name)].append(total)
    return totals


def findings(database: Database, plan: Plan, found: list[Found]) -> Iterator[Text]:
    yield ngettext("%(num)s session was found.", "%(num)s sessions were found.", len(found))
    if len(dates := {each.date for each in found if each.date}) > 1:
        yield _("Dates: %(first)s to %(last)s.", first=min(dates), last=max(dates))
    if not all(each.date for each in found):
        yield _("Sessions without a date get today’s.")
    with database.reading() as db:
        members = set(map(folded, players.names(db, plan.group_id)))
    if new := [name for name in players_totals(found) if folded(name) not in members]:
        shown = (*new[:_MOST_NAMES], "…") if new[_MOST_NAMES:] else tuple(new)
        yield _("New players: %(names)s.", names=Series(shown))


def summary_of(session: Session, *, is_timed: bool = False) -> Summary:
    table, game = session.table, session.game_name
    if session.variant:
        game = _("%(name)s (%(game)s)", name=game, game=session.game.name)
    parts: list[Value] = [session.date, session.title, game]
    parts.append(ngettext("%(num)s round", "%(num)s rounds", table.rounds))
    parts.append(_("lowest wins") if table.lowest_wins else _("highest wins"))
    parts += ["" if session.finished else _("under way"), _("in the bin") if session.binned else ""]
    saved_at = session.saved_at if is_timed else None
    return Summary(Series(tuple(filter(None, parts))), table.names.paired(table.totals), saved_at)


def offer_of(
    database: Database, plan: Plan, step: Step
) -> tuple[list[Text], list[Summary], Summary]:
    """How they differ, the first of the stored sessions, and the file's."""
    stored = list(replay_each(database, [each.id for each in step.stored[:_MOST_STORED]]))
    file, travels = plan.replay(step.incoming), step.verdict is not Verdict.REPLACES
    notes = [*differences(stored[0], file), *_why_not(stored[0], file, step)] if travels else []
    if len(step.stored) != 1:
        notes.append(_("These rows were imported before, and were read in another way."))
        notes += _counted({_("Sessions that this one would replace"): len(step.stored)})
    here = [summary_of(each, is_timed=travels) for each in stored]
    return notes, here, summary_of(file, is_timed="saved_at" in step.details)


def differences(stored: Session, file: Session) -> Iterator[Text]:
    ours, theirs, sheet = stored.journal, file.journal, stored.sheet
    shared = shared_entries(ours.entries, theirs.entries, any_name=True)
    if not same_players(stored, file):
        yield _("The players or their seats differ.")
    elif not same_rules(ours, theirs):
        yield _("The game, the house rules or the first dealer differ.")
    elif shared < len(ours.items):
        rounds = sheet.tables[min(shared, len(sheet.entries))].rounds
        yield _("They differ from round %(number)s on.", number=rounds + 1)
    elif more := len(theirs.items) - shared:
        yield ngettext("It has %(num)s more entry.", "It has %(num)s more entries.", more)


def _why_not(stored: Session, file: Session, step: Step) -> Iterator[Text]:
    if refusal := stored.why_no_table(file.journal):
        yield refusal.reason
    elif not step.can_replace:
        yield IN_THE_BIN if stored.binned else _("The file has another version of it too.")

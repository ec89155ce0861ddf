"""A plan and its outcome in words, for the preview and the command alike."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.engine.names import folded
from scorekeeper.engine.text import Series, Text, Value, _, ngettext
from scorekeeper.exchange.listed import Listed
from scorekeeper.exchange.plan import Plan, Step, Verdict
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.exchange.travelling import same_players, same_rules, shared_entries
from scorekeeper.sessions.load import replay_each
from scorekeeper.sessions.session import IN_THE_BIN, Session
from scorekeeper.storage import players
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import ImportRow

MOST_NAMES = 100

_MOST_STORED = 3
_DETAILS = ("title", "date", "note", "unit_value")
_VERDICTS = {
    Verdict.NEWER: _("The file continues this session."),
    Verdict.DIVERGED: _("This session went one way here and another way in the file."),
    Verdict.REPLACES: _("This looks like a session that was imported before, but it differs."),
}


class Summary(NamedTuple):
    """Enough of a session to tell it from another version."""

    caption: Series
    totals: Series
    saved_at: dt.datetime | None


class Offer(NamedTuple):
    step: Step
    notes: list[Text]
    here: list[Summary]
    in_file: Summary


@dataclass
class PlayerSum:
    name: str
    is_new: bool
    sessions: int = 0
    total: int = 0


def verdicts(plan: Plan) -> Iterator[Text]:
    counts = Counter(step.verdict for step in plan.steps)
    if count := counts[Verdict.SAME]:
        yield _("Here already, and not imported again: %(count)s.", count=count)
    if count := counts[Verdict.NEWER]:
        yield _("Continued in the file: %(count)s.", count=count)
    if count := counts[Verdict.DIVERGED] + counts[Verdict.REPLACES]:
        yield _("Different here and in the file: %(count)s.", count=count)
    yield from remarks(plan)


def remarks(plan: Plan) -> Iterator[Text]:
    """What is still worth saying after the import."""
    if count := sum(step.verdict is Verdict.OLDER for step in plan.steps):
        yield _("Further on here than in the file: %(count)s.", count=count)
    if count := sum(map(_has_other_details, plan.steps)):
        yield _(
            "With another title, date, note or money value in the file, which is not taken over: "
            "%(count)s.",
            count=count,
        )


def _has_other_details(step: Step) -> bool:
    if not (isinstance(listed := step.incoming, Listed) and step.stored):
        return False
    return any(
        listed.details.get(n) not in (None, "", getattr(step.stored[0], n)) for n in _DETAILS
    )


def findings(found: list[Found], sums: list[PlayerSum]) -> Iterator[Text]:
    yield ngettext("%(num)s session was found.", "%(num)s sessions were found.", len(found))
    if len(dates := {each.date for each in found if each.date}) > 1:
        yield _("Dates: %(first)s to %(last)s.", first=min(dates), last=max(dates))
    elif dates:
        yield _("Date: %(date)s.", date=min(dates))
    if not all(each.date for each in found):
        yield _("Sessions without a date get today’s.")
    if new := [player.name for player in sums if player.is_new]:
        names = Series((*new[:MOST_NAMES], *["…"][: len(new) > MOST_NAMES]))
        yield _("New players: %(names)s.", names=names)


def player_sums(database: Database, group_id: int, found: list[Found]) -> list[PlayerSum]:
    with database.reading() as db:
        members = {folded(name): name for name in players.names(db, group_id)}
    sums: dict[str, PlayerSum] = {}
    for name, total in (pair for each in found for pair in each.totals().items()):
        if (key := folded(name)) not in sums:
            sums[key] = PlayerSum(members.get(key, name), key not in members)
        sums[key].sessions += 1
        sums[key].total += total
    return list(sums.values())


def summary_of(session: Session, *, is_timed: bool = False) -> Summary:
    table = session.table
    parts: list[Value] = [session.date, session.title, session.game_name]
    parts.append(ngettext("%(num)s round", "%(num)s rounds", table.rounds))
    parts.append(_("lowest wins") if table.lowest_wins else _("highest wins"))
    if count := len(session.sheet.uncounted):
        parts.append(ngettext("%(num)s entry uncounted", "%(num)s entries uncounted", count))
    parts += ["" if session.finished else _("under way"), _("in the bin") if session.binned else ""]
    saved_at = session.saved_at if is_timed else None
    return Summary(Series(tuple(filter(None, parts))), table.names.paired(table.totals), saved_at)


def offer_of(database: Database, plan: Plan, step: Step) -> Offer:
    stored = list(replay_each(database, [each.id for each in step.stored[:_MOST_STORED]]))
    file, notes = plan.replay(step.incoming), [_VERDICTS[step.verdict]]
    if not isinstance(listed := step.incoming, Listed):
        if not stored:
            notes = [_("These rows were imported before, and were read in another way.")]
        elif len(step.stored) > 1:
            notes.append(_("Sessions that it would replace: %(count)s.", count=len(step.stored)))
        return Offer(step, notes, [*map(summary_of, stored)], summary_of(file))
    notes += _differences(stored[0], file, step)
    in_file = summary_of(file, is_timed="saved_at" in listed.details)
    return Offer(step, notes, [summary_of(stored[0], is_timed=True)], in_file)


def _differences(stored: Session, file: Session, step: Step) -> Iterator[Text]:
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
    for here, there in zip(sheet.setup.names, file.table.names, strict=False):
        if folded(here) != folded(there) and same_players(stored, file):
            yield _("%(theirs)s in the file is %(ours)s here.", theirs=there, ours=here)
    if not step.can_replace:
        yield IN_THE_BIN if stored.binned else _("The file has another version of it too.")


def outcome(done: ImportRow) -> Iterator[Text]:
    if done.added or not done.taken:
        yield ngettext("%(num)s session imported.", "%(num)s sessions imported.", done.added)
    if count := len(done.replaced):
        yield ngettext(
            "%(num)s session was replaced, and is in the bin.",
            "%(num)s sessions were replaced, and are in the bin.",
            count,
        )
    if count := len(done.taken):
        yield ngettext(
            "%(num)s session now has the file’s version.",
            "%(num)s sessions now have the file’s version.",
            count,
        )
    if count := done.unchanged:
        yield ngettext(
            "%(num)s session was here already, and stays as it is.",
            "%(num)s sessions were here already, and stay as they are.",
            count,
        )

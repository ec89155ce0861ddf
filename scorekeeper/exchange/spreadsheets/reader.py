"""The spreadsheets of one import, from their bytes to their sessions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, product

from scorekeeper.engine.names import MAX_NAME, clean_line, folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.exchange.files import CANT_IMPORT, File, quoted
from scorekeeper.exchange.spreadsheets import dates, numbers, own_csv, roles
from scorekeeper.exchange.spreadsheets.cells import Cells
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.exchange.spreadsheets.layout import Layout, lay_out, name_key
from scorekeeper.exchange.spreadsheets.mapping import THOUSANDS, Mapping, Role
from scorekeeper.exchange.spreadsheets.sessions import sessions_of, to_changes
from scorekeeper.exchange.spreadsheets.tabs import Question, Tab

MAX_SESSIONS = 100_000


@dataclass
class Spreadsheets:
    """After a `Refusal` from `read`, it holds what was understood before that."""

    mapping: Mapping
    tabs: list[Tab] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    sessions: list[Found] = field(default_factory=list)

    def read(self, files: Sequence[File]) -> list[Found]:
        """Session files are passed over."""
        for file in (file for file in files if not file.is_session_file):
            self.tabs += _tabs_of(file, self.mapping.encoding, file.name if files[1:] else "")
        for tab in self.tabs:
            self._lay_out(tab)
        if not self.tabs:
            return []
        self._check_names()
        dated = (cell for each in self.layouts for c in each.having(Role.DATE) for cell in c.cells)
        order = self.mapping.dates or dates.implied_order({*dated, *(t.name for t in self.tabs)})
        for layout in self.layouts:
            self._read_tab(layout, order)
        if not self.sessions:
            raise Refusal(CANT_IMPORT)
        if self.mapping.rows == "totals":
            others = {layout.tab for layout in self.layouts if not layout.is_own}
            to_changes([each for each in self.sessions if each.tab in others], self.mapping.totals)
        if not self.mapping.tabs and (summary := _summary_tab(self.sessions)):
            raise Question(_("Should this tab count? It may sum up the others."), "tabs", summary)
        for found in self.sessions:
            self._finish(found)
        return self.sessions

    def _lay_out(self, tab: Tab) -> None:
        if tab.name and (wanted := set(self.mapping.tabs)) and not wanted & {tab.name, tab.label}:
            return
        if tab.hidden and not self.mapping.tabs:
            self.notes.append(tab.at(_("This tab is hidden, and is left out.")))
            return
        layout = lay_out(tab, self.mapping)
        layout.is_own = own_csv.is_own(layout.header[1])
        if layout.body and (layout.is_own or roles.propose(layout, self.mapping)):
            self.layouts.append(layout)
        elif tab.rows:
            self.notes.append(tab.at(_("No scores were found.")))

    def _check_names(self) -> None:
        """A choice that names nothing in the file is a slip. A row's number must mean one row."""
        mapping, headed = self.mapping, all(layout.header[0] for layout in self.layouts)
        for name in sorted(
            {*mapping.tabs} - {n for tab in self.tabs for n in (tab.name, tab.label)}
        ):
            raise Refusal(_("There is no tab “%(name)s”.", name=quoted(name)), "tabs")
        named = *(mapping.players if headed else ()), mapping.player_column, *mapping.points_columns
        known = {name_key(c.name or c.letter) for each in self.layouts for c in each.columns}
        for name in (name for name in filter(None, named) if name_key(name) not in known):
            raise Refusal(_("No column is headed “%(name)s”.", name=quoted(name)), "players")
        tabs = {*(tab for tab in self.tabs if not tab.hidden), *(each.tab for each in self.layouts)}
        for key in mapping.skip_rows:
            if (
                sum(tab.is_named(number, (key,)) for tab in tabs for number, _cells in tab.rows)
                != 1
            ):
                reason = _(
                    "There is no row “%(name)s” to leave out. With several tabs, write March:4.",
                    name=quoted(key),
                )
                raise Refusal(reason, "skip_rows")

    def _read_tab(self, layout: Layout, order: str | None) -> None:
        scores = {cell for each in layout.having(Role.PLAYER, Role.POINTS) for cell in each.cells}
        has_total = any(map(roles.has_total, layout.columns))
        mark = numbers.thousands_mark(scores, layout.tab.separator, has_total=has_total)
        cells = Cells(layout, THOUSANDS.get(self.mapping.thousands or "", mark), order)
        unused = (c for c in layout.having(Role.LEFT_OUT) if c.holds["number"] or not c.heading)
        if not layout.is_own and (
            labels := tuple(column.label for column in unused if column.cells)
        ):
            cells.note(_("Columns left out: %(columns)s.", columns=labels[:20]))
        for found in (
            own_csv.own_sessions(cells) if layout.is_own else sessions_of(cells, self.mapping)
        ):
            if len(self.sessions) == MAX_SESSIONS:
                reason = _("An import can hold at most %(limit)s sessions.", limit=MAX_SESSIONS)
                raise Question(reason, "rows", layout.tab, found.row)
            if found.is_a_list and len(found.lines) > 1:
                cells.note(_("With so many players, a session holds only their final totals."))
            found.date = found.date or cells.date_of_tab()
            self.sessions.append(found)
        self.notes += cells.notes.values()

    def _finish(self, found: Found) -> None:
        mapping = self.mapping
        found.fit()
        if not found.date:
            found.date, found.date_assumed = mapping.date, True
            found.title = found.title or (found.tab.name if self.layouts[1:] else "")
        if mapping.game or mapping.variant:
            found.counts_as = mapping.game or ""
            found.variant = clean_line(mapping.variant or "", MAX_NAME, "variant")
        found.lowest_wins = (
            found.lowest_wins if mapping.lowest_wins is None else mapping.lowest_wins
        )


def _tabs_of(file: File, encoding: str | None, label: str) -> list[Tab]:
    """Each library takes a fifth of a second to import, and stays in memory."""
    if file.is_workbook:
        from scorekeeper.exchange.spreadsheets.workbook import read_workbook

        return read_workbook(file, label)
    from scorekeeper.exchange.spreadsheets.text import read_text

    return [read_text(file, label, encoding)]


def _summary_tab(sessions: Sequence[Found]) -> Tab | None:
    """One with the others' totals together, or with their very sessions, or alone without dates."""
    in_tabs = (found for found in sessions if found.tab.name)
    tabs = {tab: [*map(_facts, own)] for tab, own in groupby(in_tabs, lambda found: found.tab)}
    sums = {tab: Counter[str]() for tab in (None, *tabs)}
    for tab, own in tabs.items():
        for each, (_date, totals) in product((tab, None), own):
            sums[each].update(dict(totals))
    times, suspects = Counter(each for own in tabs.values() for each in set(own)), {}
    has_dates = any(date for date, _totals in times)
    for tab, own in tabs.items() if len(tabs) > 1 else ():
        is_undated, repeats = not any(date for date, _totals in own), all(times[e] > 1 for e in own)
        is_half = all(2 * total == sums[None][name] for name, total in sums[tab].items())
        sums_up = (
            is_half
            and any(sums[tab].values())
            and (is_undated or repeats or 2 * len(own) < times.total())
        )
        if sums_up or (has_dates and (is_undated or repeats)):
            suspects[tab] = sums_up, is_undated, -len(own)
    return max(reversed(suspects), key=suspects.__getitem__, default=None)


def _facts(found: Found) -> tuple[object, frozenset[tuple[str, int]]]:
    return found.date, frozenset((folded(name), total) for name, total in found.totals().items())

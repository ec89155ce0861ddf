"""The spreadsheets of one import, from their bytes to their sessions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scorekeeper.engine.names import MAX_NAME, clean_line
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.sheet import MAX_ENTRIES
from scorekeeper.engine.text import Text, _
from scorekeeper.exchange.files import CANT_IMPORT, File, quoted
from scorekeeper.exchange.spreadsheets import dates, numbers, roles
from scorekeeper.exchange.spreadsheets.cells import Cells
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.exchange.spreadsheets.headings import Heading, heading_of
from scorekeeper.exchange.spreadsheets.layout import Layout, kind_of, lay_out, name_key
from scorekeeper.exchange.spreadsheets.mapping import EVERY_SUM, THOUSANDS, Mapping, Role
from scorekeeper.exchange.spreadsheets.own_csv import is_own, own_sessions
from scorekeeper.exchange.spreadsheets.sessions import sessions_of, to_changes
from scorekeeper.exchange.spreadsheets.tabs import Question, Tab
from scorekeeper.sessions.session import ONLY_TOTALS

MAX_SESSIONS = 100_000

_NO_SCORES = _("No scores were found.")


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
        mapping, names = self.mapping, Counter[str]()
        for file in dict.fromkeys(file for file in files if not file.is_session_file):
            names[file.name] += 1
            label = f"{file.name} ({names[file.name]})".removesuffix(" (1)") if files[1:] else ""
            self.tabs += _tabs_of(file, mapping.encoding, label)
        if not self.tabs:
            return []
        for tab in self._chosen_tabs():
            layout = lay_out(tab, mapping)
            layout.is_own = is_own(layout.header[1])
            if layout.body and (layout.is_own or roles.propose(layout, mapping)):
                self.layouts.append(layout)
            else:
                self.notes.append(tab.at(_NO_SCORES))
        self._check_names()
        dated = (cell for each in self.layouts for c in each.having(Role.DATE) for cell in c.cells)
        order = mapping.dates or dates.implied_order({*dated, *(t.name for t in self.tabs)})
        for layout in self.layouts:
            self._read_tab(layout, order)
        if not self.sessions:
            raise Refusal(_NO_SCORES, "transpose") if mapping.transpose else Refusal(CANT_IMPORT)
        if mapping.rows == "totals":
            others = {layout.tab for layout in self.layouts if not layout.is_own}
            to_changes([each for each in self.sessions if each.tab in others], mapping.totals)
        if not mapping.tabs and (summary := _summary_tab(self.sessions)):
            raise Question(_("Should this tab count? It may sum up the others."), "tabs", summary)
        self.sessions = [found for found in self.sessions if self._finish(found)]
        return self.sessions

    def _chosen_tabs(self) -> Iterator[Tab]:
        wanted = set(self.mapping.tabs)
        if unknown := wanted - {name for tab in self.tabs for name in (tab.name, tab.label)}:
            raise Refusal(_("There is no tab “%(name)s”.", name=quoted(min(unknown))), "tabs")
        for tab in self.tabs:
            if tab.hidden and not wanted:
                self.notes.append(tab.at(_("This tab is hidden, and is left out.")))
            elif tab.rows and (not (wanted and tab.name) or wanted & {tab.name, tab.label}):
                yield tab

    def _check_names(self) -> None:
        """A choice that names nothing in the file is a slip. A row's number must mean one row."""
        mapping, headed = self.mapping, all(layout.header[0] for layout in self.layouts)
        named = *(mapping.players if headed else ()), mapping.player_column, *mapping.points_columns
        known = {name_key(c.name or c.letter) for each in self.layouts for c in each.columns}
        if unknown := [name for name in named if name and name_key(name) not in known]:
            raise Refusal(_("No column is headed “%(name)s”.", name=quoted(unknown[0])), "players")
        tabs = {*(tab for tab in self.tabs if not tab.hidden), *(each.tab for each in self.layouts)}
        keys = {*mapping.skip_rows, *mapping.keep_rows} - {EVERY_SUM}
        rows = ((tab, row[0]) for tab in tabs if keys for row in tab.rows)
        meant = Counter(key for tab, n in rows for key in {tab.row_key(n), tab.row_name(n)} & keys)
        if unclear := [quoted(key) for key in keys if meant[key] != 1]:
            reason = _("Which row is “%(name)s”? With several tabs, write May:4.", name=unclear[0])
            raise Refusal(reason, "skip_rows")

    def _read_tab(self, layout: Layout, order: str | None) -> None:
        for column in layout.having(Role.DATE, Role.SESSION):  # before the sessions are made
            _check_count(len(set(column.cells)))
        if self.mapping.rows == "results" and layout.having(Role.PLAYER):
            _check_count(len(layout.body))
        scores = {cell for each in layout.having(Role.PLAYER, Role.POINTS) for cell in each.cells}
        labels = {cell for each in layout.columns if each.holds["summary"] for cell in each.cells}
        has_total = Heading.TOTAL in map(heading_of, labels)
        mark = numbers.thousands_mark(scores, layout.tab.separator, has_total=has_total)
        cells = Cells(layout, THOUSANDS.get(self.mapping.thousands or "", mark), order)
        unused = [] if layout.is_own else layout.having(Role.LEFT_OUT)
        if left_out := [c.label for c in unused if c.holds["number"] or (c.name and not c.heading)]:
            cells.note(_("Left out: %(columns)s.", columns=tuple(left_out[:20])))
        for found in own_sessions(cells) if layout.is_own else sessions_of(cells, self.mapping):
            _check_count(len(self.sessions) + 1)
            if len(found.lines) >= MAX_ENTRIES:
                reason = _("A session holds at most %(limit)s entries.", limit=MAX_ENTRIES)
                raise Question(reason, "rows", layout.tab, found.lines[-1].row)
            if found.is_a_list and found.lines[1:]:
                cells.note(ONLY_TOTALS)
            found.date = found.date or cells.date_of_tab()
            self.sessions.append(found)
        self.notes += cells.notes.values()

    def _finish(self, found: Found) -> bool:
        """False if nobody played."""
        mapping = self.mapping
        if mapping.zero_is_absent:
            found.names = [n for n in found.names if any(e.scores.get(n) for e in found.lines)]
            if not found.names:
                return False
        found.fit()
        if not found.date:
            found.date, found.is_undated = mapping.date, True
            found.title = found.title or (found.tab.name if self.layouts[1:] else "")
        if mapping.game or mapping.variant:
            found.counts_as = mapping.game or ""
            found.variant = clean_line(mapping.variant or "", MAX_NAME, "variant")
        if mapping.lowest_wins is not None:
            found.lowest_wins = mapping.lowest_wins
        return True


def _check_count(sessions: int) -> None:
    if sessions > MAX_SESSIONS:
        raise Refusal(_("An import holds at most %(limit)s sessions.", limit=MAX_SESSIONS))


def _tabs_of(file: File, encoding: str | None, label: str) -> list[Tab]:
    """Each library takes a fifth of a second to import, and stays in memory."""
    if file.is_workbook:
        from scorekeeper.exchange.spreadsheets.workbook import read_workbook

        return read_workbook(file, label)
    from scorekeeper.exchange.spreadsheets.text import read_text

    return [read_text(file, label, encoding)]


def _summary_tab(sessions: Sequence[Found]) -> Tab | None:
    """One that is named so, has the others' sums or their very sessions, or alone has no dates."""
    tabs, sums = defaultdict(set), defaultdict[Tab | None, Counter[str]](Counter)
    for found in (each for each in sessions if each.tab.name):
        totals = found.folded_totals()
        tabs[found.tab].add((found.date, frozenset(totals.items())))
        sums[found.tab].update(totals)
        sums[None].update(totals)
    times, suspects = Counter(each for own in tabs.values() for each in own), {}
    has_dates = any(date for date, _totals in times)
    for tab, own in tabs.items() if len(tabs) > 1 else ():
        is_undated, repeats = not any(date for date, _totals in own), all(times[e] > 1 for e in own)
        is_half = all(2 * total == sums[None][name] for name, total in sums[tab].items())
        sums_up = is_half and (is_undated or repeats or 2 * len(own) < times.total())
        signs = kind_of(tab.name) == "summary", sums_up, has_dates and (is_undated or repeats)
        if any(signs):
            suspects[tab] = *signs, -len(own)
    return max(reversed(suspects), key=suspects.__getitem__, default=None)

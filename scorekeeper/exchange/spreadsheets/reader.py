"""The spreadsheets of one import, from their bytes to their sessions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from scorekeeper.engine.names import MAX_NAME, clean_line, folded
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import Text, _
from scorekeeper.exchange.files import CANT_IMPORT, File, quoted
from scorekeeper.exchange.spreadsheets import own_csv, roles
from scorekeeper.exchange.spreadsheets.cells import Cells, date_order, thousands_mark
from scorekeeper.exchange.spreadsheets.columns import name_key
from scorekeeper.exchange.spreadsheets.found import Found
from scorekeeper.exchange.spreadsheets.layout import Layout, lay_out
from scorekeeper.exchange.spreadsheets.mapping import THOUSANDS, Mapping, Role
from scorekeeper.exchange.spreadsheets.sessions import sessions_of, to_changes
from scorekeeper.exchange.spreadsheets.tabs import Question, Tab

MAX_SESSIONS = 100_000


class Spreadsheets:
    """After a `Refusal` from `read`, the attributes hold what was understood before it."""

    def __init__(self, mapping: Mapping) -> None:
        self.mapping = mapping
        self.tabs: list[Tab] = []
        self.layouts: list[Layout] = []
        self.encoding: str | None = None
        """That of a file which is not in Unicode."""
        self.notes: list[Text] = []
        self.sessions: list[Found] = []

    def read(self, files: Sequence[File]) -> None:
        for file in files:
            self.tabs += self._tabs_of(file, is_alone=len(files) == 1)
        for tab in self._chosen_tabs():
            if layout := lay_out(tab, self.mapping):
                self.layouts.append(layout)
                self._give_roles(layout)
            elif tab.rows:
                self.notes.append(tab.at(_("No scores were found.")))
        self._check_names()
        order = self.mapping.dates or date_order(self.layouts)
        for layout in self.layouts:
            self._read_tab(layout, order)
        if not self.sessions and files:
            raise Refusal(CANT_IMPORT)
        if self.mapping.rows == "totals":
            own = {layout.tab for layout in self.layouts if layout.is_own}
            to_changes([f for f in self.sessions if f.tab not in own], self.mapping.totals)
        if not self.mapping.tabs:
            self._check_no_tab_sums_up()
        for found in self.sessions:
            self._finish(found)

    def _tabs_of(self, file: File, *, is_alone: bool) -> list[Tab]:
        # Each library takes a fifth of a second to import, and stays in memory.
        try:
            if file.is_workbook:
                from scorekeeper.exchange.spreadsheets.workbook import read_workbook

                tabs = read_workbook(file)
            else:
                from scorekeeper.exchange.spreadsheets.text import read_text

                tab, encoding = read_text(file, self.mapping.encoding)
                tabs = [tab]
                if "utf" not in encoding:
                    self.encoding = encoding
        except Refusal as refusal:
            named = Tab("", "", [], label="" if is_alone else file.name)
            raise Refusal(named.at(refusal.reason), refusal.field) from None
        for tab in tabs:
            parts = "" if is_alone else file.name, tab.name if len(tabs) > 1 else ""
            tab.label = "/".join(filter(None, parts))
        return tabs

    def _chosen_tabs(self) -> Iterator[Tab]:
        wanted = set(self.mapping.tabs)
        for name in sorted(wanted - {name for tab in self.tabs for name in (tab.name, tab.label)}):
            raise Refusal(_("There is no tab “%(name)s”.", name=quoted(name)), "tabs")
        for tab in self.tabs:
            if not tab.name or wanted & {tab.name, tab.label} or not (wanted or tab.hidden):
                yield tab
            elif tab.hidden and not wanted:
                self.notes.append(tab.at(_("This tab is hidden, and is left out.")))

    def _give_roles(self, layout: Layout) -> None:
        if fixed := own_csv.roles_in(layout):
            layout.is_own = True
            for column, role in zip(layout.columns, fixed, strict=False):
                column.role = role
        else:
            roles.propose(layout, self.mapping)

    def _check_names(self) -> None:
        """A flag that names nothing in the file is a slip, and one that may mean several a doubt."""
        mapping, headed = self.mapping, all(layout.header[0] for layout in self.layouts)
        known = {name_key(c.name or c.letter) for each in self.layouts for c in each.columns}
        named = *(mapping.players if headed else ()), mapping.player_column, *mapping.points_columns
        for name in filter(None, named if self.layouts else ()):
            if name_key(name) not in known:
                raise Refusal(_("No column is headed “%(name)s”.", name=quoted(name)), "players")
        tabs = {tab for layout in self.layouts for tab in (layout.tab, layout.source)}
        keys = {
            tab.row_key(n)
            for tab in (*self.tabs, *tabs)
            for n, _cells in tab.rows
            if mapping.skip_rows
        }
        keys |= {key.rpartition(":")[2] for key in keys if len(self.layouts) < 2}
        for key in sorted(set(mapping.skip_rows) - keys):
            reason = _(
                "There is no row “%(name)s” to leave out. With several tabs, write it like March:4.",
                name=quoted(key),
            )
            raise Refusal(reason, "skip_rows")

    def _read_tab(self, layout: Layout, order: str | None) -> None:
        mark = THOUSANDS.get(self.mapping.thousands or "") or thousands_mark(layout)
        cells, is_own = Cells(layout, mark, order), layout.is_own
        if not (
            layout.having(Role.PLAYER, Role.NAMES, Role.POINTS)
            or any(c.doubt for c in layout.columns)
        ):
            self.notes.append(layout.tab.at(_("No scores were found.")))
            return
        left_out = [
            c.place[1]
            for c in layout.having(Role.LEFT_OUT)
            if c.holds["number"] or (c.cells and not c.heading)
        ]
        if left_out and not is_own:
            cells.note(_("Columns left out: %(columns)s.", columns=tuple(left_out[:20])))
        for found in own_csv.own_sessions(cells) if is_own else sessions_of(cells, self.mapping):
            if len(self.sessions) == MAX_SESSIONS:
                reason = _("An import can hold at most %(limit)s sessions.", limit=MAX_SESSIONS)
                raise Question(reason, "rows", layout.tab, found.lines[0].row if found.lines else 0)
            if found.is_a_list and len(found.lines) > 1:
                cells.note(_("With so many players, a session holds only their final totals."))
            self.sessions.append(found)
        self.notes += cells.notes.values()

    def _check_no_tab_sums_up(self) -> None:
        """Its totals are those of the workbook's other tabs together, or of one that it copies."""
        for _file, sessions in groupby(self.sessions, lambda found: found.tab.file):
            by_tab = {tab: list(own) for tab, own in groupby(sessions, lambda found: found.tab)}
            if len(by_tab) < 2 or not all(tab.name for tab in by_tab):
                continue
            sums = {tab: _sums(own) for tab, own in by_tab.items()}
            dates = {tab: {found.date for found in own} for tab, own in by_tab.items()}
            whole, days = (
                _sums([f for own in by_tab.values() for f in own]),
                Counter(d for own in dates.values() for d in own),
            )
            for tab in sorted(reversed(by_tab), key=lambda tab: len(tab.rows)):
                is_undated = dates[tab] == {None}
                is_half = all(2 * total == whole[name] for name, total in sums[tab].items())
                is_shared = (
                    is_undated or len(by_tab) > 2 or all(days[date] > 1 for date in dates[tab])
                )
                is_copy = not is_undated and any(
                    other is not tab and dates[other] == dates[tab] and sums[other] == sums[tab]
                    for other in by_tab
                )
                if (
                    (is_half and is_shared and any(sums[tab].values()))
                    or is_copy
                    or (is_undated and len(days) > 1)
                ):
                    reason = _("This tab may sum up or repeat the others. Should it count too?")
                    raise Question(reason, "tabs", tab)

    def _finish(self, found: Found) -> None:
        mapping, row = self.mapping, found.lines[0].row if found.lines else 0
        for line in found.lines if mapping.zero_is_absent else ():
            for name in line.scores.keys() - found.names:
                del line.scores[name]
        found.lines = [line for line in found.lines if line.scores]
        found.finish(row)
        if not found.date:
            found.date, found.date_assumed = mapping.date, True
            found.title = found.title or (found.tab.name if len(self.layouts) > 1 else "")
        if mapping.game or mapping.variant:
            found.counts_as = mapping.game or ""
            found.variant = clean_line(mapping.variant or "", MAX_NAME, "variant")
        if mapping.lowest_wins is not None:
            found.lowest_wins = mapping.lowest_wins


def _sums(sessions: Sequence[Found]) -> dict[str, int]:
    sums = Counter[str]()
    for found in sessions:
        sums.update({folded(name): total for name, total in found.totals().items()})
    return dict(sums)

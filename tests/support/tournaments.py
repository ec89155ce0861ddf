"""An organiser's phone without JavaScript."""

import csv
import io
from collections import defaultdict

from tests.support.phones import per_seat


def names(count):
    return [f"Player {number:03}" for number in range(1, count + 1)]


class Organiser:
    def __init__(self, phone, path):
        self.phone, self.path = phone, path

    @classmethod
    def starting(cls, phone, game, entrants, **fields):
        """`entrants` are names, or how many there are."""
        answer = set_up(phone, game, entrants, **fields)
        assert answer.status == 303, answer.alerts
        return cls(phone, answer.location)

    def form(self, action, page=""):
        return self.phone.get(self.path + page).form(f"[data-action={action}]")

    def send(self, action, page="", **values):
        return self.phone.post(self.form(action, page), values)

    def do(self, action, page="", **values):
        answer = self.send(action, page, **values)
        assert answer.status == 303, answer.alerts

    def draw(self, by="lot"):
        """Returns the new series' tables."""
        self.do("draw", by=by)
        return self.tables()

    def take_back(self):
        form = self.form("redraw")
        form.action = f"{self.path}/take-back"
        return self.phone.post(form)

    def tables(self, series=None):
        """Each one's names by its session's path. Of the latest series, unless one is named."""
        rows, found = self.rows("tables"), defaultdict(list)
        for row in rows:
            if row["series"] == str(series or rows[-1]["series"]):
                found[row["address"]].append(row["player"])
        return dict(found)

    def rows(self, file="ranking"):
        text = self.phone.get(f"{self.path}/{file}.csv").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    def ranking(self, *columns):
        """Each player's columns as one text, the best first."""
        return [
            " ".join(row[c] or "-" for c in ("rank", "player", *columns)) for row in self.rows()
        ]

    def enter_totals(self, totals):
        """At each table of the latest series. `totals` has them by name; the others get 0."""
        for session, seated in self.tables().items():
            typed = per_seat("totals", [totals.get(name, 0) for name in seated])
            self.phone.record(session, "result", typed)

    def play(self, totals, by="lot"):
        tables = self.draw(by)
        self.enter_totals(totals)
        return tables

    def id_of(self, name):
        page = self.phone.get(f"{self.path}/entrants")
        return page.tree.css_first(f'[aria-label="Paid: {name}"]').attrs["value"]

    def entrants_form(self):
        return self.phone.get(f"{self.path}/entrants").form()

    def set_ticks(self, column, **ticks):
        form = self.entrants_form()
        ticked = set(form.fields.getlist(column)) - set(map(self.id_of, ticks))
        ticked |= {self.id_of(name) for name, value in ticks.items() if value}
        assert self.phone.post(form, {column: sorted(ticked)}).status == 303

    def ticked(self, column):
        boxes = self.phone.get(f"{self.path}/entrants").tree.css(f"[name={column}][checked]")
        return [box.attrs["aria-label"].partition(": ")[2] for box in boxes]

    @property
    def ranking_link(self):
        url = self.phone.get(self.path).tree.css_first("[data-link=ranking]").attrs["href"]
        return url[url.index("/join/") :]


def set_up(phone, game, entrants, /, **fields):
    listed = names(entrants) if isinstance(entrants, int) else entrants
    form = phone.get(f"/tournaments/new/{game}").form()
    return phone.post(form, {"entrants": "\r\n".join(listed), **fields})


def paper_list(seated, **figures):
    """A Skat list's fields, from each name's points, games won and games lost."""
    columns = zip(*(figures.get(name, (0, 0, 0)) for name in seated), strict=True)
    keyed = zip(("points", "won", "lost"), columns, strict=True)
    return {name: v for key, column in keyed for name, v in per_seat(key, column).items()}

"""Junk in every field of every form that a game's pages lead to."""

import re
from functools import partial
from random import Random
from urllib.parse import urlencode

import pytest

from scorekeeper.engine.sheet import Sheet
from scorekeeper.games import all_games
from scorekeeper.web.views.rules import example
from tests.guards.junk import SEED, TEXTS, TYPED
from tests.guards.links import crawl
from tests.support.entering import enter, typed_for
from tests.support.tournaments import Organiser

pytestmark = pytest.mark.slow

# The last are names that `url_for` gives a meaning to.
ARGUMENTS = (
    "v",
    "board",
    "sep",
    "lang",
    "page",
    "series",
    "preview",
    "session_id",
    "endpoint",
    "_method",
)
HIDDEN = ("csrf_token", "revision", "key")
WAYS = (("", {}), ("", {}), ("", {"HX-Request": "true"}), ("?preview", {"HX-Request": "true"}))


def shape(path):
    """The same for every entry and every player."""
    return re.sub(r"/\d+(?=/|$)", "/0", path)


def shape_within(session, game, path):
    """What is the same in every game, or repeats an entry's fields, is left to the plain sheet."""
    repeated = "/(details|players|share|result|insert/.*|record/(dealer|join|leave))$"
    return session if re.search(repeated, path) and not game.takes_any_scores else shape(path)


class Vandal:
    def __init__(self, phone, stored, seed, spared=()):
        self.spared = spared
        self.phone, self.stored, self.random = phone, stored, Random(f"{SEED} {seed}")
        self.tried, self.statuses = set(), set()

    def visit(self, pages, values=None):
        """`values` fill in the forms that have those fields, so that one field alone is wrong."""
        for path, page in pages:
            self.stored.mark()
            if self._first_time("GET", path):
                junk = urlencode({name: self.random.choice(TEXTS)[:500] for name in ARGUMENTS})
                self._check(self.phone.get(f"{path.partition('?')[0]}?{junk}"), (path, junk))
            for element in page.tree.css("form[method=post]"):
                action = element.attrs["action"]
                if self._first_time("POST", action):
                    names = dict.fromkeys(field.attrs["name"] for field in element.css("[name]"))
                    own = {name: v for name, v in (values or {}).items() if name in names}
                    self._spoil(page.form(f'form[action="{action}"]').filled(own), list(names))

    def _first_time(self, method, path):
        known = len(self.tried)
        self.tried.add((method, shape(path)))
        return len(self.tried) > known

    def _spoil(self, form, names):
        for name in (name for name in names if name not in self.spared):
            self._post(form, {name: self.random.choice(TYPED)})
        if open_fields := [name for name in names if name not in HIDDEN]:
            self._post(form, {name: self.random.choice(TEXTS)[:200] for name in open_fields})

    def _post(self, form, junk):
        query, headers = self.random.choice(WAYS)
        query = query.replace("?", "&") if "?" in form.action else query
        fields = {**form.fields.to_dict(flat=False), **junk}
        sent = {name: value for name, value in fields.items() if value is not None}
        answer = self.phone.request(form.action + query, urlencode(sent, True).encode(), headers)
        if answer.status == 200 and not headers:  # a correction, shown for confirming
            assert not self.stored.changed, (form.action, junk)
            answer = self.phone.post(answer.form(f'form[action="{form.action}"]'))
        self._check(answer, (form.action + query, junk))

    def _check(self, answer, case):
        self.statuses.add(answer.status)
        assert answer.status in (200, 204, 303, 403, 409, 422), case
        assert "<x-junk" not in answer.text, case
        if answer.status == 422:
            assert 'role="alert"' in answer.text, case
        if self.stored.changed:  # some junk is a fair value
            assert answer.status == 303 or "Scorekeeper-Done" in answer.headers, case
            self._read_back(answer.headers.get("Scorekeeper-Done") or answer.location, case)
            self.stored.back_to_mark()

    def _read_back(self, path, case):
        page = self.phone.get(path)
        assert (page.status, "<x-junk" in page.text) == (200, False), case


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_junk_in_a_games_forms_is_refused_and_stores_nothing(server, stored, game):
    phone, sheet = server.member(), example(game)
    vandal = Vandal(phone, stored, game.key, spared=() if game.takes_any_scores else HIDDEN)
    so_far = Sheet.replay(sheet.setup)
    vandal.visit(crawl(phone, f"/new/{game.key}", "/new/"), {"players": list(sheet.setup.names)})
    session = enter(phone, so_far)
    vandal.visit(crawl(phone, f"{session}/seats", f"{session}/seats"))
    for entry in sheet.entries:
        typed = typed_for(so_far, entry)
        vandal.visit([(session, phone.get(session))], typed)
        phone.record(session, entry.kind, typed)
        so_far = so_far.play(entry)
    if so_far.table.finished:
        phone.undo(session)
    phone.record(session, "finish")
    vandal.visit([(session, phone.get(session))])
    phone.undo(session)
    vandal.visit(crawl(phone, session, session, shape=partial(shape_within, session, game)))
    vandal.visit(crawl(phone, f"{session}/live", f"{session}/live"))
    posted = {path.removeprefix(session) for method, path in vandal.tried if method == "POST"}
    assert posted >= {f"/record/{entry.kind}" for entry in sheet.entries}
    edited = game.whole_round or sheet.entries[0]
    assert posted >= {f"/entries/0/correct/{edited.kind}", "/entries/0/remove"}
    assert posted >= {"/house", "/seats", "/undo", "/redo", "/rematch"}
    assert posted >= {"/details", "/players/0"} or not game.takes_any_scores
    assert 422 in vandal.statuses, "the junk must get past the CSRF check"


def test_junk_in_the_groups_pages_is_refused_and_stores_nothing(server, stored):
    phone = server.member()
    phone.start("plain", "Ana", "Ben", variant="Canasta")
    vandal = Vandal(phone, stored, "group")
    elsewhere = re.compile("/(s|t|new)/|/tournaments/new/(?!plain|skat)")  # or just the same again
    pages = crawl(phone, "/", shape=lambda path: "/" if elsewhere.match(path) else path)
    vandal.visit(list(pages))  # all of them first, since links name a game that junk may rename
    posted = {path for method, path in vandal.tried if method == "POST"}
    assert posted >= {"/group/name", "/games/0/name", "/games/0/house", "/past/plain"}
    assert posted >= {"/tournaments/new/plain", "/groups/new", "/group/delete"}


@pytest.mark.parametrize("stage", ["signing up", "drawn", "played"])
def test_junk_in_a_tournaments_forms_is_refused_and_stores_nothing(server, stored, stage):
    phone = server.member()
    organiser = Organiser.starting(phone, "skat", 7, fee=1)
    if stage != "signing up":
        tables = organiser.draw()
    for session in tables if stage == "played" else ():
        phone.record(session, "finish")
    vandal = Vandal(phone, stored, stage)
    vandal.visit(list(crawl(phone, organiser.path, organiser.path)))
    posted = {
        path.removeprefix(organiser.path) for method, path in vandal.tried if method == "POST"
    }
    own = {"drawn": {"/redraw", "/seats/late", "/seats/swap"}, "played": {"/finish"}}
    assert posted >= {"/draw", "/entrants", "/settings", *own.get(stage, ())}

"""In a made-up language without Latin letters, any that still show were never marked."""

import re
from random import Random
from unittest.mock import Mock

import pytest
from babel.support import NullTranslations

from scorekeeper.engine.setup import Setup
from scorekeeper.games import all_games
from scorekeeper.settings import Settings
from scorekeeper.storage import Unavailable
from scorekeeper.web import language
from tests.support.apps import first_groups_link
from tests.support.entering import enter
from tests.support.files import file_of, plain, upload
from tests.support.history import player_page
from tests.support.phones import ClientPhone
from tests.support.random_play import random_sheet
from tests.support.spreadsheets import preview
from tests.support.tournaments import Organiser, paper_list

pytestmark = pytest.mark.slow

NAMES = ("Аня", "Боря", "Юля", "Яша")
THE_SAME_EVERYWHERE = re.compile(
    r"\b(Scorekeeper|Canasta|Burraco|Hearts|Scopa|Chinchón"
    r"|Ana|Ben|Cy|Dora|[IVX]+|\d\d:\d\d [A-Z]+)\b"
)
"""The app, the presets that become own games, the players of the rules' examples, Roman
numerals, and a time's zone."""
NOT_PAGES = (
    "downloads.",
    "stats.download",
    "health.",
    "static",
    "join.follow",
    "evening.live",
    "session.live",
    "ranking.download",
    "ranking.live",
    "tournament.live",
    "data.export",
    "data.after_reload",
    "import_preview.show",  # no link leads to it
)
WITH_A_GAMES_WORDS = (
    *("evening.show", "history.show", "past.show", "result.show", "rules.index", "rules.show"),
    *("setup.show", "stats.player", "stats.show", "variants.index", "variants.show"),
)
"""Besides the session's own pages."""


class MadeUp(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(%\(\w+\)s)|[A-Za-z]", lambda found: found[1] or "ж", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)

    def pgettext(self, context, message):
        return self.gettext(message)

    ugettext, ungettext = gettext, ngettext


def speak_made_up(phone, monkeypatch):
    """Under the code of Japanese, whose dates and lists have no Latin letters either."""
    monkeypatch.setattr(language, "offered", lambda: {"en": "English", "ja": "日本語"})
    monkeypatch.setattr(language, "_catalogue", lambda code: MadeUp())
    phone.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "ja"


def unmarked(page):
    tree = page.tree.clone()
    for verbatim in tree.css("[translate=no]"):
        verbatim.inner_html = ""
    texts = tree.root.text(separator="\0", strip=True).split("\0")
    for name in ("aria-label", "placeholder", "title", "alt"):
        texts += [element.attrs[name] or "" for element in tree.css(f"[{name}]")]
    return {text for text in texts if re.search("[A-Za-z]", THE_SAME_EVERYWHERE.sub("", text))}


def crawl(phone, starts, is_wanted):
    """Every page that links lead to, and what its forms say when they come back refused."""
    waiting, seen = list(starts), set(starts)
    while waiting:
        path = waiting.pop()
        page = phone.get(path)
        if "html" not in page.headers["Content-Type"] or page.status == 303:
            continue
        links = {link.attrs["href"].split("#")[0] for link in page.tree.css("a[href^='/']")}
        links = {link.removesuffix("?group=1") for link in links}
        links = {link for link in links if "?" not in link or "?" not in path}
        waiting += filter(is_wanted, links - seen)
        seen |= links
        for element in page.tree.css("#setup, .panel > form"):
            form = page.form(f'form[action="{element.attrs["action"]}"]')
            yield path, phone.post(form, {"revision": 1, "players": "я"})
            if not form.fields.keys() <= {"csrf_token", "revision", "key", "seen"}:
                yield path, phone.post(form, {"do": "check", "players": "я"})
        yield path, page


def pages_of(game, app, phone, monkeypatch, follows):
    """Fails for an unmarked word on a page that links lead to. Returns those pages' endpoints."""
    setup = Setup.checked(game, NAMES[: min(4, game.players[-1])], {})
    sheet = random_sheet(game, Random(2), 3, setup, interruptions=0)
    ended, under_way, fresh = (enter(phone, sheet.before(count)) for count in (2, 2, 1))
    phone.record(ended, "finish")
    phone.undo(fresh)
    speak_made_up(phone, monkeypatch)
    phone.post(phone.get(f"/new/{game.key}").form(), {"do": "save", "variant": "Четверг"})
    routes, found, reached = app.url_map.bind(""), set(), set()

    def is_wanted(link):
        endpoint, values = routes.match(link.partition("?")[0])
        of_another_game = values.get("key") in all_games().keys() - {game.key}
        return not of_another_game and follows(endpoint, link, under_way)

    for path, page in crawl(phone, ["/", ended, under_way, fresh], is_wanted):
        reached.add(routes.match(path.partition("?")[0])[0])
        found |= unmarked(page) if page.status != 303 else set()
    assert found == set()
    return reached


def test_every_word_on_every_page_is_marked(new_app, tmp_path, monkeypatch):
    app = new_app(Settings(tmp_path / "data", open_sign_up=True))
    phone = ClientPhone(app).opening(first_groups_link(app))
    organiser = Organiser.starting(phone, "skat", NAMES, fee=1, fine=1)
    ((session, seated),) = organiser.draw().items()
    phone.record(session, "list", paper_list(seated, **{NAMES[0]: (-36, 0, 1)}))
    organiser.draw()
    reached = pages_of(all_games()["plain"], app, phone, monkeypatch, lambda *_link: True)
    assert unmarked(phone.get("/none")) == set()
    pages = {rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    missed = {page for page in pages - reached if not page.startswith(NOT_PAGES)}
    # The first is rendered by session.entry too, and the second is a file.
    assert missed <= {"session.correct", "groups.download_link"}


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_every_word_that_a_game_brings_is_marked(app, phone, game, monkeypatch):
    def follows(endpoint, link, under_way):
        if endpoint.startswith("session."):
            return link.startswith(under_way) and not re.search("/insert/|/(join|leave)$", link)
        return endpoint in WITH_A_GAMES_WORDS and "?" not in link

    assert pages_of(game, app, phone, monkeypatch, follows) >= {"rules.show", "stats.player"}


def test_the_offers_of_an_import_are_marked_too(phone, monkeypatch):
    continued, diverged = (plain(id=each, players=NAMES[:2]) for each in "12")
    upload(phone, file_of(continued | {"entries": []}, diverged | {"dealer": 1}))
    speak_made_up(phone, monkeypatch)
    offers = preview(phone, file_of(continued, diverged))
    after = phone.post(offers.form(), {"do": "import", "diverged": "keep-both"})
    assert (after.status, unmarked(offers) | unmarked(after)) == (200, set())


def test_the_pages_that_no_link_leads_to_are_marked_too(phone, new_phone, database, monkeypatch):
    for names in (NAMES[:2], NAMES[2:]):
        phone.start("plain", *names)
    merge = phone.get(player_page(phone, NAMES[0])).form("[data-action=merge]")
    stranger, setup = new_phone(), phone.get("/new/plain").form()
    for each in (phone, stranger):
        speak_made_up(each, monkeypatch)
    pages = [
        phone.post(merge, {"into": player_page(phone, NAMES[2]).rpartition("/")[2]}),
        upload(phone, file_of(plain())),
        upload(phone, file_of(plain(players=NAMES[:1]))),
        preview(phone, "Аня,Боря\n1,2".encode(), {"rows": "changes", "date": "2025-01-01"}),
        stranger.get("/"),
        stranger.post(setup),
        phone.post(setup, {"title": "я" * 66_000}),
    ]
    for error in (Unavailable("down"), RuntimeError()):
        monkeypatch.setattr(database, "reading", Mock(side_effect=error))
        pages += [phone.get("/"), phone.post(setup)]
    assert [page.status for page in pages] == [
        200,
        200,
        422,
        200,
        403,
        403,
        413,
        503,
        503,
        500,
        500,
    ]
    assert set().union(*map(unmarked, pages)) == set()

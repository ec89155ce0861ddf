"""What must hold of every game. A new game joins by its folder."""

import json
from dataclasses import fields
from functools import cache
from operator import attrgetter
from pathlib import Path
from random import Random

import pytest
from werkzeug.datastructures import MultiDict

from scorekeeper.engine.common import CommonEntry
from scorekeeper.engine.line import SheetLine
from scorekeeper.engine.sheet import Sheet, read_entry
from scorekeeper.engine.text import ENGLISH
from scorekeeper.exchange.session_file import RefusedSession, score_session
from scorekeeper.games import all_games
from scorekeeper.web.games import entry_forms
from scorekeeper.web.views.rules import example
from tests.support.entering import enter
from tests.support.random_play import folder_of, next_entry, random_setup, random_sheet

pytestmark = pytest.mark.parametrize("game", all_games().values(), ids=all_games())


@cache
def played(game):
    """Random sessions, a few of them long. Playing them takes longer than most of the checks."""
    lengths = [120] * 8 + [40] * 32
    return [random_sheet(game, Random(seed), entries) for seed, entries in enumerate(lengths)]


def at_random(check):
    def test(game):
        for sheet in played(game):
            check(game, sheet)

    return test


def lines_of(sheet):
    return list(map(attrgetter(*(field.name for field in fields(SheetLine))), sheet.lines))


def test_the_worked_cases_come_out_right(game):
    file = Path(__file__).parent / folder_of(game) / "cases.json"
    for case in json.loads(file.read_text("utf-8"))["sessions"]:
        try:
            result = score_session(case).standings.as_json()
        except RefusedSession as refused:
            result = {"entry": refused.entry}
        assert {key: result.get(key, result) for key in case["expect"]} == case["expect"], case


@at_random
def test_replay_gives_what_playing_entry_by_entry_gave(game, sheet):
    replayed = Sheet.replay(sheet.setup, sheet.entries)
    assert (replayed.table, lines_of(replayed)) == (sheet.table, lines_of(sheet))


@at_random
def test_replaying_from_the_first_change_gives_what_a_whole_replay_does(game, sheet):
    entries, random = list(sheet.entries), Random(repr(sheet.table.totals))
    at = random.randrange(len(entries) + 1)
    entries[at : at + random.randint(0, 2)] = random.sample(entries, min(len(entries), 1))
    partly, whole = sheet.rewritten(sheet.setup, entries), Sheet.replay(sheet.setup, entries)
    assert (partly.tables, partly.uncounted) == (whole.tables, whole.uncounted)
    assert lines_of(partly) == lines_of(whole)


@at_random
def test_the_lines_add_up_to_the_totals(game, sheet):
    totals = dict(enumerate(sheet.setup.first_table().totals))
    for line in sheet.lines:
        for seat, change in enumerate(line.changes):
            totals[seat] = totals.get(seat, 0) + (change or 0)
            assert line.totals[seat] == totals[seat]
    assert [totals.get(seat, 0) for seat in sheet.table.seats] == list(sheet.table.totals)
    numbers = [line.number for line in sheet.lines if line.number]
    assert numbers == list(range(1, sheet.table.rounds + 1))


@at_random
def test_the_standings_make_sense(game, sheet):
    standings = sheet.standings
    assert all(rank == 1 + sum(r < rank for r in standings.ranks) for rank in standings.ranks)
    assert standings.finished or standings.dealer in sheet.table.playing
    always_zero_sum = sheet.table.zero_sum and sheet.setup.first_table().zero_sum
    assert not always_zero_sum or sum(standings.totals) + standings.pot == 0


@at_random
def test_every_entry_survives_json_and_its_form(game, sheet):
    for index, entry in enumerate(sheet.entries[:20]):
        assert read_entry(game, json.loads(json.dumps(entry.as_json()))) == entry
        table, form_type = sheet.before(index).table, entry_forms(game)[type(entry)]
        formdata = MultiDict(form_type(table, entry=entry).raw_data)
        assert form_type(table, formdata).entry() == entry


@at_random
def test_everything_can_be_put_into_words(game, sheet):
    texts = [entry.describe(sheet.setup.names) for entry in sheet.entries]
    for line in sheet.lines:
        texts += [line.title, *line.working, *filter(None, line.marks)]
        assert {feat.key for feat in line.feats} <= game.feats.keys()
    assert all(ENGLISH.say(text) for text in texts)


@pytest.mark.slow
def test_every_entry_survives_the_page_and_can_be_opened_again(game, phone):
    random = Random(0)
    sheet = random_sheet(game, random, entries=12, setup=random_setup(game, random))
    session = enter(phone, sheet)
    for index in (at for at, entry in enumerate(sheet.entries) if type(entry).model_fields):
        correction = phone.get(f"{session}/entries/{index}").form(".panel[open] form")
        assert phone.post(correction).alerts == ["That is what the sheet says already."]
    assert phone.stored(session)["entries"] == [entry.as_json() for entry in sheet.entries]


def test_the_session_page_has_a_form_for_each_entry_that_may_come(game, phone):
    setup = random_setup(game, Random(0))
    page = phone.get(phone.start(game.key, *setup.names))
    fresh = Sheet.replay(type(setup).checked(game, setup.names, {}))
    own = [kind.kind for kind in fresh.offered() if not issubclass(kind, CommonEntry)]
    assert [form["data-entry"] for form in page.html.select("[data-entry]")] == [*own, "finish"]
    assert next_entry(fresh, Random(0)).kind in own


def test_the_rules_page_shows_an_example_scored_by_the_engine(game, new_phone):
    page = new_phone().get(f"/rules/{game.key}")
    last = page.html.select(".example tbody")[-1]
    lines = example(game).lines
    assert len(lines) >= 2
    assert last.select_one(".caption p").get_text() == ENGLISH.say(lines[-1].title)


def test_no_shared_file_names_the_game(game):
    root = Path(__file__).parents[2]
    shared = [
        file
        for folder in ("scorekeeper", "templates", "static")
        for file in (root / folder).rglob("*")
        if file.suffix in (".py", ".html", ".js", ".css")
        and "games" not in file.parent.parent.parts
    ]
    names = (f'"{game.key}"', f"games/{game.key}", f"games.{folder_of(game)}", str(game.name))
    assert [file for file in shared if any(name in file.read_text("utf-8") for name in names)] == []

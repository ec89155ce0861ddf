"""Each limit lets its last value in, and refuses the next by name."""

import json

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.games import all_games
from tests.guards.links import run_groups
from tests.support.files import file_of, importing, plain

PLAIN = {"game": "plain", "players": ["Ana", "Ben"]}
ROUND = {"kind": "round", "scores": [1, 2]}


def score(**keys):
    content = json.dumps({"format": 1, "sessions": [PLAIN | keys]})
    return json.loads(CliRunner().invoke(main, ["score", "-"], input=content).stdout)


def adjust(amount=1, note=None):
    return {"entries": [{"kind": "adjust", "amounts": [amount, 0], "note": note}]}


@pytest.mark.parametrize(
    ("keys", "last", "named", "entry"),
    [
        (lambda n: {"players": [f"  {'x' * n} ", "Ben"]}, 40, "the limit is 40", None),
        (lambda n: {"entries": [{"kind": "join", "name": "x" * n}]}, 40, "the limit is 40", 0),
        (lambda n: adjust(note="x" * n), 200, "the limit is 200", 0),
        (adjust, 1_000_000, "the limit is 1,000,000", 0),
        (lambda n: adjust(-n), 1_000_000, "the limit is 1,000,000", 0),
        (lambda n: {"entries": [ROUND] * n}, 5000, "at most 5,000 entries", None),
    ],
    ids=["name", "latecomer", "note", "amount", "negative amount", "entries"],
)
def test_a_limit_in_a_file(keys, last, named, entry):
    assert "totals" in score(**keys(last))
    refused = score(**keys(last + 1))
    assert (named in refused["error"], refused["entry"]) == (True, entry)


@pytest.mark.parametrize(
    ("path", "fields", "last"),
    [
        ("/new/plain", lambda n: {"players": ["x" * n, "Ben"]}, 40),
        ("/new/plain", lambda n: {"players": ["Ana", "Ben"], "title": "x" * n}, 80),
        ("{}/players", lambda n: {"name": "y" * n}, 40),
        ("{}/record/join", lambda n: {"name": "z" * n}, 40),
        ("{}/record/join", lambda n: {"name": "Cy", "start": n}, 1_000_000),
        ("{}/record/adjust", lambda n: {"amounts-0": 1, "note": "x" * n}, 200),
        ("{}/record/adjust", lambda n: {"amounts-0": -n}, 1_000_000),
        ("{}/record/round", lambda n: {"scores-0": n, "scores-1": 0}, 1_000_000),
    ],
    ids=["name", "title", "new name", "latecomer", "start", "note", "adjustment", "score"],
)
def test_a_limit_in_a_form(member, stored, path, fields, last):
    form = member.get(path.format(member.start("plain", "Ana", "Ben"))).form("main form")
    stored.mark()
    refused = member.post(form, fields(last + 1))
    assert (refused.status, stored.changed) == (422, False)
    assert f"the limit is {last:,}" in refused.alerts[0]
    assert member.post(form, fields(last)).status == 303


@pytest.mark.parametrize(
    ("names", "named"),
    [
        (["Straße", "STRASSE"], "at the table already"),
        (["Zoë", "Zoe\u0308"], "at the table already"),
        (["A\aB", "Ben"], "control character"),
        (["\u200b", "Ben"], "Enter a name"),
    ],
)
def test_a_name_must_be_readable_and_its_own(member, names, named):
    assert named in score(players=names)["error"]
    assert named in member.post(member.get("/new/plain").form(), {"players": names}).alerts[0]


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_a_game_names_how_many_may_play(member, game):
    form = member.get(f"/new/{game.key}").form()
    for count, limit in ((game.players[0] - 1, game.players[0]), (1000, game.players[-1])):
        refused = member.post(form, {"players": [f"P{seat}" for seat in range(count)]})
        assert (refused.status, f" {limit} " in refused.alerts[0]) == (422, True)


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_a_house_rule_names_its_range(game):
    players = [f"P{seat}" for seat in range(game.players[0])]
    for name, option in game.house.options().items():
        for value in (option.span[0] - 1, option.span[-1] + 1) if option.span else ("other",):
            error = score(game=game.key, players=players, options={name: value})["error"]
            assert str(option.label) in error
            assert not option.span or f"to {option.span[-1]:,}" in error


def test_a_full_session_takes_no_entry_at_its_end_or_in_its_middle(server, member, stored):
    content = file_of(plain(title="Nearly full", entries=[ROUND] * 4999))
    assert importing(server.data_dir, content).exit_code == 0
    card = member.get("/").html.find("strong", string="Nearly full")
    session, scores = card.find_parent("a")["href"], {"scores-0": 1, "scores-1": 2}
    member.record(session, "round", scores)
    stored.mark()
    for path in (f"{session}/record/round", f"{session}/entries/0/insert/round"):
        refused = member.post(member.get(path).form(f'form[action="{path}"]'), scores)
        assert (refused.status, stored.changed) == (422, False)
        assert "at most 5,000 entries" in refused.alerts[0]


def test_a_groups_name_has_a_players_limit(server, stored):
    result = run_groups(server, "add", "x" * 41)
    assert (result.exit_code, "the limit is 40" in result.stderr) == (1, True)
    assert not stored.changed

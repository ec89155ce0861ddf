"""Junk in every place of a session file, through `scorekeeper score`."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.games import all_games
from scorekeeper.web.views.rules import example
from tests.guards.junk import SEED, VALUES
from tests.support.random_play import random_sheet
from tests.support.servers import run

pytestmark = pytest.mark.slow


def spoilt(value):
    """Copies of a JSON value, each with one place replaced, left out or added."""
    yield from VALUES
    if isinstance(value, dict):
        yield from ({**value, key: 1} for key in ("", "\ud800", "model_config"))
        for key, inner in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from ({**value, key: junk} for junk in spoilt(inner))
    elif isinstance(value, list):
        yield value + value[-1:]
        for at, inner in enumerate(value):
            yield value[:at] + value[at + 1 :]
            yield from ([*value[:at], junk, *value[at + 1 :]] for junk in spoilt(inner))


def spoilt_sessions(sheet, shapes):
    """The set-up, and the first entry with each set of keys, after the entries that led to it."""
    setup, entries = sheet.setup, [entry.as_json() for entry in sheet.entries]
    start = {"game": setup.game.key, "players": list(setup.names), "dealer": setup.dealer}
    start["options"] = setup.house.settings()
    if not shapes:
        yield from spoilt({**start, "entries": []})
    for at, entry in enumerate(entries):
        if (shape := (entry["kind"], *entry)) not in shapes:
            shapes.add(shape)
            yield from ({**start, "entries": [*entries[:at], junk]} for junk in spoilt(entry))


def sessions_of(game):
    random, shapes = Random(SEED), set()
    played = [random_sheet(game, random, entries=4, interruptions=0.5) for _ in range(40)]
    return [junk for sheet in (example(game), *played) for junk in spoilt_sessions(sheet, shapes)]


def test_every_spoilt_session_of_every_game_gets_its_line(tmp_path):
    sessions = [session for game in all_games().values() for session in sessions_of(game)]
    file = tmp_path / "junk.json"
    file.write_text(json.dumps({"format": 1, "sessions": sessions}))
    result = run("score", file)
    assert (result.returncode, result.stderr) == (1, "")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert len(lines) == len(sessions)
    assert all(line.get("error") or "totals" in line for line in lines)


@pytest.mark.parametrize("game", all_games())
def test_a_file_with_a_spoilt_frame_or_damaged_bytes_gets_a_clear_answer(game):
    random, sheet = Random(SEED), example(all_games()[game])
    entries = [entry.as_json() for entry in sheet.entries]
    session = {"game": game, "players": sheet.setup.names, "entries": entries}
    whole = json.dumps({"format": 1, "sessions": [session]}).encode()
    files = [json.dumps(junk).encode() for junk in spoilt({"format": 1, "sessions": []})]
    for at in random.sample(range(len(whole)), 40):
        files += [whole[:at], whole[:at] + random.randbytes(1) + whole[at + 1 :]]
    for content in files:
        result = CliRunner().invoke(main, ["score", "-"], input=content, catch_exceptions=False)
        assert result.stderr.count("\n") == (result.exit_code == 2), content

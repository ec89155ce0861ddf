"""A session's `variant` in files and filters."""

import json

import pytest

from tests.support.files import exported, file_of, importing, plain, upload


@pytest.mark.both_databases
def test_a_variant_is_matched_like_a_name_and_survives_an_export(tmp_path, database_url):
    data, flags = tmp_path / "data", ("--database-url", database_url or "")
    importing(data, file_of(plain(variant="Canasta"), plain()), *flags)
    importing(data, file_of(plain(id="later", variant=" CANASTA ")), *flags)
    variants = [session.get("variant") for session in exported(data, *flags)["sessions"]]
    assert variants == ["Canasta", None, "Canasta"]


@pytest.mark.parametrize(("variant", "cause"), [("x" * 41, "limit is 40"), (7, "must be text")])
def test_a_variant_that_is_no_name_is_refused(tmp_path, variant, cause):
    result = importing(tmp_path / "data", file_of(plain(variant=variant)))
    assert (result.exit_code, cause in result.output) == (1, True)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", {"a", "b", "c"}),
        ("game=plain", {"b"}),
        ("variant=canasta", {"a"}),
        ("game=plain&variant=Skat", {"c"}),
    ],
)
def test_a_game_without_a_variant_means_the_sessions_that_have_none(phone, query, found):
    sessions = plain(id="a", variant="Canasta"), plain(id="b"), plain(id="c", variant="Skat")
    upload(phone, file_of(*sessions))
    rows = phone.get(f"/export/rounds.csv?{query}").text.splitlines()[1:]
    assert {row.split(",")[0] for row in rows} == found


@pytest.mark.both_databases
def test_a_hidden_game_and_one_without_sessions_survive(tmp_path, database_url):
    data, flags = tmp_path / "data", ("--database-url", database_url or "")
    golf = {"game": "plain", "name": "Golf", "options": {"rounds": 9}, "hidden": True}
    listed = [golf, {"game": "gin", "name": "Thursday"}]
    importing(tmp_path / "first", file_of(plain(variant="GOLF"), variants=listed))
    first = exported(tmp_path / "first")
    importing(data, json.dumps(first).encode(), *flags)
    importing(data, file_of(variants=[golf | {"name": "golf", "hidden": False}]), *flags)
    assert exported(data, *flags) == first
    found = [(v["name"], v["hidden"], v["options"].get("rounds")) for v in first["variants"]]
    assert found == [("Golf", True, 9), ("Thursday", False, None)]


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ("Golf", "must be a list"),
        (False, "must be a list"),
        ([7], "Item 1 of “variants”: “game” must be"),
        ([{"game": "plain"}], "Enter a name"),
        ([{"game": "plain", "name": "Golf", "hidden": 1}], "true or false"),
        ([{"game": "plain", "name": "Golf", "options": {"holes": 9}}], "no house rule “holes”"),
    ],
)
def test_a_bad_list_of_own_games_is_refused(tmp_path, listed, cause):
    result = importing(tmp_path / "data", file_of(plain(), variants=listed))
    assert (result.exit_code, cause in result.output) == (1, True)

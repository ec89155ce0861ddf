"""A group's own games: saving one, its tile and set-up, and changing it."""

import pytest

from tests.support.files import file_of, plain, upload
from tests.support.history import listed, move_to_bin, player_page
from tests.support.phones import per_seat


def save_for_later(phone, game, name, **options):
    return phone.post(phone.get(f"/new/{game}").form(), {"do": "save", "variant": name, **options})


def tiles(phone):
    return {tile.text: tile["href"] for tile in phone.get("/").html.select("a.tile")}


def page_of(phone, name):
    return phone.get(phone.get("/games").html.find("strong", string=name).find_parent("a")["href"])


def change(phone, game, action, **values):
    return phone.post(page_of(phone, game).form(f"[data-action={action}]"), values)


def move(phone, session, **values):
    return phone.post(phone.get(f"{session}/details").form("[data-action=move]"), values)


def test_a_tile_opens_the_set_up_with_its_rules_and_last_players(phone):
    phone.start("plain", "Ana", "Ben", "Cy", variant="Canasta", target=5000)
    phone.start("plain", "Dora", "Emil", lowest_wins="y")
    phone.post(phone.get(player_page(phone, "Cy")).form("[data-action=hide]"))
    stored = phone.stored(phone.post(phone.get(tiles(phone)["Canasta"]).form()).location)
    assert (stored["variant"], stored["players"]) == ("Canasta", ["Ana", "Ben"])
    assert (stored["options"]["target"], stored["options"]["lowest_wins"]) == (5000, False)


def test_a_script_that_posts_no_options_gets_the_saved_rules(phone):
    save_for_later(phone, "plain", "Golf", lowest_wins="y")
    form = phone.get("/new/plain?variant=golf").form()
    values = dict.fromkeys(set(form.fields) - {"csrf_token", "key", "group", "today", "applied"})
    session = phone.post(form, {**values, "players": ["Ana", "Ben"]}).location
    assert phone.stored(session)["options"]["lowest_wins"] is True


def test_a_name_is_matched_like_a_players(phone):
    phone.start("plain", "Ana", "Ben", variant="Liar’s Dice")
    again = phone.start("plain", "Ana", "Ben", variant=" liar's  DICE\u200b")
    assert phone.stored(again)["variant"] == "Liar’s Dice"


@pytest.mark.parametrize("name", ["x" * 41, "\u3164", "a\0b"])
@pytest.mark.parametrize("do", [None, "save"])
def test_a_bad_name_is_refused_beside_its_field(phone, name, do):
    values = {"players": ["Ana", "Ben"], "variant": name, "do": do}
    answer = phone.post(phone.get("/new/plain").form(), values)
    assert (answer.status, len(answer.html.select("[open] #form-variant-error"))) == (422, 1)
    assert listed(phone.get("/history")) == listed(phone.get("/games")) == []


def test_saving_for_later_starts_nothing_and_overwrites_nothing(phone):
    for _ in range(2):
        assert save_for_later(phone, "pocha", "Wizard", deck=60).status == 303
    clash = save_for_later(phone, "pocha", "WIZARD", deck=52)
    assert clash.alerts == ["There is a game called Wizard already."]
    assert save_for_later(phone, "pocha", "Tiny", deck=20, min_cards=9).status == 422
    assert save_for_later(phone, "pocha", "").alerts == ["Enter a name."]
    assert (listed(phone.get("/history")), listed(phone.get("/games"))) == ([], ["Wizard"])
    assert phone.get(tiles(phone)["Wizard"]).form().fields["deck"] == "60"


def test_an_own_games_set_up_can_be_saved_under_another_name(phone):
    save_for_later(phone, "plain", "Golf", lowest_wins="y")
    phone.post(phone.get(tiles(phone)["Golf"]).form(), {"do": "save", "variant": "Minigolf"})
    assert phone.get(tiles(phone)["Minigolf"]).form().fields["lowest_wins"] == "y"


def test_what_the_group_plays_most_comes_first(phone):
    save_for_later(phone, "plain", "Canasta")
    for game, variant in (("skat", ""), ("skat", ""), ("pocha", "Wizard")):
        phone.start(game, "Ana", "Ben", "Cy", variant=variant)
    assert list(tiles(phone))[:4] == ["Skat", "Wizard", "Canasta", "Blitz"]


def test_as_last_time_is_kept_apart(phone):
    save_for_later(phone, "plain", "Canasta", target=5000)
    phone.start("plain", "Ana", "Ben", variant="Canasta", target=3000)
    assert not phone.get("/new/plain").html.select("[value=last]")
    form = phone.get(tiles(phone)["Canasta"]).form()
    assert form.fields["target"] == "5000"
    assert phone.stored(phone.post(form, {"preset": "last"}).location)["options"]["target"] == 3000


def test_the_name_stands_for_the_games_and_a_rematch_keeps_it(phone):
    session = phone.start("plain", "Ana", "Ben", variant="Tute <b>")
    phone.record(session, "round", per_seat("scores", [1, 2]))
    phone.record(session, "finish")
    for path in (session, f"{session}/result", f"{session}/sheet", "/history"):
        main = phone.get(path).html.select_one("main" if path == "/history" else "body").text
        assert "Tute <b>" in main
    assert "Plain sheet" not in phone.get(f"{session}/result").text
    assert "=tute-b-20" in phone.get(f"{session}/sheet.csv").headers["Content-Disposition"]
    rematch = phone.post(phone.get(session).form("[data-action=rematch]")).location
    assert phone.stored(rematch)["variant"] == "Tute <b>"


@pytest.mark.both_databases
def test_renaming_reaches_every_session_open_page_and_form(phone):
    session, binned = (phone.start("plain", "Ana", "Ben", variant="Canata") for _ in range(2))
    other_game = phone.start("gin", "Ana", "Ben", variant="Canata 2")
    move_to_bin(phone, binned)
    entry, setup = phone.get(session).entry_form("round"), phone.get(tiles(phone)["Canata"]).form()
    assert change(phone, "Canata", "rename", name="Canasta").status == 303
    assert "Canasta" in phone.get(f"{session}/live?v={entry.fields['revision']}").text
    assert phone.post(entry, per_seat("scores", [1, 2])).status == 303
    assert phone.stored(binned)["variant"] == "Canasta"
    assert phone.stored(phone.post(setup).location)["variant"] == "Canasta"
    assert phone.stored(other_game)["variant"] == "Canata 2"


def test_renaming_refuses_a_clash(phone):
    for name in ("Liar’s Dice", "golf"):
        save_for_later(phone, "plain", name)
    answer = change(phone, "golf", "rename", name="liar's dice")
    assert answer.alerts == ["There is a game called Liar’s Dice already."]
    assert change(phone, "golf", "rename", name="Golf").status == 303
    assert listed(phone.get("/games")) == ["Golf", "Liar’s Dice"]


def test_new_house_rules_are_for_new_sessions_only(phone):
    session = phone.start("plain", "Ana", "Ben", variant="Golf", lowest_wins="y")
    assert change(phone, "Golf", "house", rounds=201).status == 422
    assert change(phone, "Golf", "house", rounds=9, lowest_wins=None).status == 303
    fields = phone.get(tiles(phone)["Golf"]).form().fields
    assert (fields["rounds"], "lowest_wins" in fields) == ("9", False)
    assert phone.stored(session)["options"]["rounds"] == 0


def test_a_hidden_game_keeps_its_sessions(phone):
    phone.start("plain", "Ana", "Ben", variant="Golf")
    change(phone, "Golf", "hide")
    assert "Golf" not in tiles(phone)
    assert "Golf" not in phone.get("/history").html.select_one("select").text
    assert phone.get("/history?variant=Golf").form().fields["game"] == "plain/Golf"
    change(phone, "Golf", "hide")
    assert "Golf" in tiles(phone)


def test_a_session_moves_in_and_out(phone):
    save_for_later(phone, "gin", "Thursday")
    session = phone.start("plain", "Ana", "Ben", target=77)
    revision = phone.get(session).entry_form("round").fields["revision"]
    assert move(phone, session, own=1).status == 422  # that one is another game's
    assert move(phone, session, variant="Golf").status == 303
    assert "Golf" in phone.get(f"{session}/live?v={revision}").text
    assert phone.get(tiles(phone)["Golf"]).form().fields["target"] == "77"
    move(phone, session, own="")
    assert "variant" not in phone.stored(session)
    move(phone, session, own=2)
    assert phone.stored(session)["variant"] == "Golf"


def test_the_filters_one_dropdown_offers_own_games(phone):
    phone.start("plain", "Ana", "Ben", variant="5/10")
    phone.start("plain", "Ana", "Ben")
    page = phone.get("/history?game=plain/5/10")
    assert (listed(page), page.form().fields["game"]) == (["5/10"], "plain/5/10")
    assert listed(phone.get("/history?game=plain")) == ["Plain sheet"]
    assert phone.get("/history?variant=Bridge").alerts == [
        "There is no such game. Choose one from the list."
    ]


@pytest.mark.parametrize("junk", ["%00", "9" * 30, "-1", "%F0%9F%83%8F", "/", "x" * 500])
def test_junk_in_an_address_is_no_error(phone, junk):
    save_for_later(phone, "plain", "Golf")
    queries = [f"?{name}={junk}" for name in ("variant", "own", "saved", "game")]
    paths = [
        page + query for page in ("/new/plain", "/past/plain", "/history") for query in queries
    ]
    for path in (*paths, f"/games/{junk}", f"/past/{junk}"):
        assert phone.get(path).status < 500, path


def test_more_sessions_and_games_take_no_more_queries(phone, queries_of):
    phone.start("plain", "Ana", "Ben", variant="Golf")
    paths = "/", "/games", "/games/1", "/new/plain?own=1", "/past", "/past/plain?variant=Golf"
    few = [len(queries_of(phone.get, path)) for path in paths]
    upload(phone, file_of(*(plain(variant=name) for name in ("Golf", "Tute", "Mus") * 3)))
    assert [len(queries_of(phone.get, path)) for path in paths] == few


def test_a_tile_with_another_tiles_name_says_which_game_it_is(phone):
    phone.start("plain", "Ana", "Ben", variant="Cego")
    phone.start("plain", "Ana", "Ben", variant="Canasta")
    assert {"Cego", "Cego Plain sheet", "Canasta"} <= tiles(phone).keys()


def test_an_old_tile_leads_to_the_renamed_game_with_its_rules(phone):
    save_for_later(phone, "plain", "Golf", lowest_wins="y")
    tile = tiles(phone)["Golf"]
    change(phone, "Golf", "rename", name="Nine holes")
    change(phone, "Nine holes", "rename", name="Polo")
    stored = phone.stored(phone.post(phone.get(tile).form(), {"players": ["Ana", "Ben"]}).location)
    assert (stored["variant"], stored["options"]["lowest_wins"]) == ("Polo", True)
    assert listed(phone.get("/games")) == ["Polo"]
    evening = phone.get("/evening?game=plain&variant=Golf").location.replace("Polo", "Golf")
    for path in (
        *(f"/{page}?variant=Golf" for page in ("past/plain", "history", "stats")),
        evening,
    ):
        page = phone.get(path)
        assert (page.status, "Polo" in page.text) == (200, True), path
    save_for_later(phone, "plain", "Golf")
    assert phone.get(tile).html.h1.text == "Golf"


def test_an_old_tile_or_form_of_a_merged_game_says_so_and_makes_no_game(phone):
    save_for_later(phone, "plain", "Tarock")
    tile = tiles(phone)["Tarock"]
    left_open = phone.get(tile).form()
    change(phone, "Tarock", "merge", into="cego")
    page, refused = phone.get(tile), phone.post(left_open, {"players": ["Ana", "Ben"]})
    assert refused.status == 422
    assert "no longer there" in page.alerts[0]
    assert page.alerts == refused.alerts
    assert phone.post(refused.form()).status == 303
    assert listed(phone.get("/games")) == []

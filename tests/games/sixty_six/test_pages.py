import pytest

THREE = {"winner": 0, "loser_had": "no_trick"}


@pytest.fixture
def session(phone):
    return phone.start("sixty-six", "Ana", "Ben")


def texts(page, selector):
    return [" ".join(found.get_text(" ").split()) for found in page.html.select(selector)]


def win_a_game(phone, session):
    for _ in range(3):
        phone.record(session, "hand", THREE)


@pytest.mark.parametrize(
    ("kind", "typed", "field", "cause", "kept"),
    [
        ("hand", {"loser_had": "under_33"}, "winner", "Who won the hand?", "loser_had"),
        ("hand", {"winner": "1"}, "loser_had", "What did the other have?", "winner"),
        ("hand", {"winner": "2", "loser_had": "no_trick"}, "winner", "seat 2", "loser_had"),
        ("hand", {"winner": "0", "loser_had": "66"}, "loser_had", "not a value", "winner"),
        ("forfeit", {"no_trick": "y"}, "loser", "Who closed and failed", "no_trick"),
        ("forfeit", {"loser": "-1", "no_trick": "y"}, "loser", "Nobody sits", "no_trick"),
    ],
)
def test_a_refusal_stands_beside_its_field(phone, session, kind, typed, field, cause, kept):
    answer = phone.post(phone.get(session).entry_form(kind), typed)
    assert answer.status == 422
    assert cause in texts(answer, f"fieldset:has([name={field}]) [role=alert]")[0]
    assert answer.entry_form(kind).fields[kept] == typed[kept]
    assert phone.entry_count(session) == 0


@pytest.mark.parametrize("page", ["", "/board", "/result"])
def test_the_tiles_count_down_beside_the_games_won(phone, session, page):
    win_a_game(phone, session)
    phone.record(session, "forfeit", {"loser": 0})
    assert texts(phone.get(session + page), ".two-figures") == [
        "7 to go 2 games",
        "5 to go 0 games",
    ]


def test_a_screen_reader_hears_the_countdown(phone, session):
    phone.record(session, "hand", THREE)
    spoken = phone.get(session).html.select_one("#standings")["data-spoken"]
    assert spoken == "Game points still needed: Ana 4, Ben 7, Games won: Ana 0, Ben 0"


def test_the_sheet_has_each_hands_game_points_and_a_line_for_the_game(phone, session):
    win_a_game(phone, session)
    assert texts(phone.get(session), "#sheet tbody tr:first-child") == [
        "· +2 2 Games won 0 0 Games won",
        "3 +3 needs 0 0 needs 7",
        "2 +3 needs 1 0 needs 7",
        "1 +3 needs 4 0 needs 7",
    ]


def test_the_csv_adds_up_to_games_won_and_gives_the_game_points_beside_them(phone, session):
    win_a_game(phone, session)
    assert phone.get(f"{session}/sheet.csv").text.splitlines()[-3:] == [
        "3,0,0,Ana won against no trick | Ana gets 3 game points.,3,0",
        ",2,0,Ana wins game 1: 2 Bummerls for Ben | Game points: 9 to 0 | "
        "Schneider: the game counts as two.,,",
        "total,2,0,,,",
    ]


def test_a_correction_that_changes_only_game_points_shows_them(phone, session):
    phone.record(session, "hand", THREE)
    form = phone.get(f"{session}/entries/0").form(".panel[open] form")
    review = phone.post(form, {"loser_had": "under_33"})
    assert texts(review, ".review tbody tr")[0] == "1 +3 +2 0"


def test_the_result_says_why_equal_games_have_a_winner(phone, session):
    phone.record(session, "hand", THREE)
    phone.record(session, "finish")
    result = phone.get(f"{session}/result")
    assert "0 games won and 3 game points" in texts(result, ".standings li")[0]
    assert texts(result, ".winners") == ["Ana wins!"]
    shared = texts(result, "#result-text")[0]
    assert "1. Ana: 0 (3 game points) 2. Ben: 0 (0 game points) The totals are games won" in shared


def test_the_text_has_no_game_points_between_two_games(phone, session):
    win_a_game(phone, session)
    assert "1. Ana: 2 2. Ben: 0 The" in texts(phone.get(f"{session}/result"), "#result-text")[0]


def test_editing_an_entry_without_fields_says_what_it_was(phone, session):
    phone.record(session, "hand", THREE)
    phone.record(session, "drawn")
    phone.record(session, "finish")
    assert [texts(phone.get(f"{session}/entries/{at}"), "#forms h2")[0] for at in range(3)] == [
        "Edit round 1",
        "Edit round 2: Draw (Sixty-Six only)",
        "Edit an entry: End of the session",
    ]


def test_a_won_match_goes_on_with_a_higher_target(phone):
    session = phone.start("sixty-six", "Ana", "Ben", match=2)
    win_a_game(phone, session)
    link = phone.get(session).html.select_one("[data-action=play-on]")["href"]
    path, anchor = link.split("#")
    page = phone.get(path)
    assert page.html.find(id=anchor)["name"] == "match"
    assert phone.confirm(page.form(".panel[open] form"), {"match": 3}).status == 303
    phone.record(session, "hand", THREE)
    assert phone.get(session).totals == ["2", "0"]


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        ("default", (True, 0, "alternate")),
        ("tournament", (False, 2, "alternate")),
        ("sixty-six", (False, 0, "winner")),
    ],
)
def test_each_preset_sets_its_rules(phone, preset, rules):
    options = phone.stored(phone.start("sixty-six", "Ana", "Ben", preset=preset))["options"]
    assert (options["shutout_double"], options["match"], options["next_dealer"]) == rules


@pytest.mark.parametrize(
    ("preset", "title"),
    [("tournament", "Ana wins game 1: 1 Bummerl for Ben"), ("sixty-six", "Ana wins game 1")],
)
def test_only_in_schnapsen_does_the_loser_get_a_bummerl(phone, preset, title):
    session = phone.start("sixty-six", "Ana", "Ben", preset=preset)
    win_a_game(phone, session)
    assert f",{title} |" in phone.get(f"{session}/sheet.csv").text


@pytest.mark.parametrize(("preset", "warned"), [("default", True), ("sixty-six", False)])
def test_a_draw_is_offered_as_a_rule_of_sixty_six_alone(phone, preset, warned):
    page = phone.get(phone.start("sixty-six", "Ana", "Ben", preset=preset))
    (panel,) = texts(page, ".panel:has([data-entry=drawn])")
    assert panel.startswith("Draw (Sixty-Six only)")
    assert ("Schnapsen has no draw" in panel) == warned
    only_in_menu = ".panel[hidden] [data-entry=drawn], #menu [href$='record/drawn']"
    assert len(page.html.select(only_in_menu)) == (2 if warned else 0)

from scorekeeper.web.views import home


def test_a_form_without_its_token_is_forbidden(phone):
    answer = phone.post(phone.get("/new/blitz").form(), {"players": ["A", "B"], "csrf_token": None})
    assert (answer.status, "Nothing was saved" in answer.text) == (403, True)


def test_an_unknown_game_is_not_found(phone):
    answer = phone.get("/new/chess")
    assert (answer.status, answer.html.h1.get_text()) == (404, "Nothing here for you")


def test_a_form_over_the_limit_names_it(phone):
    answer = phone.post(phone.get("/new/blitz").form(), {"title": "x" * 66_000})
    assert (answer.status, "64 kB" in answer.text) == (413, True)


def test_a_crash_gets_a_friendly_page(phone, monkeypatch):
    monkeypatch.setattr(home, "all_games", lambda: 1 / 0)
    answer = phone.get("/")
    assert (answer.status, answer.html.h1.get_text()) == (500, "Something went wrong")


def test_a_doubled_slash_in_a_forms_address_leads_home(phone):
    assert [phone.get(path).location for path in ("/group//name", "/s/abc//undo")] == ["/", "/"]


def test_pages_allow_no_inline_or_foreign_code(phone):
    policy = phone.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    assert "unsafe" not in policy


def test_coming_back_to_a_forms_address_leads_to_the_session(phone):
    session = phone.start("blitz", "Ana", "Ben")
    assert phone.get(f"{session}/undo").location == session
    assert phone.get("/s/a%0ab/undo").location == "/s/a%0Ab"

from gettext import NullTranslations

import pytest
from flask import render_template_string

from scorekeeper.engine.text import Language


@pytest.mark.parametrize(
    ("asked", "code"),
    [("de-AT, en;q=0.8", "de"), ("fr, it;q=0.5, en;q=0.4", "it"), ("es;q=0, *", "en"), ("", "en")],
)
def test_the_language_follows_the_browser(new_phone, asked, code):
    assert new_phone().get("/rules", Accept_Language=asked).html.html["lang"] == code


def test_the_switch_outlasts_the_page_and_beats_the_browser(phone):
    phone.get("/rules" + phone.get("/rules").html.select_one(".foot [lang=es]")["href"])
    assert phone.get("/", Accept_Language="de").html.html["lang"] == "es"


def test_two_phones_read_one_sheet_in_their_own_languages(phone):
    session = phone.start("blitz", "Ana", "Ben", "Cy")
    phone.record(session, "blitz", {"seats": [0, 1]})
    titles = {
        code: phone.get(session, Accept_Language=code).html.select_one(".caption p").text
        for code in ("en", "de", "es", "it")
    }
    for code, joined in {"en": "and", "de": "und", "es": "y", "it": "e"}.items():
        assert f"Ana {joined} Ben" in titles[code]


def test_numbers_and_the_first_csv_link_follow_the_locale(phone):
    session = phone.start("coech", "Ana", "Ben", "Cy", "Dora")
    phone.record(session, "round", {"team": 0, "points": "11.5"})
    for code, total, query in (("en", "11.5", ""), ("de", "11,5", "?sep=semicolon")):
        page = phone.get(session, Accept_Language=code).html
        assert page.select_one("[data-total]").text == total
        assert page.select_one("#menu [download]")["href"] == f"{session}/sheet.csv{query}"


def test_a_csv_keeps_its_headers_and_translates_its_working(phone):
    session = phone.start("blitz", "Ana", "Ben")
    phone.record(session, "showdown", {"lowest": [1]})
    english, german = (
        phone.get(f"{session}/rounds.csv", Accept_Language=code).text.splitlines()
        for code in ("en", "de")
    )
    assert english[0] == german[0]
    assert english[1].split(",")[:7] == german[1].split(",")[:7]
    assert english[1] != german[1]


@pytest.mark.parametrize(
    ("last", "listed"),
    [("Inés", "Ana e Inés"), ("Hilario", "Ana e Hilario"), ("Hiago", "Ana y Hiago")],
)
def test_spanish_joins_names_by_their_sound(last, listed):
    assert Language("es", NullTranslations()).say(("Ana", last)) == listed


def test_a_count_in_a_template_is_written_as_the_locale_does(app):
    with app.test_request_context(headers={"Accept-Language": "de"}):
        app.preprocess_request()
        counted = render_template_string('{{ ngettext("%(num)s x", "%(num)s xs", 1105) }}')
    assert counted == "1.105 xs"

import logging
from urllib.parse import urlencode

import pytest

from scorekeeper.web.errors import hide_keys

FORM = "[data-action=open-link]"


def paste(phone, text):
    return phone.get(f"{phone.get('/').form(FORM).action}?{urlencode({'link': text})}")


@pytest.mark.parametrize(
    "text",
    [
        "http://192.168.1.20:8000/join/{key}",
        " {key}\n",
        "Come and play: https://club.test/cards/join/{key}.",
        "//elsewhere.test/join/{key}/../../x?next=//elsewhere.test",
    ],
)
def test_a_pasted_link_leads_to_this_servers_link(new_phone, group_link, text):
    phone = new_phone()
    answer = paste(phone, text.format(key=group_link.removeprefix("/join/")))
    assert (answer.status, answer.location) == (303, group_link)
    assert answer.headers["Referrer-Policy"] == "no-referrer"
    assert phone.opening(answer.location).get("/").status == 200


@pytest.mark.parametrize(
    "text",
    ["", "hello", "http://club.test/s/" + "a" * 24, "/join/short", "/join/" + "a" * 65, '"><b>'],
)
def test_what_is_no_link_is_refused_beside_the_field_and_kept(new_phone, text):
    answer = paste(new_phone(), text)
    assert (answer.status, answer.form(FORM).fields["link"]) == (422, text)
    assert "Paste the whole link" in answer.html.select_one("#link + #link-error").text


def test_a_link_that_does_not_work_says_so_beside_the_field(new_phone):
    phone = new_phone()
    answer = phone.get(paste(phone, "a" * 22).location)
    assert answer.status == 404
    assert "doesn’t work here" in answer.html.select_one("#link + #link-error").text


def test_a_phone_that_is_in_can_paste_another_link(phone):
    page = phone.get(phone.get("/").html.select_one("a:-soup-contains('Open a link')")["href"])
    assert (page.status, page.alerts, page.form(FORM).fields["link"]) == (200, [], "")


def test_a_pasted_link_is_hidden_in_the_log():
    record = logging.makeLogRecord({"msg": "Crashed at /join/?link=http%3A%2F%2Fx%2Fjoin%2Fabc"})
    hide_keys(record)
    assert record.getMessage() == "Crashed at /join/<key>"

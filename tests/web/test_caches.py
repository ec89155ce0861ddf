"""A page made with the caches of replays and of lines is the page made without them."""

import re
from random import Random

import pytest

from scorekeeper.games import all_games
from scorekeeper.sessions import load
from scorekeeper.web.session_page.sheet_lines import render_line
from tests.support.entering import enter
from tests.support.history import edit_details
from tests.support.random_play import random_sheet

_NEW_EACH_TIME = re.compile(r'name="(key|csrf_token)" value="[^"]+"|<details [^>]+>')


def pages(phones, session, *, cached=True):
    found = []
    for phone in phones:
        for page, language in (("", "en"), ("", "de"), ("/sheet", "en")):
            if not cached:
                load.clear_cache()
                render_line.cache_clear()
            text = phone.get(session + page, Accept_Language=language).text
            found.append(_NEW_EACH_TIME.sub("", text))
    return found


@pytest.mark.parametrize("key", ["pocha", "coech", "plain"])
@pytest.mark.slow
def test_cached_and_fresh_pages_are_the_same(key, phone, new_phone):
    session = enter(phone, random_sheet(all_games()[key], Random(3), entries=6))
    phones = phone, new_phone().opening(phone.link(session, "watch"))
    changes = (
        lambda: phone.post(phone.get(f"{session}/players").form(), {"name": "Zoe"}),
        lambda: phone.undo(session),
        lambda: phone.post(phone.get(f"{session}/entries/0").form("[action$=remove]")),
        lambda: edit_details(phone, session, title="Final"),
    )
    for change in changes:
        before = pages(phones, session)
        change()
        phone.get(session)  # it shows the message of what was done, once
        assert before != pages(phones, session) == pages(phones, session, cached=False)

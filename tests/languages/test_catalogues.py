import re
from pathlib import Path

import pytest
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po

from scorekeeper.web.language import CATALOGUES, offered

ROOT = Path(__file__).parents[2]


def messages(file):
    with file.open("rb") as source:
        return {(message.context, message.id): message for message in read_po(source) if message.id}


@pytest.fixture(scope="module")
def in_the_source(tmp_path_factory):
    template = tmp_path_factory.mktemp("messages") / "messages.pot"
    arguments = ["-q", "extract", "-F", ROOT / "pyproject.toml", "-o", template, ROOT]
    CommandLineInterface().run(["pybabel", *map(str, arguments)])
    return messages(template)


@pytest.fixture(params=[code for code in offered() if code != "en"])
def catalogue(request):
    return messages(CATALOGUES / f"{request.param}.po")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    """Every use of a percent sign, so that a mistyped placeholder counts too."""
    return set(re.findall(r"%(?:\(\w+\))?.?", text))


def test_the_languages_of_the_games_are_offered():
    assert {"en", "de", "es", "it"} <= set(offered())


def test_no_message_is_missing_or_stale(catalogue, in_the_source):
    assert in_the_source.keys() - catalogue.keys() == set(), "run: make messages"
    assert catalogue.keys() - in_the_source.keys() == set(), "run: make messages"


def test_no_message_is_untranslated_or_fuzzy(catalogue):
    assert [m.id for m in catalogue.values() if m.fuzzy or not all(forms(m.string))] == []


def test_a_translation_has_the_placeholders_of_its_message(catalogue):
    wrong = [
        message.id
        for message in catalogue.values()
        for translation in forms(message.string)
        if placeholders(translation) != placeholders(forms(message.id)[-1])
    ]
    assert wrong == []


def test_no_message_holds_markup(catalogue):
    """A template trusts its messages, and escapes only the values put into them."""
    texts = [text for message in catalogue.values() for text in forms(message.string)]
    assert [text for text in texts if re.search(r'[<>&"]', text)] == []

"""The banker sits in the dealer's seat, but no page says that they deal."""

import re

import pytest

DEALS = {
    "en": r"\bdeal\w*",
    "de": r"\bGeber\w*|\b(?:Ana|Ben|Cy|Wer) gibt\b|^gibt$|\bgegeben\?",
    "es": r"(?<!se la )\b(?:da|dar|dado|dando|dio)\b|\brepart\w*",
    "it": r"\bmazzier\w*|^mazzo$|\b(?:dà|dato) le carte",
}
ROUND = {"bank": 10, "stakes-0": 4, "results-0": "won", "results-2": "out"}


def crawl(phone, session):
    """Every page of the session that its links lead to."""
    pages, paths = [], [session]
    for path in paths:
        pages.append(phone.get(path))
        links = {link.attributes["href"] for link in pages[-1].tree.css(f'a[href^="{session}/"]')}
        paths += sorted(link for link in links - set(paths) if ".json" not in link)
    return pages


def words(page):
    """The texts, one to a line, with those that only a screen reader says."""
    labels = [element.attributes["aria-label"] for element in page.tree.css("[aria-label]")]
    return "\n".join([page.tree.text(separator="\n", strip=True), *labels])


@pytest.mark.parametrize("language", DEALS)
@pytest.mark.slow
def test_the_banker_is_never_said_to_deal(phone, language):
    phone.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
    setup = phone.get("/new/seventeen-four")
    pages = [setup, phone.post(setup.form(), {"players": ["Ana", "Ben"], "dealer": 5})]
    session = phone.start("seventeen-four", "Ana", "Ben", "Cy")
    pages.append(phone.get(f"{session}/seats"))

    change = phone.get(f"{session}/record/dealer").entry_form("dealer")
    pages += [phone.post(change), phone.post(change, {"seat": 2, "do": "check"})]
    phone.record(session, "dealer", {"seat": 1})
    pages += [phone.get(session), phone.post(change, {"seat": 2})]
    assert pages[-1].status == 409
    phone.undo(session)
    pages.append(phone.get(session))

    phone.record(session, "dealer", {"seat": 1})
    phone.record(session, "round", ROUND)
    phone.record(session, "dealer", {"seat": 0})
    phone.confirm(phone.get(f"{session}/entries/2").form(".panel[open] form"), {"seat": 2})
    pages += crawl(phone, session)

    assert len(pages) > 20
    assert setup.html.html["lang"] == language
    text = "\n".join(map(words, pages))
    assert re.findall(f".*(?:{DEALS[language]}).*", text, re.I | re.M) == []


@pytest.mark.parametrize("language", DEALS)
def test_the_search_finds_a_dealer_where_there_is_one(phone, language):
    page = phone.get(phone.start("plain", "Ana", "Ben"), Accept_Language=language)
    assert len(re.findall(DEALS[language], words(page), re.I | re.M)) >= 3

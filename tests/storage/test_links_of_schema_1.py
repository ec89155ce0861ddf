"""Schema 1 replaced a rematch's link alone, and left a superseded rematch out of its chain."""

import pytest

from scorekeeper.storage import access
from tests.support.phones import ClientPhone
from tests.support.releases import install, known

KNOWN = known("schema-1-links")
OTHER = {"score": "watch", "watch": "score"}

pytestmark = [pytest.mark.both_databases, pytest.mark.slow]


@pytest.fixture
def app(new_app, settings):
    install("schema-1-links", settings)
    return new_app(settings)


@pytest.fixture
def member(app):
    return ClientPhone(app).opening(KNOWN["group"])


def admitted(database, phone_id, sessions):
    visitor = access.Visitor(phone_id)
    with database.reading() as db:
        return [bool(access.session_for(db, visitor, s.removeprefix("/s/"))) for s in sessions]


@pytest.mark.parametrize("kind", OTHER)
def test_no_earlier_link_leads_to_a_rematch_whose_link_was_replaced(
    new_phone, database, member, kind
):
    """Of four sessions in a chain, the third had its link of this kind replaced."""
    chain, links, phones = (KNOWN[kind][key] for key in ("chain", "links", "phones"))
    for dead in (KNOWN[kind]["replaced"], links[0][kind], links[1][kind]):
        assert new_phone().get(dead).status == 404
    assert admitted(database, phones[f"{kind} from the start"], chain) == [False] * 4

    assert admitted(database, phones["by the new link"], chain) == [False, False, True, True]
    assert admitted(database, phones[f"{OTHER[kind]} from the start"], chain) == [True] * 4
    for alive in (links[2][kind], links[0][OTHER[kind]], member.link(chain[0], kind)):
        assert new_phone().opening(alive).get(chain[3]).status == 200


def test_a_superseded_rematch_is_in_its_series_and_its_chain(database, member):
    chain, superseded, guest = (KNOWN["superseded"][key] for key in ("chain", "session", "phone"))
    assert "3 sessions" in member.get(f"{superseded}/result").html.select_one("#series").text
    assert admitted(database, guest, [*chain, superseded]) == [True] * 4
    member.post(member.get(f"{chain[0]}/share").form("[action$=score]"))
    assert admitted(database, guest, [*chain, superseded]) == [False] * 4

"""What a release stored under schema 2 opens, whole. See fixtures/README.md."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.files import command
from tests.support.phones import ClientPhone

FIXTURE = Path(__file__).parents[1] / "fixtures/schema-2"
KNOWN = json.loads((FIXTURE / "known.json").read_bytes())


@pytest.fixture
def phone(new_app, settings):
    """It opens no link: it has only the cookie that it was given then."""
    settings.data_dir.mkdir()
    shutil.copy(FIXTURE / "scorekeeper.db", settings.data_dir)
    (settings.data_dir / "secret").write_text(KNOWN["secret"])
    phone = ClientPhone(new_app(settings))
    phone.client.set_cookie(*KNOWN["cookie"])
    return phone


def test_every_session_has_its_totals_and_verifies(phone, settings):
    found = {path: phone.get(f"{path}/sheet.csv").text.splitlines()[-1] for path in KNOWN["totals"]}
    assert found == KNOWN["totals"]
    assert command(settings.data_dir, "verify").exit_code == 0


def test_a_counter_reopens_with_its_taps(phone):
    assert phone.get(f"{KNOWN['counted']}/entries/0").form().fields["high_cards-5"] == "4"


def test_corrections_of_the_dealer_can_be_undone(phone):
    session, totals = KNOWN["dealers"], []
    for _ in range(3):
        totals.append(phone.get(session).totals)
        phone.undo(session)
    assert totals == [["−10", "0", "−20"], ["−10", "−10", "−10"], ["−10", "0", "−10"]]

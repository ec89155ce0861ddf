import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.storage import groups
from tests.support.phones import per_seat


@pytest.fixture
def verify(settings):
    def run():
        result = CliRunner().invoke(main, ["verify", "--data-dir", str(settings.data_dir)])
        return result.exit_code, result.output.splitlines()

    return run


@pytest.fixture
def finished(phone):
    session = phone.start("pocha", "Ana", "Ben", "Cy")
    phone.record(session, "bids", {**per_seat("bids", [0, 1, 1]), "trump": "cups"})
    phone.record(session, "tricks", per_seat("tricks", [0, 1, 0]))
    phone.record(session, "finish")
    return session


def tamper(database, statement):
    with database.writing() as db:
        assert db.connection().exec_driver_sql(statement).rowcount


def test_sound_sessions_pass(phone, finished, verify):
    late = phone.start("plain", "Ana", "Ben")
    phone.record(late, "round", per_seat("scores", [1, 2]))
    phone.record(late, "join", {"name": "cy"})
    assert verify() == (0, ["2 sessions checked, 0 off."])


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("UPDATE session SET finished = 0", "finished stored as False, replayed as True"),
        ("UPDATE session SET rounds = 7, binned = 1", "rounds stored as 7, replayed as 1"),
        ("UPDATE session SET latest_options = '{}'", "house rules stored as {}"),
        ("UPDATE seat SET seat = 5 WHERE seat = 2", "seats stored as [0, 1, 5]"),
        (
            "INSERT INTO seat SELECT id, 3, 1, 1, 0, 4, 0, 0, 0, 0, NULL, 0, 0, 0, NULL, 0 "
            "FROM session",
            "players stored as",
        ),
        ("UPDATE seat SET total = 21 WHERE seat = 0", "totals stored as [21.0, 30.0, -10.0]"),
        ("UPDATE seat SET rank = 1", "ranks stored as [1, 1, 1], replayed as [2, 1, 3]"),
        ("UPDATE feat SET counts = counts || '9'", "feats stored as"),
        ("DELETE FROM feat", "feats stored as []"),
        ("DELETE FROM edit WHERE data LIKE '%finish%'", "finished stored as True"),
        ("UPDATE edit SET data = '{'", "can't be read"),
        ("UPDATE edit SET action = 'undo'", "can't be read"),
        ("UPDATE session SET game = 'chess'", "can't be read"),
        ("UPDATE session SET date = 'soon'", "can't be read"),
    ],
)
@pytest.mark.slow
def test_each_wrong_copy_or_damaged_row_gets_a_line(database, finished, verify, statement, said):
    tamper(database, statement)
    status, (line, count) = verify()
    assert (status, count) == (1, "1 session checked, 1 off.")
    assert line.startswith(finished)
    assert said in line


def test_it_goes_on_past_an_unreadable_session_and_into_other_groups(
    database, finished, new_phone, verify
):
    with database.writing() as db:
        key = groups.add(db, "Club").key
    other = new_phone().opening(f"/join/{key}").start("plain", "Di", "Ed")
    tamper(database, "UPDATE session SET options = '[' WHERE game = 'pocha'")
    tamper(database, "UPDATE session SET rounds = 3 WHERE game = 'plain'")
    status, lines = verify()
    assert (status, [line.split()[0] for line in lines]) == (1, [finished, other, "2"])


def test_entries_that_wait_to_be_mended_are_not_off(phone, verify):
    session = phone.start("blitz", "Ana", "Ben", "Cy", lives=1)
    for seat in (0, 1, 1):
        phone.record(session, "showdown", {"lowest": [seat]})
    phone.record(session, "finish")
    page = phone.get(f"{session}/entries/0")
    correction = page.form('form[action$="correct/showdown"]')
    assert phone.confirm(correction, {"lowest": [1]}).status == 303
    assert phone.stored(session)["uncounted"]
    assert verify() == (0, ["1 session checked, 0 off."])


def test_a_folder_without_a_database_does_not_pass(settings, verify):
    status, (line,) = verify()
    assert (status, "There is no database" in line, settings.data_dir.exists()) == (1, True, False)

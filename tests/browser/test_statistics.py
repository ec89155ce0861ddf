from benchmarks import club
from scorekeeper.settings import Settings
from scorekeeper.storage.startup import open_database
from tests.support.flaws import LONG_NAMES, flaws, flaws_at
from tests.support.phones import per_seat
from tests.support.players import SMALL_PHONE


def test_statistics_fit_a_small_phone(server, new_player):
    database = open_database(Settings(data_dir=server.data_dir))
    club.fill(database, 16)
    database.close()
    member = server.member()
    session = member.start("pocha", *LONG_NAMES[:3])
    member.record(session, "bids", {"trump": "cups", **per_seat("bids", [0, 0, 0])})
    member.record(session, "tricks", per_seat("tricks", [1, 0, 0]))
    member.record(session, "finish")
    player = new_player(viewport=SMALL_PHONE)
    assert flaws_at(player, "/stats?game=pocha", "/stats") == []
    player.page.get_by_role("link", name="Ana", exact=True).click()
    player.sees("Head to head")
    assert flaws(player) == []

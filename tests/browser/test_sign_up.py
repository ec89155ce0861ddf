from pathlib import Path

from tests.support.flaws import flaws, layout_flaws
from tests.support.players import SMALL_PHONE

NAME = "Donnerstagsdoppelkopfrundenvereinigung 1"


def test_a_stranger_starts_a_group_keeps_its_link_and_deletes_it(new_player, new_server, tmp_path):
    with new_server(tmp_path, "--open-sign-up") as server:
        player = new_player("/", server=server, viewport=SMALL_PHONE)
        page = player.page
        assert flaws(player) == []
        player.type_in(page.get_by_label("A name for your group"), NAME)
        player.tap(page.get_by_role("button", name="Start a group"))
        player.sees("The link is the only key.")
        assert (player.actions, flaws(player)) == (3, [])
        with page.expect_download() as saved:
            player.tap(page.get_by_role("link", name="Save it as a file"))
        link = Path(saved.value.path()).read_text().split()[-1].removeprefix(player.origin)
        session = server.stranger().opening(link).start("blitz", "Ana", "Ben")
        watcher = new_player(link, server=server)
        watcher.open(session)

        player.tap(page.get_by_role("link", name="Delete the group"))
        player.sees("Take your scores along first")
        assert flaws(player) == []
        player.type_in(page.get_by_label("To confirm"), NAME)
        player.tap(page.get_by_role("button", name="Delete the group for good"))
        player.sees("is deleted")
        assert layout_flaws(player) == []
        watcher.sees("No access")

"""The pocket edition has another Python and fewer modules, and must do all that a server does."""

import json
import re
from html import unescape
from pathlib import Path

from openpyxl import Workbook

from scorekeeper.games import all_games
from scorekeeper.web.language import offered
from tests.support.files import file_of, upload
from tests.support.spreadsheets import SAMPLES

CASES = [
    {**case, "id": f"{file.parent.name}-{number}", "date": "2026-03-06", "note": ""}
    for file in sorted(Path(__file__).parents[1].glob("games/*/cases.json"))
    for number, case in enumerate(json.loads(file.read_bytes())["sessions"])
]
_IMPORT_EACH = """async (files) => {
  const form = document.querySelector("form:has([type=file])"), pages = [];
  for (const file of files) {
    const body = new FormData(form);
    body.set("file", new File([file], "sessions.json"));
    pages.push(await (await fetch(form.action, { method: "POST", body })).text());
  }
  return pages;
}"""


def alert_of(page):
    found = re.search(r'role="alert"[^>]*>([^<]+)', page)
    return found and unescape(found[1])


def test_the_worked_cases_give_the_same_results_and_every_page_opens(installed, phone, tmp_path):
    # A refused session ends its import, so each needs a file of its own. A quarter are tried.
    files = [file_of(case) for case in CASES if "entry" in case["expect"]][::4]
    files.append(file_of(*(case for case in CASES if "entry" not in case["expect"])))
    installed.open_app("/data")
    pages = installed.page.evaluate(_IMPORT_EACH, [file.decode() for file in files])
    on_a_server = [alert_of(upload(phone, file).text) for file in files]
    assert list(map(alert_of, pages)) == on_a_server
    assert [bool(alert) for alert in on_a_server] == [True] * (len(files) - 1) + [False]
    for path in ("/export/rounds.csv", "/export/results.csv", "/stats/league.csv"):
        assert installed.fetch(path) == (200, phone.get(path).text.removeprefix("\ufeff"))

    paths = ["/", "/history", "/history/bin", "/stats", "/players", "/games", "/past", "/rules"]
    paths += ["/new/plain?variant=Canasta", "/rules/plain?preset=Chinchón", "/stats/kitty.csv"]
    paths += [f"/{page}/{key}" for page in ("new", "rules") for key in all_games()]
    paths += [f"/{page}?game={key}" for page in ("stats", "evening") for key in all_games()]
    for key in all_games():
        session = re.search(r"/s/\w+", installed.fetch(f"/history?game={key}")[1])[0]
        paths += [session, f"{session}/result", f"{session}/details"]
    installed.open("/tournaments/new/skat")
    installed.page.get_by_label("Entrants").fill("Ana\nBen\nCy")
    for button in ("Start", "Draw series 1"):
        installed.tap(installed.page.get_by_role("button", name=button))
    installed.sees("0 of 36 rounds")
    tournament = re.search(r"/t/\w+", installed.page.url)[0]
    paths += [f"{tournament}/{page}" for page in ("ranking", "ranking.csv", "cards", "entrants")]
    installed.open("/data")
    assert [path for path in paths if installed.fetch(path)[0] != 200] == []
    for code in reversed(offered()):
        path = f"/stats?lang={code}"
        heading = phone.get(path).html.h1.get_text()
        assert f"<h1>{heading}</h1>" in installed.fetch(path)[1]

    workbook = Workbook()
    for row in (["Date", "Player", "Points"], ["2025-03-07", "Zoë", 120], [None, "Yann", 95]):
        workbook.active.append(row)
    workbook.save(tmp_path / "old.xlsx")
    installed.page.locator("[type=file]").set_input_files(
        [tmp_path / "old.xlsx", SAMPLES / "one-row-each.csv"]
    )
    installed.tap(installed.page.get_by_role("button", name="Import the file"))
    installed.stop_worker()  # the upload is stored too
    installed.tap(installed.page.locator("form button.primary").last)
    installed.page.get_by_text("3 sessions imported.", exact=True).wait_for()

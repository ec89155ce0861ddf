"""The built folder in Chromium, on a plain file server under a path, which is then stopped."""

import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from pocket.build import site as site_builder
from pocket.build.app import gzipped_size
from pocket.build.archives import zstd
from scorekeeper.exchange.importer import LONG_IMPORT
from scorekeeper.storage.schema import KNOWN
from tests.support.files import file_of, plain
from tests.support.players import HOST
from tests.support.pocket import IPHONE, MAC, RUNTIME, STARTING_MS
from tests.support.releases import known, last_row

NEXT_SCHEMA = f"""
from alembic import op

revision, down_revision = "{len(KNOWN) + 1}", "{KNOWN[-1]}"


def upgrade():
    op.execute("UPDATE session SET title = 'Migrated'")
"""
_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  const settled = async (each) => {
    while (each?.state === "installing") await new Promise((next) => each.onstatechange = next);
  };
  await settled(registration.installing); // the browser's own update, which ours would only join
  await registration.update();
  window.worker = registration.installing ?? registration.waiting ?? registration.active;
  await settled(worker);
  return worker.state;
}"""
_TAKEN_OVER = """async () => {
  while (worker.state !== "activated") await new Promise((next) => worker.onstatechange = next);
}"""

_UNREGISTER_AND_SAVE = """async () => {
  await (await navigator.serviceWorker.getRegistration()).unregister();
  document.querySelector(".panel[open] button.primary").click();
}"""

_SAFARI = {"userAgent": IPHONE, "standalone": False}
_OLD_WEBASSEMBLY = "WebAssembly.validate = () => false"
_BLOCKED_STORAGE = "caches.open = () => Promise.reject(new DOMException('', 'SecurityError'))"
PYTHON = (".packed", ".wasm")


def bid(phone, *bids):
    for seat, tricks in enumerate(bids):
        phone.choose(f"bids-{seat}", tricks)
    phone.choose("trump", "swords")


def score(phone, *scores):
    for seat, points in enumerate(scores):
        phone.type_in(f"scores-{seat}", points)
    phone.press_save()


def waits_for_totals(phone, *totals):
    shown = [str(total).replace("-", "−") for total in totals]
    expect(phone.page.locator("[data-total]")).to_have_text(shown, timeout=STARTING_MS)


def waits_calmly(phone):
    phone.sees("One moment.")
    expect(phone.page.locator(".urgent:visible")).to_have_count(0)


def downloaded(phone, link):
    with phone.page.expect_download() as download:
        link.click()
    return download.value.suggested_filename, Path(download.value.path()).read_text("utf-8-sig")


def test_an_evening_with_no_network(installed):
    phone = installed
    phone.sees("Scorekeeper is ready, and now works without a network.")
    phone.sees("The browser has not promised to keep your sessions")
    session = phone.set_up("Pocha", "Ana", "Ben", "Cy")
    bid(phone, 0, 1, 0)
    phone.press_save()
    expect(phone.form.get_by_role("alert")).to_contain_text("Ana can’t bid 0")
    phone.choose("bids-0", 1)
    phone.save()
    phone.choose("tricks-0", 1)
    phone.save()
    phone.sees_totals(15, -5, 10)

    phone.tap(phone.page.get_by_role("link", name="Edit round 1", exact=True))
    phone.choose("bids-2", 1)
    phone.sees("What would change")
    phone.save()
    phone.sees_totals(15, -5, -5)

    bid(phone, 1, 1, 1)
    phone.save()
    phone.choose("tricks-1", 1)
    with phone.storage_held():
        phone.press_save()
        waits_calmly(phone)
        phone.sees_totals(15, -5, -5)
        phone.stop_worker()
    expect(phone.page.locator("#starting")).to_be_in_viewport()
    expect(phone.page.locator("#starting")).to_have_css("position", "fixed")  # so nothing moves
    waits_calmly(phone)
    waits_for_totals(phone, 10, 10, -10)

    phone.restart_browser()
    phone.open(session)
    phone.sees("Starting. This takes a few seconds.")
    waits_for_totals(phone, 10, 10, -10)
    phone.page.locator("[popovertarget=menu]").click()
    name, text = downloaded(phone, phone.page.locator("#menu a[download]").first)
    assert name.endswith("-sheet.csv")
    rows = [row.split(",")[:4] for row in text.splitlines()[1:]]
    assert rows == [["1", "15", "-5", "-5"], ["2", "-5", "15", "-5"], ["total", "10", "10", "-10"]]

    phone.open_app()
    reminder = phone.page.locator("#export-reminder")
    assert '"Ana", "Ben", "Cy"' in downloaded(phone, reminder.get_by_role("link"))[1]
    phone.open_app()
    reminder.get_by_role("button", name="I have saved the file").click()  # it may be cancelled
    expect(reminder).to_be_hidden()
    phone.open_app()
    expect(reminder).to_be_hidden()


def test_the_host_gets_nothing_from_a_long_import_or_a_page_without_its_worker(
    installed, host, tmp_path
):
    phone = installed
    session, sheet = phone.set_up("Plain sheet", "Ana", "Ben"), phone.page
    phone.new_tab()
    phone.open_app("/data")
    importing, file = phone.page, tmp_path / "sessions.json"
    file.write_bytes(file_of(*(plain(title=f"No. {number}") for number in range(LONG_IMPORT))))
    importing.locator("[type=file]").set_input_files(file)
    button = importing.get_by_role("button", name="Import the file")
    checked = importing.get_by_text(f"Sessions checked: {LONG_IMPORT} of {LONG_IMPORT}")
    with phone.storage_held():
        button.click()
        checked.wait_for()
        phone.stop_worker()
        importing.get_by_text("That was interrupted.").wait_for()
    assert "No. 1" not in phone.fetch("/history")[1]
    with phone.storage_held():
        button.click()
        checked.wait_for()
        expect(importing.get_by_text("sessions imported.")).to_have_count(0)  # not stored yet
        phone.use(sheet)
        score(phone, 3, 1)
        waits_calmly(phone)
        phone.use(importing)
    phone.sees(f"{LONG_IMPORT} sessions imported.")
    importing.reload()
    importing.go_back()
    phone.sees("Latest imports")

    phone.use(sheet)
    phone.sees_totals(3, 1)
    phone.type_in("scores-0", 4)
    phone.type_in("scores-1", 4)
    with host.serving():
        # In one go, since the next poll would notice too.
        sheet.evaluate(_UNREGISTER_AND_SAVE)
        sheet.get_by_text("An entry waits on this phone").and_(sheet.locator(":visible")).wait_for()
    phone.open_app(session)
    phone.sees_totals(7, 5)
    with host.serving():
        phone.open_app()
        with sheet.expect_navigation():
            phone.devtools.send("Page.reload", {"ignoreCache": True})  # which skips the worker
        phone.wait_for_app()
    phone.sees("Latest sessions")


@pytest.fixture
def upgraded(pocket, host):
    """A phone that has the first pocket release's sessions, and now this build."""
    with host.serving():
        pocket.keep_from_before("pocket-schema-3")
        pocket.open_app()
    return pocket


def test_nothing_is_lost_to_an_upgrade_a_full_storage_or_a_second_tab(upgraded):
    phone, old = upgraded, known("pocket-schema-3")
    totals = {path: last_row(phone.fetch(f"{path}/sheet.csv")[1]) for path in old["totals"]}
    assert totals == old["totals"]
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")  # from the stored cookie
    phone.tap(phone.page.locator("#unsent a"))
    phone.sees_totals(7, 5)
    phone.open_app("/?lang=en")

    session = phone.set_up("Plain sheet", "Ana", "Ben")
    phone.restart_browser()  # Chromium remembers for a while that there was room
    phone.limit_storage(1)
    phone.open_app(session)
    score(phone, 3, 1)
    expect(phone.page.locator("#outbox")).to_have_attribute("data-state", "busy")
    assert phone.fetch(f"{session}/sheet.csv")[1].splitlines()[-1] == "total,0,0,"
    phone.limit_storage(None)
    phone.sees_totals(3, 1)

    first = phone.page
    phone.type_in("scores-0", 20)
    phone.use(first.context.new_page())
    phone.open_app(session)
    score(phone, 4, 4)
    phone.sees_totals(7, 5)
    phone.use(first)
    phone.press_save()
    phone.sees("Add mine as another round")
    phone.restart_browser()
    phone.open(session)
    waits_for_totals(phone, 7, 5)


@pytest.fixture
def next_build(site, tmp_path, monkeypatch):
    """With one migration more. The app is not compiled again, which takes a third of a minute."""

    def add_app(_project, _runtime, draft):
        shutil.copytree(site / "static", draft / "static")
        shutil.copy(site / "index.html", draft)
        archive = shutil.copytree(next(site.glob("app-*")), draft / "app") / "app.zip.zst"
        content = io.BytesIO(zstd.decompress(archive.read_bytes()))
        with ZipFile(content, "a") as app:
            name = f"scorekeeper/storage/migrations/versions/schema_{len(KNOWN) + 1}.py"
            app.writestr(name, NEXT_SCHEMA)
        archive.write_bytes(zstd.compress(content.getvalue()))

    monkeypatch.setattr("pocket.build.app.build", add_app)
    site_builder.build(RUNTIME, tmp_path / "next")
    return tmp_path / "next"


def test_a_new_build_takes_over_whole_after_the_save_and_migrates(
    installed, host, site, next_build, tmp_path
):
    phone, host.site = installed, next_build
    session = phone.set_up("Plain sheet", "Ana", "Ben")

    host.cut_off, host.requests = "app.zip.zst", []
    with host.serving():
        assert phone.page.evaluate(_UPDATE) == "redundant"
        score(phone, 3, 1)
        phone.sees_totals(3, 1)
        with phone.storage_held():
            score(phone, 4, 4)
            waits_calmly(phone)
            host.cut_off = None
            assert phone.page.evaluate(_UPDATE) == "installed"
        waits_for_totals(phone, 7, 5)
    assert not [path for path in host.requests if path.endswith(PYTHON)]  # it is the same
    phone.restart_browser()
    phone.open_app(session)
    phone.sees("Migrated")
    phone.sees_totals(7, 5)

    # An older build must leave the newer database alone, and hand it over.
    host.site = shutil.copytree(site, tmp_path / "again", copy_function=shutil.copyfile)
    with host.serving():
        phone.page.evaluate(_UPDATE)
        phone.page.evaluate(_TAKEN_OVER)
    phone.open(session)
    phone.page.get_by_text("from a newer Scorekeeper").wait_for()
    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="Download the database").click()
    with closing(sqlite3.connect(download.value.path())) as database:
        assert database.execute("SELECT title FROM session").fetchall() == [("Migrated",)]

    host.site = shutil.copytree(next_build, tmp_path / "mended", copy_function=shutil.copyfile)
    with host.serving():
        phone.page.get_by_role("button", name="Try again").click()
        waits_for_totals(phone, 7, 5)


def test_the_first_visit_says_what_it_does_or_why_it_cannot(pocket, host):
    page = pocket.page
    with host.serving():
        host.cut_off = "start.js"  # first, before the browser has it in its cache
        pocket.open("/")
        pocket.sees("If nothing happens, reload this page")
        expect(page.get_by_text("If nothing happens")).to_be_in_viewport(ratio=1)

        host.cut_off = None
        page.goto(host.url.replace("127.0.0.1", HOST))
        pocket.sees("This address begins with http")

        old_browser = page.context.new_page()
        old_browser.add_init_script("delete Navigator.prototype.serviceWorker")
        old_browser.goto(host.url)
        expect(old_browser.get_by_text("This browser can’t run Scorekeeper").first).to_be_visible()

        host.stalled = "libraries.zip.zst"
        page.clock.install()
        pocket.open("/")
        expect(page.locator("[lang=en] progress").first).not_to_have_js_property("value", 0)
        page.clock.fast_forward("01:00")
        expect(page.get_by_role("button", name="Try again")).to_be_visible()

        host.stalled, host.cut_off = None, "libraries.zip.zst"
        pocket.open("/")
        pocket.sees("The download was cut off")
        assert pocket.axe_findings() == []
        downloading = page.locator("[lang=en] > [data-step=downloading]")
        expect(downloading).to_contain_text(f"about {round(gzipped_size(host.site) / 1e6)} MB")
        assert 0.5 < downloading.locator("progress").evaluate("(bar) => bar.position") < 1

        host.cut_off, host.requests = "pyodide.asm.js", []  # one of the worker's own scripts
        page.get_by_role("button", name="Try again").click()
        pocket.sees("ServiceWorker")
        pocket.sees("The download was cut off")

        host.cut_off = None
        for lack in (_OLD_WEBASSEMBLY, _BLOCKED_STORAGE):
            other = page.context.new_page()
            other.add_init_script(lack)
            other.goto(host.url)
            expect(other.get_by_text("This browser can’t run Scorekeeper").first).to_be_visible()

        page.get_by_role("button", name="Try again").click()
        pocket.wait_for_app()
        assert not [path for path in host.requests if path.endswith(PYTHON)]


def test_on_ios_the_home_screen_comes_first_and_sessions_can_follow(pocket, host):
    with host.serving():
        for device in ({"userAgent": MAC, "platform": "MacIntel", "maxTouchPoints": 5}, _SAFARI):
            pocket.new_tab(**device)
            pocket.open("/#kept")
            pocket.sees("Add Scorekeeper to the home screen first.")
        assert pocket.axe_findings() == []
        assert not [path for path in host.requests if "files.json" in path]
        devtools = pocket.page.context.new_cdp_session(pocket.page)
        manifest = devtools.send("Page.getAppManifest")["manifest"]
        assert manifest["startUrl"] == manifest["scope"] == host.url
        pocket.page.get_by_role("button", name="Use it in the browser anyway").click()
        pocket.wait_for_app()
    assert pocket.page.url.endswith("#kept")
    safari = pocket.page
    pocket.sees("This browser deletes your sessions")
    expect(safari.locator("#ready")).to_be_hidden()

    pocket.new_tab(userAgent=IPHONE, standalone=True)
    pocket.open_app()
    pocket.sees("Scorekeeper is ready")
    expect(pocket.page.locator("#move-out")).to_be_hidden()
    pocket.tap(pocket.page.get_by_role("link", name="Import sessions"))
    pocket.sees("Import the file")

    pocket.use(safari)
    pocket.set_up("Plain sheet", "Ana", "Ben")
    pocket.open_app()
    warning = safari.locator("#move-out")
    expect(warning).to_be_in_viewport(ratio=1)
    pocket.unfold("Move them to the home screen")
    assert pocket.axe_findings() == []
    assert '"Ana", "Ben"' in downloaded(pocket, warning.get_by_role("link"))[1]

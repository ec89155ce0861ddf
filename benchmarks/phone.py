"""The pocket edition in Chromium, with its host stopped. Times are the page's own."""

import re
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from playwright.sync_api import sync_playwright

from benchmarks.imports import club_export
from benchmarks.results import Result, slowest
from pocket.build import site
from pocket.build.app import gzipped_size
from tests.support.chromium import launch_options
from tests.support.pocket import RUNTIME, FileHost, PocketPhone
from tests.support.servers import Server, run

STARTS, SAVES, SYNCED = 5, 30, 500

_PAINTED = """() => new Promise((resolve) => new PerformanceObserver((list) => {
  const [paint] = list.getEntriesByName("first-contentful-paint");
  if (paint) resolve([performance.timeOrigin, performance.timeOrigin + paint.startTime]);
}).observe({ type: "paint", buffered: true }))"""
_LOADED = """() => performance.timeOrigin
  + performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd"""
_SAVE = """() => new Promise((resolve) => {
  const began = performance.now(), form = document.querySelector(".panel[open] > form");
  const { revision } = document.getElementById("standings").dataset;
  form.querySelector("button.primary").click();
  const wait = () => document.getElementById("standings").dataset.revision === revision
    ? requestAnimationFrame(wait)
    : setTimeout(() => resolve(performance.now() - began));
  wait();
})"""


def in_a_pocket() -> Iterator[Result]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        host = FileHost(Path(scratch, "site"))
        site.build(RUNTIME, host.site)
        size = gzipped_size(host.site) / 1e6
        yield Result("pocket: the whole folder, gzipped", f"{size:.1f} MB", "12 MB", size <= 12)

        def launch(profile: Path, **options: object) -> object:
            options |= launch_options()
            return playwright.chromium.launch_persistent_context(profile, **options)

        phone = PocketPhone(launch, Path(scratch, "profile"), host)
        with host.serving():
            phone.open_app()
        session = phone.set_up("Preference", "Ana", "Ben", "Cy", "Dora")
        saves = [_save(phone, number) for number in range(SAVES)]
        shown, ready = zip(*(_start(phone, session) for _ in range(STARTS)), strict=True)
        yield slowest("pocket: something on screen, from a stopped worker", list(shown), 0.5)
        yield slowest("pocket: ready to score, from a stopped worker", list(ready), 2.5)
        woken = [_save(phone, SAVES + number, asleep=True) for number in range(STARTS)]
        yield slowest("pocket: a save on an open page, from a stopped worker", woken, 2.5)
        _start(phone, session)
        first = _save(phone, SAVES + STARTS)
        measured = f"{median(saves) * 1000:.0f} ms; the first after a start {first * 1000:.0f} ms"
        yield Result("pocket: a save, until it is drawn", measured, "200 ms", median(saves) < 0.2)
        phone.devtools.send("Network.clearBrowserCache")  # and with it Python's machine code
        ready = [_start(phone, session)[1] for _ in range(STARTS)]
        yield slowest("pocket: ready to score, once the HTTP cache is emptied", ready, 2.5)
        yield from _syncing(phone, session, Path(scratch, "server"))
        phone.close()


def _syncing(phone: PocketPhone, session: str, data_dir: Path) -> Iterator[Result]:
    """Each save follows a pause in which the sync has gone on, and no touch announces it."""
    run(
        "import", "-", "--data-dir", data_dir, input=club_export(SYNCED).decode()
    ).check_returncode()
    with Server(data_dir) as server:
        phone.open_app("/sync")
        phone.page.locator("[name=link]").fill(server.origin + server.group_link)
        phone.tap(phone.page.get_by_role("button", name="Start syncing"))
        phone.open_app(session)
        saves = [_save(phone, number, after_ms=2000 + 37 * number) for number in range(STARTS * 2)]
        yield slowest("pocket: a save during a first sync", saves, 0.2)
        phone.open_app()
        phone.page.get_by_text("Sessions to fetch").wait_for()
        left, began = (
            int(re.findall(r"fetch\W+(\d+)", phone.page.inner_text("main"))[0]),
            monotonic(),
        )
        phone.page.get_by_text("Nothing is waiting.").wait_for(timeout=600_000)
        measured = f"{left / (monotonic() - began):.0f} sessions a second"
        yield Result(f"pocket: the rest of a first sync of {SYNCED}", measured, "", True)


def _save(phone: PocketPhone, number: int, *, asleep: bool = False, after_ms: int = 0) -> float:
    soloist, *others = ((number + after) % 4 for after in (1, 2, 3))
    phone.choose("soloist", soloist)
    phone.choose("trump", "clubs")
    for seat in others:
        phone.choose(f"tricks-{seat}", 2)
    phone.page.locator(".gains li").first.wait_for()
    phone.page.wait_for_timeout(after_ms)
    if asleep:
        phone.stop_worker()
    return phone.page.evaluate(_SAVE) / 1000


def _start(phone: PocketPhone, session: str) -> tuple[float, float]:
    phone.page.goto("about:blank")  # or the session page would start the worker again at once
    phone.stop_worker()
    phone.open(session)
    began, painted = phone.page.evaluate(_PAINTED)
    phone.wait_for_app()
    return (painted - began) / 1000, (phone.page.evaluate(_LOADED) - began) / 1000

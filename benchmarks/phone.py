"""The pocket edition in Chromium, with its host stopped. Times are the page's own."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.results import Result, slowest
from pocket.build import site
from pocket.build.app import gzipped_size
from tests.support.chromium import launch_options
from tests.support.pocket import RUNTIME, FileHost, PocketPhone

STARTS, SAVES = 5, 30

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
        phone.close()


def _save(phone: PocketPhone, number: int, *, asleep: bool = False) -> float:
    soloist, *others = ((number + after) % 4 for after in (1, 2, 3))
    phone.choose("soloist", soloist)
    phone.choose("trump", "clubs")
    for seat in others:
        phone.choose(f"tricks-{seat}", 2)
    phone.page.locator(".gains li").first.wait_for()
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

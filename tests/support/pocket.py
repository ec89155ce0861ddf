"""The pocket edition on a plain file server, and a phone that keeps its browser's profile."""

import gzip
import json
import re
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect

from tests.support.players import PHONE, Player
from tests.support.releases import FIXTURES, known

RUNTIME = Path(__file__).parents[2] / ".venv/pocket"
PATH = "/our%20club/K%C3%B6ln/"
STARTING_MS = 120_000
"""How long a test waits for Python, on a machine that is busy with other tests."""

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1"
)
MAC = IPHONE.replace("iPhone; CPU iPhone OS 18_5 like Mac OS X", "Macintosh; Intel Mac OS X")
"""Also an iPad."""

_HOSTS_SCRIPT = b"<script>window.analytics = []</script>"
# A browser checks its worker's scripts for changes, and asks for an icon, on its own.
_OF_ANY_BUILD = re.compile(r"(app|runtime)-[0-9a-f]{10}/[\w.]+\.js|/favicon\.ico")
_HOLD_STORAGE = """(name) => new Promise((held) => {
  window.isHeld = true;
  indexedDB.open(name).onsuccess = ({ target }) => {
    const store = target.result.transaction("data", "readwrite").objectStore("data");
    const keepBusy = () => window.isHeld && (store.get(0).onsuccess = keepBusy);
    store.get(0).onsuccess = () => held(keepBusy() && null);
  };
})"""
_RESTORE = """({ indexedDB: { name, version, stores }, localStorage: items }) => {
  Object.assign(localStorage, items);
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const [storeName, records] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(storeName);
      for (const { key, value, base64 } of records) {
        store.put(value ?? Uint8Array.fromBase64(base64), key);
      }
    }
  };
  return new Promise((stored) => opening.onsuccess = () => stored(opening.result.close()));
}"""
_FETCH = "(url) => fetch(url).then(async (answer) => [answer.status, await answer.text()])"


class Request(NamedTuple):
    method: str
    path: str
    body: bytes


class FileHost:
    """Records every request, and serves `site` under `PATH` only while it is `serving`.

    Files whose names end in `cut_off` break off half way, and those in `stalled` hang there.
    Like some real hosts, it adds a script to every HTML file.
    """

    def __init__(self, site):
        self.site, self.cut_off, self.stalled = site, None, None
        self.requests, self.leaks = [], []
        self.is_serving, self.closed = False, threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, self))
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{PATH}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    @contextmanager
    def serving(self):
        self.is_serving = True
        try:
            yield self
        finally:
            self.is_serving = False

    def record(self, request):
        """A leak is anything but a request for one of the build's files."""
        self.requests.append(request.path)
        name = request.path.removeprefix(PATH) or "index.html"
        is_file = request.path.startswith(PATH) and (self.site / name).is_file()
        is_of_a_build = is_file or _OF_ANY_BUILD.fullmatch(name)
        if request.body or request.method not in ("GET", "HEAD") or not is_of_a_build:
            self.leaks.append(request)

    def close(self):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()


class _Files(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        with suppress(ConnectionError):
            super().__init__(*arguments, directory=host.site)

    def parse_request(self):
        """WebKit and Firefox have this as their proxy, and get no answer for other hosts."""
        if not super().parse_request():
            return False
        self.path = self.path.removeprefix(self.host.url.removesuffix(PATH))
        if not self.path.startswith("/"):
            return False
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.host.record(Request(self.command, self.path, body))
        return self.host.is_serving

    def translate_path(self, path):
        return super().translate_path(path.partition(PATH)[2] if PATH in path else "/nothing")

    def send_header(self, keyword, value):
        if keyword == "Content-Length" and self._is_html():
            value = str(int(value) + len(_HOSTS_SCRIPT))
        super().send_header(keyword, value)

    def copyfile(self, source, output):
        content = source.read() + _HOSTS_SCRIPT * self._is_html()
        is_cut, is_stalled = (
            bool(end) and self.path.endswith(end) for end in (self.host.cut_off, self.host.stalled)
        )
        output.write(content[: len(content) // 2] if is_cut or is_stalled else content)
        if is_stalled:
            self.host.closed.wait()

    def _is_html(self):
        return self.path.endswith((PATH, ".html"))

    def log_message(self, *_arguments):
        pass


class PocketPhone(Player):
    """`launch(profile, **options)` starts a browser, and returns its context."""

    def __init__(self, launch, profile, host, **options):
        self._launch = partial(launch, profile, **{"viewport": PHONE, "has_touch": True, **options})
        self.host, self.actions, self.script_errors = host, 0, []
        self._start_browser()

    def _start_browser(self):
        context = self._launch()
        context.set_default_timeout(STARTING_MS)
        self.use(context.pages[0])
        self.devtools = context.new_cdp_session(self.page)

    def use(self, page):
        super().use(page)
        page.on("request", self._note_body)

    def _note_body(self, request):
        """Even if the worker answers it here, WebKit would pass it to the host after 70 s."""
        if request.method != "GET":
            self.script_errors.append(f"The page sent {request.method} {request.url}")

    def new_tab(self, **navigator):
        """In which `navigator` has these properties."""
        self.use(self.page.context.new_page())
        properties = json.dumps({name: {"value": value} for name, value in navigator.items()})
        self.page.add_init_script(f"Object.defineProperties(navigator, {properties})")

    @property
    def origin(self):
        return self.host.url.removesuffix("/")

    def tap(self, target):
        """A link or a form goes to its page only once the worker has answered."""
        super().tap(target)
        expect(self.page.locator("html[data-opening]")).to_have_count(0, timeout=STARTING_MS)
        self.page.wait_for_load_state()

    def open_app(self, path="/"):
        self.open(path)
        self.wait_for_app()

    def wait_for_app(self):
        expect(self.page.locator("header.bar")).to_be_visible(timeout=STARTING_MS)
        self.page.wait_for_load_state()

    def set_up(self, game, *names):
        """From the home page. Returns the session's path."""
        self.tap(self.page.locator(".tiles").get_by_role("link", name=game))
        for box, name in zip(self.page.locator("[name=players]").all(), names, strict=False):
            box.fill(name)
        self.tap(self.page.get_by_role("button", name="Start"))
        expect(self.page.locator("#standings")).to_be_visible(timeout=STARTING_MS)
        return self.page.url.removeprefix(self.origin)

    def keep_from_before(self, fixture):
        """Stores what an earlier build left in a browser. The host must be serving."""
        self.open("/files.json")
        stored = gzip.decompress((FIXTURES / fixture / "storage.json.gz").read_bytes()).decode()
        here = stored.replace(known(fixture)["address"], self.host.url)
        self.page.evaluate(_RESTORE, json.loads(here))

    def stop_worker(self):
        self.devtools.send("ServiceWorker.enable")
        self.devtools.send("ServiceWorker.stopAllWorkers")

    @contextmanager
    def storage_held(self):
        """A transaction of the page's own keeps the worker's next save from being stored."""
        self.page.evaluate(_HOLD_STORAGE, f"scorekeeper {self.host.url}")
        yield
        self.page.evaluate("window.isHeld = false")

    def limit_storage(self, size):
        """`None` lifts the limit."""
        quota = {} if size is None else {"quotaSize": size}
        origin = self.host.url.removesuffix(PATH)
        self.devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, **quota})

    def fetch(self, path):
        """The status and the text."""
        return tuple(self.page.evaluate(_FETCH, self.origin + path))

    def restart_browser(self):
        self.close()
        self._start_browser()

    def close(self):
        self.page.context.close()

"""The pocket edition on a plain file server, and a phone that keeps its browser's profile."""

import base64
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from tests.support.players import PHONE, Player

RUNTIME = Path(__file__).parents[2] / ".venv/pocket"
PATH = "/our%20club/K%C3%B6ln/"
STARTING_MS = 120_000
"""How long a test waits for Python, on a machine that is busy with other tests."""

_HOLD_STORAGE = """(name) => new Promise((held) => {
  window.isHeld = true;
  indexedDB.open(name).onsuccess = ({ target }) => {
    const store = target.result.transaction("data", "readwrite").objectStore("data");
    const keepBusy = () => window.isHeld && (store.get(0).onsuccess = keepBusy);
    store.get(0).onsuccess = () => held(keepBusy() && null);
  };
})"""
# The layout that phones have stored. Never change it to follow the code.
_STORE_DATABASE = """([name, base64]) => new Promise((stored) => {
  const path = "/data/scorekeeper.db", bytes = Uint8Array.fromBase64(base64);
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("data");
    store.put({ generation: 1, sizes: { [path]: bytes.length } }, "index");
    for (let at = 0; at < bytes.length; at += 65536) {
      store.put(bytes.slice(at, at + 65536), [path, at]);
    }
  };
  opening.onsuccess = () => stored(opening.result.close());
})"""
_FETCH = "(url) => fetch(url).then(async (answer) => [answer.status, await answer.text()])"


class FileHost:
    """Serves `site` under `PATH`. Files whose names end in `cut_off` break off half way."""

    def __init__(self, site):
        self.site, self.cut_off, self.requests, self.port = site, None, [], 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{PATH}"

    @contextmanager
    def serving(self):
        """At the same address each time."""
        with ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Files, self)) as server:
            self.port = server.server_port
            threading.Thread(target=server.serve_forever, args=[0.05]).start()
            try:
                yield self
            finally:
                server.shutdown()


class _Files(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.site)

    def translate_path(self, path):
        self.host.requests.append(path)
        return super().translate_path(path.partition(PATH)[2] if PATH in path else "/nothing")

    def copyfile(self, source, output):
        content = source.read()
        is_cut = self.host.cut_off and self.path.endswith(self.host.cut_off)
        output.write(content[: len(content) // 2] if is_cut else content)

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

    @property
    def origin(self):
        return self.host.url.removesuffix("/")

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

    def keep_from_before(self, file):
        """Stores a database as an earlier build would have left it. The host must be serving."""
        self.open("/files.json")
        name = f"scorekeeper {self.host.url}"
        self.page.evaluate(_STORE_DATABASE, [name, base64.b64encode(file.read_bytes()).decode()])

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

"""A pocket without a browser, which does for its sync what the service worker does."""

import json
from itertools import count

from tests.support.phones import ClientPhone, per_seat

SERVER = "https://club.test"
_JSON = {"Content-Type": "application/json"}


class Side(ClientPhone):
    """A member of a group, or a pocket's owner. Sessions are named by their title."""

    def everything(self):
        return json.loads(self.get("/export/sessions.json").content)

    def sheets(self):
        """Outside the bin: each title with the first player's scores."""
        return sorted(
            (each["title"], [entry["scores"][0] for entry in each["entries"] if "scores" in entry])
            for each in self.everything()["sessions"]
            if not each.get("binned")
        )

    def path_of(self, title, listed="/history"):
        cards = self.get(listed).tree.css(".session-card")
        (path,) = (c.attrs["href"] for c in cards if c.css_first("strong").text().strip() == title)
        return path

    def begin(self, title, *scores):
        self.start("plain", "Ana", "Ben", title=title)
        self.play(title, *scores)

    def play(self, title, *scores):
        for score in scores:
            self.record(self.path_of(title), "round", per_seat("scores", [score, 0]))

    def correct(self, title, index, score):
        form = self.get(f"{self.path_of(title)}/entries/{index}").form()
        assert self.confirm(form, {"scores-0": score}).status == 303

    def describe(self, which, **details):
        form = self.get(f"{self.path_of(which)}/details").form("[data-action=details]")
        assert self.post(form, details).status == 303

    def rename(self, old, new, action="rename"):
        links = self.get("/players").tree.css("main a[href^='/players/']")
        path = {link.text().split()[0]: link.attrs["href"] for link in links}
        form = self.get(path[old]).form(f"[data-action={action}]")
        if action == "rename":
            assert self.post(form, {"name": new}).status == 303
        else:
            into = path[new].partition("?")[0].rpartition("/")[2]
            assert self.confirm(form, {"into": into}).status == 303

    def join(self, title, name):
        self.record(self.path_of(title), "join", {"name": name})

    def swap_seats(self, title):
        form = self.get(f"{self.path_of(title)}/seats").form()
        assert self.post(form, {"order": [1, 0]}).status == 303

    def undo_import(self):
        page = self.get("/data")
        latest = page.tree.css_first("[name=import]").attrs["value"]
        assert self.post(page.form("[data-action=undo-import]"), {"import": latest}).status == 303

    def only(self, key):
        """Of its one session."""
        (session,) = self.everything()["sessions"]
        return session.get(key)

    def players(self):
        links = self.get("/players").tree.css("main a[href^='/players/']")
        return sorted(link.text().split()[0] for link in links)

    def bin(self, title):
        form = self.get(f"{self.path_of(title)}/details").form("[data-action=bin]")
        assert self.post(form).status == 303

    def restore(self, title):
        form = self.get(self.path_of(title, "/history/bin")).form("[data-action=restore]")
        assert self.post(form).status == 303

    def empty_bin(self):
        assert self.post(self.get("/history/bin").form("[data-action=empty-bin]")).status == 303


class Pocket(Side):
    def __init__(self, app, server):
        super().__init__(app)
        self.server, self.travelled = ClientPhone(server), []

    def link(self, link):
        return self.post(self.get("/sync").form("[data-action=link]"), {"link": link})

    def sync(self, cut_at=None, before=None):
        """`cut_at` counts requests and answers alike. `before` gets each request that is sent."""
        self.travelled, answer, crossings = [], None, count()
        while request := self._step(answer):
            assert len(self.travelled) < 200, "it goes round in circles"
            body, status, text = request.pop("body"), 0, ""
            if before:
                before(request)
            if next(crossings) != cut_at:
                headers = _JSON | {"Authorization": f"Bearer {request['key']}"}
                got = self.server.request(f"/sync/{request['action']}", body.encode(), headers)
                assert got.status not in (400, 500)
                self.travelled.append((request["action"], body, got.text))
                if next(crossings) != cut_at:
                    status, text = got.status, got.text
            answer = {"request": request, "status": status, "text": text}
        return [action for action, _sent, _got in self.travelled]

    def _step(self, answer):
        got = self.request("/sync/step", json.dumps(answer).encode() if answer else b"", _JSON)
        assert got.status == 200
        return json.loads(got.content)

    def says(self, selector="[data-synced]:not([hidden])", path="/"):
        text = " ".join(part.text() for part in self.get(path).tree.css(selector))
        return " ".join(text.replace("\u2068", "").replace("\u2069", "").split())

    def choices(self):
        return [each.attrs["value"] for each in self.get("/sync").tree.css("[name=choice]")]

    def choose(self, choice):
        form = self.get("/sync").form("[data-action=choose]")
        assert self.post(form, {"choice": choice}).status == 303

    def take_tournament(self):
        assert self.post(self.get("/sync").form("[data-action=tournament]")).status == 303

    def settle_gone(self, do):
        assert self.post(self.get("/sync").form("[data-action=gone]"), {"do": do}).status == 303

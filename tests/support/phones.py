"""A phone without JavaScript, on Flask's test client or on a real server."""

import json
import urllib.error
import urllib.request
from dataclasses import dataclass
from functools import cached_property
from http.cookiejar import CookieJar
from urllib.parse import urlencode

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser
from werkzeug.datastructures import MultiDict


@dataclass
class Answer:
    status: int
    headers: object
    content: bytes

    @property
    def text(self):
        return self.content.decode()

    @property
    def location(self):
        return self.headers["Location"]

    @cached_property
    def html(self):
        return BeautifulSoup(self.text, "html.parser")

    @cached_property
    def tree(self):
        """Many times quicker than `html`: for forms, and for tests that read hundreds of pages."""
        return LexborHTMLParser(self.text)

    @property
    def alerts(self):
        """Those that can be seen."""
        found = self.tree.css("[role=alert]:not([hidden] *)")
        return [" ".join(alert.text().split()) for alert in found]

    @property
    def totals(self):
        """As the standings show them."""
        return [total.text() for total in self.tree.css("[data-total]")]

    def form(self, selector="main form"):
        element = self.tree.css_first(selector)
        assert element, f"no {selector} on the page"
        return Form(element.attributes.get("action"), _fields_as_they_came(element))

    def entry_form(self, kind):
        return self.form(f"form[data-entry={kind}]")


@dataclass
class Form:
    action: str
    fields: MultiDict

    def filled(self, values):
        """A list repeats its name, and `None` takes the field out."""
        fields = self.fields.copy()
        for name, value in values.items():
            listed = value if isinstance(value, list) else [] if value is None else [value]
            fields.setlist(name, [str(item) for item in listed])
        return Form(self.action, fields)


def _fields_as_they_came(form):
    fields = MultiDict()
    for control in form.css("input[name], select[name], textarea[name]"):
        attributes = control.attributes
        if control.tag == "select":
            chosen = control.css_first("[selected]") or control.css_first("option")
            fields.add(attributes["name"], chosen.attributes["value"] or "")
        elif attributes.get("type") not in ("radio", "checkbox") or "checked" in attributes:
            fields.add(attributes["name"], attributes.get("value") or control.text())
    return fields


def per_seat(key, values):
    return {f"{key}-{seat}": "" if value is None else value for seat, value in enumerate(values)}


class Phone:
    """Sessions are named by their path, such as "/s/abc". Redirects are never followed."""

    def request(self, path, body=None, headers=None):
        raise NotImplementedError

    def get(self, path, **headers):
        return self.request(path, None, _dashed(headers))

    def post(self, form, values=None, **headers):
        body = urlencode(list(form.filled(values or {}).fields.items(multi=True))).encode()
        return self.request(form.action, body, _dashed(headers))

    def start(self, game, *players, **fields):
        answer = self.post(self.get(f"/new/{game}").form(), {"players": list(players), **fields})
        assert answer.status == 303, answer.alerts
        return answer.location

    def record(self, session, kind, values=None):
        answer = self.post(self.get(f"{session}/record/{kind}").entry_form(kind), values)
        assert answer.status == 303, answer.alerts

    def undo(self, session):
        assert self.post(self.get(session).form("[data-action=undo]")).status == 303

    def confirm(self, form, values=None):
        """Send a correction, look at what would change, and confirm it."""
        review = self.post(form, values)
        assert review.status == 200, review.alerts
        return self.post(review.form(f'form[action="{form.action}"]'))

    def stored(self, session):
        """The session, as its session file has it."""
        return json.loads(self.get(f"{session}/session.json").content)["sessions"][0]

    def entry_count(self, session):
        return len(self.stored(session)["entries"])

    def link(self, session, kind):
        """The path of the session's link to "score" or to "watch"."""
        url = self.get(f"{session}/share").html.select_one(f"[data-link={kind}]")["href"]
        return url[url.index("/join/") :]

    def opening(self, link):
        assert self.get(link).status == 303
        return self


def _dashed(headers):
    return {name.replace("_", "-"): value for name, value in headers.items()}


class ClientPhone(Phone):
    def __init__(self, app):
        self.client = app.test_client()

    def request(self, path, body=None, headers=None, method=None):
        method = method or ("GET" if body is None else "POST")
        if body is not None:  # as urllib does for `HttpPhone`
            headers = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        response = self.client.open(path, method=method, data=body, headers=headers, buffered=True)
        return Answer(response.status_code, response.headers, response.get_data())


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args):
        return None


class HttpPhone(Phone):
    timeout = 60

    def __init__(self, origin):
        self.origin, self.cookies = origin, CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self.cookies),
            _NoRedirects,
        )

    def request(self, path, body=None, headers=None):
        request = urllib.request.Request(self.origin + path, body, headers or {})
        try:
            response = self.opener.open(request, timeout=self.timeout)
        except urllib.error.HTTPError as refused:
            response = refused
        with response:
            return Answer(response.status, response.headers, response.read())

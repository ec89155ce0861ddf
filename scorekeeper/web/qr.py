"""Links that other phones can open, and their QR codes."""

from typing import NamedTuple

import segno
from flask import g, url_for
from markupsafe import Markup

from scorekeeper import addresses
from scorekeeper.web.access import opened_on_loopback
from scorekeeper.web.context import settings


class Invitation(NamedTuple):
    url: str
    reachable: bool
    """Whether a phone can get to that address."""

    @property
    def qr_code(self) -> Markup:
        code = segno.make_qr(self.url)
        return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def invitation(key: str) -> Invitation:
    """At the address that the page was opened on, unless that means "this machine"."""
    g.shows_key = True  # see headers.py
    if settings().public_url or not opened_on_loopback():
        return Invitation(url_for("join.follow", key=key, _external=True), reachable=True)
    if origin := addresses.for_phones(settings()):
        return Invitation(origin + url_for("join.follow", key=key), reachable=True)
    return Invitation(url_for("join.follow", key=key, _external=True), reachable=False)

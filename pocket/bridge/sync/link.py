"""Reading a group's link."""

import re
from urllib.parse import unquote, urlsplit

from scorekeeper.addresses import is_loopback
from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _
from scorekeeper.web.access import TOKEN

_LONGEST = 2000
# Without a user name or a backslash, which a browser and Python would read as different hosts.
_HOST = r"[^\s#?@\\/]+"
# It must not run on into a second address, whose key the first one's host would then get.
_PATH = r"(?:/(?:[\w.~-]|%20|%[89A-Fa-f]\w)+)*"
_LINK = re.compile(rf"((?i:https?)://{_HOST}{_PATH})/join/({TOKEN.pattern})(?![\w-])")


def server_and_key(text: str) -> tuple[str, str]:
    """The link may be in a message, or follow the `#` of a pocket's address."""
    try:
        found = _LINK.search(text[:_LONGEST]) or _LINK.search(unquote(text[:_LONGEST]))
        address = found and urlsplit(found[1])
        if not (found and address and address.hostname and address.port != 0):
            raise ValueError
    except ValueError:
        reason = _("Paste the group’s whole link. It begins with https and has /join/ in it.")
        raise Refusal(reason, "link") from None
    if address.scheme != "https" and not is_loopback(address.hostname):
        reason = _(
            "This link begins with http, so others could read it on the way. "
            "Syncing needs a server with https."
        )
        raise Refusal(reason, "link")
    return found[1], found[2]

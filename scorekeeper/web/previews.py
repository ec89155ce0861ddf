"""Telling a person who opens a link from a program that only looks at it."""

import re

from flask import request

# By name, since "bot" is also in the names of phones and of scripts that must get in.
# iMessage calls itself facebookexternalhit, and Signal calls itself WhatsApp.
_PREVIEW_AGENTS = re.compile(
    r"^WhatsApp|^Viber|^Synapse|facebookexternalhit|meta-external|GoogleMessages|PageRenderer"
    r"|(Apple|bing|Discord|Google|LinkedIn|Mattermost-|Slack|Telegram|Twitter)bot"
    r"|(Uri|URL |Link|Microsoft|Bing)Preview|kakaotalk-scrap|Iframely|Embedly",
    re.IGNORECASE,
)
_PREFETCH_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")


def is_preview() -> bool:
    return request.method == "HEAD" or bool(_PREVIEW_AGENTS.search(request.user_agent.string))


def is_prefetch() -> bool:
    purposes = (request.headers.get(name, "") for name in _PREFETCH_HEADERS)
    return any(purpose.startswith(("prefetch", "preview")) for purpose in purposes)

"""What any view may need: the app's settings and database, and the date at the table."""

import datetime as dt
from collections.abc import Callable
from typing import TypeVar

from flask import current_app, request

from scorekeeper.settings import Settings
from scorekeeper.storage.database import Database

View = TypeVar("View", bound=Callable[..., object])
"""For a decorator that marks a view and returns it."""


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found


def database() -> Database:
    found: Database = current_app.extensions["database"]
    return found


def today() -> dt.date:
    """The date that the phone posted; the server's if there is none, or it is over 2 days off."""
    here = dt.datetime.now().astimezone().date()
    try:
        there = dt.date.fromisoformat(request.form.get("today", ""))
    except ValueError:
        return here
    return there if abs((there - here).days) <= 2 else here

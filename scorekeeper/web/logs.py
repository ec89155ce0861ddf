"""Keeping the links' keys out of the log."""

import logging
import re

_KEY = re.compile(r"(?<=/join/)(\?\S+|[A-Za-z0-9_-]+)")  # a pasted link is in the query


def hide_keys(record: logging.LogRecord) -> bool:
    """A filter for the loggers that report a crash, which may quote the request's address."""
    record.msg, record.args = _KEY.sub("<key>", record.getMessage()), None
    if record.exc_info:
        record.exc_text = _KEY.sub("<key>", logging.Formatter().formatException(record.exc_info))
    return True

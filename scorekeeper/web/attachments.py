"""Answers that a browser saves as a file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from flask import Response, request

from scorekeeper.exchange.csv_export import Cell, as_csv

CHUNK_BYTES = 64 * 1024
"""The server takes a thread for each chunk of a download."""


def attachment(content: Iterable[bytes], mimetype: str, name: str) -> Response:
    response = Response(_in_chunks(content), mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def csv_attachment(rows: Iterable[Sequence[Cell]], stem: str) -> Response:
    content = as_csv(rows, semicolon=request.args.get("sep") == "semicolon")
    return attachment(content, "text/csv", f"{stem}.csv")


def _in_chunks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def slug(text: str) -> str:
    """Letters, digits and hyphens, which every file system and header takes."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain)[:60].strip("-")

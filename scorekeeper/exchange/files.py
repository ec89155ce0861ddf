"""The files of an import. What one is, is told from its content: its name may say anything."""

import re
from typing import NamedTuple

from scorekeeper.engine.refusal import Refusal
from scorekeeper.engine.text import _

CANT_IMPORT = _(
    "No scores were found in this file. Scorekeeper imports spreadsheets as .xlsx or CSV, and its "
    "own session files. Open your scores in a spreadsheet program, and save them as .xlsx."
)

_NO_TEXT = re.compile(rb'$|<[?!a-zA-Z]|%PDF|\{|\[\s*[\[\]{"\d]')
_WIDE = b"\xff\xfe", b"\xfe\xff"


class File(NamedTuple):
    name: str
    """Empty for standard input."""
    content: bytes

    @classmethod
    def named(cls, name: str, content: bytes) -> "File":
        """Refuses what is plainly neither a spreadsheet nor a session file."""
        file, start = cls(quoted(name, 120), content), _letters(content[:4096])
        is_binary = re.search(b"[\1-\x08]", start) and not content.lstrip(b"\0").startswith(_WIDE)
        if not (file.is_session_file or file.is_workbook) and (is_binary or _NO_TEXT.match(start)):
            raise Refusal(_("%(name)s: %(cause)s", name=file.name or "-", cause=CANT_IMPORT))
        return file

    @property
    def is_workbook(self) -> bool:
        return self.content.startswith(b"PK") and b"xl/workbook.xml" in self.content

    @property
    def is_session_file(self) -> bool:
        """Damaged or not, and in any of JSON's encodings."""
        letters = _letters(self.content)
        return letters.startswith(b"{") and b'"format"' in letters and b'"sessions"' in letters


def _letters(content: bytes) -> bytes:
    return content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")


def quoted(text: str, longest: int = 40) -> str:
    """Short and on one line, for a message."""
    shown = "".join(character if character.isprintable() else " " for character in text[:longest])
    return shown + "…" * (len(text) > longest)

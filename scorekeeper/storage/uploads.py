"""Files that wait for an import to be confirmed. They are on disk, for every server process."""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from scorekeeper.storage import Unavailable

KEPT_SECONDS = 60 * 60
KEPT_PER_GROUP = 5

_TOKEN = re.compile("[0-9a-f]{32}")


class Uploads:
    """One group's. Nobody knows a file's token before it is written whole."""

    def __init__(self, data_dir: Path, group_id: int) -> None:
        self._folder, self._prefix = data_dir / "uploads", f"{group_id}-"

    def keep(self, content: bytes) -> str:
        self._delete_old(room=1)
        file = self._folder / (self._prefix + (token := secrets.token_hex(16)))
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.write_bytes(content)
        except OSError as error:
            raise Unavailable(f"Can't write to {self._folder}: {error.strerror}.") from None
        return token

    def find(self, token: str) -> bytes | None:
        self._delete_old()
        if _TOKEN.fullmatch(token):
            with suppress(OSError):
                file = self._folder / (self._prefix + token)
                return file.read_bytes() if _age(file) < KEPT_SECONDS else None
        return None

    def _delete_old(self, room: int = 0) -> None:
        ours = sorted(self._folder.glob(self._prefix + "*"), key=_age)
        expired = [file for file in self._folder.glob("*") if _age(file) >= KEPT_SECONDS]
        for file in ours[KEPT_PER_GROUP - room :] + expired:
            with suppress(OSError):
                file.unlink()


def _age(file: Path) -> float:
    try:
        return time.time() - file.stat().st_mtime
    except OSError:  # another process has just deleted it
        return KEPT_SECONDS

"""Zip files without times, so that the same files make the same archive in every build."""

import io
import sys
from pathlib import Path
from zipfile import ZipFile, ZipInfo

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_LEVEL = 19


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def zipped(folder: Path) -> bytes:
    """Not compressed: it is smaller when compressed as a whole, and unpack.js relies on it."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for file in files_in(folder):
            archive.writestr(ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes())
    return content.getvalue()


def write_compressed(folder: Path, archive: Path) -> None:
    archive.write_bytes(zstd.compress(zipped(folder), _LEVEL))

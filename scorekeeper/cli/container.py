"""What differs in the container image: see docs/container.md."""

import os
import re
from pathlib import Path

import click

from scorekeeper.settings import Settings
from scorekeeper.storage.database import sqlite_file_at

MOUNTS = Path("/proc/self/mountinfo")

_IN_MEMORY = ("tmpfs", "ramfs", "devtmpfs")


def in_image() -> bool:
    """The Dockerfile says so. Someone's dev container or CI job is not our image."""
    return os.environ.get("SCOREKEEPER_CONTAINER") == "1"


def host_port() -> str | None:
    """The port that a hosting service asks for. Outside the image, $PORT is another program's."""
    return os.environ.get("PORT") if in_image() else None


def check_volume(settings: Settings) -> None:
    """Refuses an SQLite database that would be lost with the container. It creates nothing."""
    if not (live := sqlite_file_at(settings.url_of_database)):
        return
    for folder in (live.resolve().parent, settings.data_dir.resolve()):  # the second has the secret
        if not _is_on_volume(folder):
            raise click.ClickException(
                f"{folder} is not on a volume, so its data would be lost with the container. "
                f"Mount one (docker run --volume scorekeeper:{folder}), "
                "or set SCOREKEEPER_DATABASE_URL to a PostgreSQL database."
            )
        existing = next(each for each in (folder, *folder.parents) if each.exists())
        if not os.access(existing, os.W_OK | os.X_OK):
            raise click.ClickException(
                f"User {os.getuid()} can't write to {existing}. Mount the volume read-write, "
                f"and as root run: chown -R {os.getuid()}:{os.getgid()} {existing}"
            )


def _is_on_volume(folder: Path) -> bool:
    """A volume is any mount but the container's own root, unless it is kept in memory."""
    mounted = _file_systems()
    point = next((each for each in (folder, *folder.parents) if each in mounted), Path("/"))
    return point != Path("/") and mounted[point] not in _IN_MEMORY


def _file_systems() -> dict[Path, str]:
    """The type at each mount point. Of two mounts at one point, the later hides the earlier."""
    types = {}
    for line in os.fsdecode(MOUNTS.read_bytes()).splitlines():
        mount, _, file_system = line.partition(" - ")
        # A space in a path is written as \040.
        point = re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), mount.split(" ")[4])
        types[Path(point)] = file_system.split(" ")[0]
    return types

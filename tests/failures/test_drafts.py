"""What a killed restore, backup or export leaves behind."""

import os
import sys

import pytest

from scorekeeper.storage.files import atomic_write
from tests.support.files import command
from tests.support.servers import run

KILLED_BEFORE_THE_RENAME = """
import os, pathlib
pathlib.Path.replace = lambda *_: os._exit(9)
from scorekeeper.cli import main
main()
"""


@pytest.mark.slow
def test_the_next_start_clears_what_a_killed_restore_left(tmp_path):
    folder, backup, temporary = tmp_path / "data", tmp_path / "backup.db", tmp_path / "tmp"
    temporary.mkdir()
    command(folder, "groups", "list")
    command(folder, "backup", backup)
    run(
        *("restore", backup, "--data-dir", folder),
        command=(sys.executable, "-c", KILLED_BEFORE_THE_RENAME),
        env=os.environ | {"TMPDIR": str(temporary)},
    )
    assert list(folder.glob(".draft-*/draft"))
    assert command(folder, "groups", "list").exit_code == 0
    assert [*folder.glob(".*"), *temporary.iterdir()] == []


def test_writing_a_file_clears_abandoned_drafts_beside_it_and_nothing_else(tmp_path):
    left = [".draft-chapter1/notes.txt", ".draft-novel/draft"]
    for name in (".draft-k1ll3d_x/draft", *left):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    with atomic_write(tmp_path / "one") as under_way, atomic_write(tmp_path / "other"):
        assert under_way.exists()
    assert sorted(str(file.relative_to(tmp_path)) for file in tmp_path.glob("*/*")) == left

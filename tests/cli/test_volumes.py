"""In the container image, no command uses an SQLite file that would go with the container."""

import os

import pytest

from scorekeeper.cli import container
from scorekeeper.cli.serve import serve
from tests.support.files import command


@pytest.fixture
def mount(monkeypatch, tmp_path):
    """Puts the test in the image. Calling it adds a mount to the kernel's list."""
    (listed := tmp_path / "mountinfo").write_text("1 0 0:1 / / rw - overlay overlay rw\n")
    monkeypatch.setattr(container, "MOUNTS", listed)
    monkeypatch.setenv("SCOREKEEPER_CONTAINER", "1")

    def add(folder, file_system="ext4"):
        folder.mkdir(exist_ok=True)
        point = str(folder).replace(" ", r"\040")
        with listed.open("a") as file:
            file.write(f"2 1 8:1 /volume {point} rw master:1 - {file_system} /dev/sda1 rw\n")
        return folder

    return add


def refusal(data_dir, *flags):
    result = command(data_dir, "groups", "list", *flags)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line


def test_without_a_volume_it_says_what_to_do_and_creates_nothing(mount, tmp_path):
    mount(tmp_path / "dat")  # only the start of the name is the same
    line = refusal(data := tmp_path / "data")
    assert f"--volume scorekeeper:{data}" in line
    assert "SCOREKEEPER_DATABASE_URL" in line
    assert not data.exists()


@pytest.mark.parametrize("below", [".", "club/scores"])
def test_a_volume_or_a_folder_in_it_is_taken(mount, tmp_path, below):
    data = mount(tmp_path / "my disk") / below
    assert "/join/" in command(data, "groups", "list").stdout


@pytest.mark.parametrize("below", [".", "cache"])
def test_memory_is_no_volume_even_on_top_of_one(mount, tmp_path, below):
    data = mount(mount(tmp_path / "data") / below, "tmpfs")
    assert "not on a volume" in refusal(data)


def test_a_file_named_by_url_needs_a_volume_and_so_does_the_secret(mount, tmp_path):
    volume, outside = mount(tmp_path / "volume"), tmp_path / "outside"
    for data, database in ((volume, outside), (outside, volume)):
        line = refusal(data, "--database-url", f"sqlite:///{database}/scores.db")
        assert f"{outside} is not on a volume" in line


def test_a_symbolic_link_out_of_the_volume_is_followed(mount, tmp_path):
    (mount(tmp_path / "data") / "scorekeeper.db").symlink_to(tmp_path / "scores.db")
    assert f"{tmp_path} is not on a volume" in refusal(tmp_path / "data")


def test_a_volume_of_another_user_is_named_with_its_remedy(mount, tmp_path, monkeypatch):
    volume = mount(tmp_path / "volume")
    monkeypatch.setattr(os, "access", lambda path, _: path != volume)  # root may write anywhere
    assert refusal(volume / "scores").endswith(f"chown -R {os.getuid()}:{os.getgid()} {volume}")


def test_outside_the_image_no_volume_is_needed(mount, tmp_path, monkeypatch):
    monkeypatch.delenv("SCOREKEEPER_CONTAINER")
    assert command(tmp_path / "data", "groups", "list").exit_code == 0


@pytest.mark.parametrize(
    ("variables", "port"),
    [
        ({"PORT": "9000"}, 8000),
        ({"PORT": "9000", "SCOREKEEPER_CONTAINER": "1"}, 9000),
        ({"PORT": "", "SCOREKEEPER_CONTAINER": "1"}, 8000),
        ({"PORT": "9000", "SCOREKEEPER_CONTAINER": "1", "SCOREKEEPER_PORT": "9001"}, 9001),
    ],
)
def test_a_hosts_port_is_the_default_in_the_image_alone(monkeypatch, variables, port):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert serve.make_context("serve", args=[]).params["port"] == port

"""The Dockerfile's own lines, run in a temporary folder with no container engine."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.phones import HttpPhone
from tests.support.servers import link_in, run

ROOT = Path(__file__).parents[2]


def instructions(name):
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    return re.findall(rf"^{name} (.*)", text, re.MULTILINE)


def build_context():
    lines = re.findall(r"^[^#\n].*", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert lines[0] == "*"
    return [line[1:] for line in lines if line.startswith("!")]


def pins(lock):
    """Each package's version, with its hashes."""
    entries = (ROOT / lock).read_text().replace("\\\n", "").splitlines()
    return {entry.split()[0]: re.findall(r"--hash=\S+", entry) for entry in entries}


def test_the_image_has_the_versions_that_users_run_and_the_tests_try():
    image = pins("requirements-container.lock")
    assert pins("requirements.lock").items() < image.items()
    assert image.items() < pins("requirements-dev.lock").items()


def test_no_key_gets_into_the_build():
    assert not [name for name in build_context() if re.search(r"^\.|\*|instance", name)]


def build(folder):
    """Runs the steps that install, and gives the image's environment."""
    (source := folder / "source").mkdir()
    for name in build_context():
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    venv, path = folder / "venv", f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    for step in instructions("RUN"):
        if "/opt/scorekeeper" in step:
            step = step.replace("/opt/scorekeeper", str(venv))
            quicker = os.environ | {"PATH": path, "PIP_COMPILE": "0"}
            subprocess.run(step, shell=True, cwd=source, env=quicker, check=True)
    shutil.rmtree(source)
    variables = instructions("ENV")[-1].replace("/opt/scorekeeper", str(venv)).split()
    return dict(each.replace("$PATH", os.defpath).split("=") for each in variables)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_the_image_refuses_a_disk_that_it_would_lose_and_serves_postgresql(tmp_path, database_url):
    port, serve = free_port(), json.loads(*instructions("CMD"))
    check = json.loads(instructions("HEALTHCHECK")[0].partition(" CMD ")[2])
    variables = build(tmp_path) | {"PORT": str(port), "SCOREKEEPER_HOST": "127.0.0.1"}
    image = {"env": variables, "cwd": tmp_path}

    refused = run("--data-dir", "/no-volume-is-mounted-here", command=serve, **image)
    assert (refused.returncode, "is not on a volume" in refused.stderr) == (1, True)
    assert run(command=check, **image).returncode == 1

    variables["SCOREKEEPER_DATABASE_URL"] = database_url
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **image) as server:
        try:
            log = server.stdout.readline()
            assert run(command=check, **image).returncode == 0
            listed = run("groups", "list", command=["scorekeeper"], **image)
            assert f":{port}/join/" in listed.stdout
            phone = HttpPhone(f"http://127.0.0.1:{port}").opening(link_in(listed))
            phone.record(phone.start("blitz", "Ana", "Ben"), "showdown", {"lowest": [1]})
        finally:
            server.terminate()
        log += server.stdout.read()
    assert (server.returncode, "groups list" in log, "/join/" in log) == (0, True, False)

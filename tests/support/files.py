"""Session files, and the commands that take them."""

import io
import json

from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.exchange.session_file import score_session
from tests.support.phones import Answer


def command(data_dir, *arguments):
    arguments = [*map(str, arguments), "--data-dir", str(data_dir)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def exported(data_dir, *flags):
    result = command(data_dir, "export", "-", *flags)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def plain(**keys):
    entries = [{"kind": "round", "scores": [3, 1]}]
    return {"game": "plain", "players": ["Ana", "Ben"], "entries": entries, **keys}


def file_of(*sessions, **keys):
    return json.dumps({"format": 1, "sessions": sessions, **keys}).encode()


def stored_totals(data_dir):
    """Of the sessions outside the bin."""
    sessions = [each for each in exported(data_dir)["sessions"] if not each.get("binned")]
    tables = (score_session(each).table for each in sessions)
    return [dict(zip(table.names, table.totals, strict=True)) for table in tables]


def importing(data_dir, content, *flags, name="sessions.json"):
    file = data_dir.with_name(name)
    file.write_bytes(content)
    return command(data_dir, "import", file, *flags)


def upload(phone, content, name="sessions.json"):
    form = phone.get("/data").form()
    fields = {**form.fields.to_dict(), "file": (io.BytesIO(content), name)}
    response = phone.client.post(form.action, data=fields, buffered=True)
    return Answer(response.status_code, response.headers, response.get_data())

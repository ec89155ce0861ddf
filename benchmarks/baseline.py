"""Bare Flask routes on Scorekeeper's own server and database settings, to measure against."""

import argparse
from pathlib import Path

from flask import Flask
from sqlalchemy import text

from scorekeeper import server
from scorekeeper.settings import Settings
from scorekeeper.storage.startup import open_database


def main() -> None:
    flags = argparse.ArgumentParser()
    for name in ("command", "--host", "--port", "--data-dir", "--database-url"):
        flags.add_argument(name)
    given = flags.parse_args()
    settings = Settings(Path(given.data_dir), host=given.host, port=int(given.port))
    database, app = open_database(settings), Flask(__name__)
    with database.writing() as db:
        db.connection().execute(text("CREATE TABLE bare (id INTEGER PRIMARY KEY, value TEXT)"))

    @app.get("/nothing")
    def nothing() -> tuple[str, int]:
        return "", 204

    @app.post("/insert")
    def insert() -> str:
        with database.writing() as db:
            db.connection().execute(text("INSERT INTO bare (value) VALUES ('a round')"))
        return "saved"

    listener = server.listen(settings)
    ready = f"http://{given.host}:{listener.getsockname()[1]}/join/none"
    server.run(app, listener, when_ready=lambda: print(ready, flush=True))


if __name__ == "__main__":
    main()

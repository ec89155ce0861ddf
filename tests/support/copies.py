"""What someone gets who copies `scorekeeper.db` and nothing else."""

import sqlite3
import subprocess
from contextlib import closing


def sessions_in_copy(data_dir):
    """`None` if the copy can't be read."""
    copy = data_dir.with_name("copy.db")
    # In a process of its own, since closing the file here would drop this one's locks on it.
    subprocess.run(["cp", data_dir / "scorekeeper.db", copy], check=True)
    try:
        with closing(sqlite3.connect(f"{copy.as_uri()}?immutable=1", uri=True)) as connection:
            return connection.execute("SELECT count(*) FROM session").fetchone()[0]
    except sqlite3.DatabaseError:
        return None

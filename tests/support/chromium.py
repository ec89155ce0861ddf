import os
import shutil

from tests.support.players import HOST
from tests.support.servers import require

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first is the same engine without the browser's own windows, and much quicker."""


def launch_options(*more_flags):
    found = next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *NAMES))), None)
    require(found, "Chromium is missing: apt-get install chromium-headless-shell, or set CHROMIUM.")
    # Under a name that is not localhost, a page gets no more than a phone's would.
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [rules, "--no-proxy-server", "--disable-gpu"]  # an emulated GPU is slower than none
    return {"executable_path": found, "args": [*flags, *more_flags]}

"""WebKit and Firefox as their distributions ship them, 390 px wide, driven by Selenium.

Each is given the server as its proxy. So it can open a name that is not localhost, gets no more
than a phone on plain http would, and reaches nothing else.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import JavascriptException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.players import HOST, PHONE
from tests.support.servers import require

ORIGIN = f"http://{HOST}"

# MiniBrowser's toolbar would keep its window wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; font-size: 4px; }"
_SAFARIS_STACK = {"JSC_maxPerThreadStackUsage": str(512 * 1024)}


def _through(port, options):
    options.proxy = Proxy({"httpProxy": f"127.0.0.1:{port}", "sslProxy": f"127.0.0.1:{port}"})
    return options


def _environment(folder):
    """Keeps the browser's files out of the user's home."""
    places = ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")
    return os.environ | dict.fromkeys(places, str(folder))


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit(port, folder, user_agent=None):
    """Without `popover`, like iOS 16, and with a stack as small as Safari's."""
    driver = shutil.which("WebKitWebDriver")
    binary = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    require(
        driver and binary and shutil.which("Xvfb"),
        "WebKit is missing: apt-get install webkit2gtk-driver xvfb",
    )
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(_NARROW_TOOLBAR)
    options = _through(port, webdriver.WebKitGTKOptions())
    options.binary_location = str(binary)
    options.add_argument("--automation")
    options.add_argument("--features=-PopoverAttribute")
    if user_agent:
        options.add_argument(f"--user-agent={user_agent}")
    with _virtual_screen() as display:
        # An emulated GPU is slower than none.
        screen = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(
            driver, env=_environment(folder) | screen | _SAFARIS_STACK
        )
        with webdriver.WebKitGTK(options=options, service=service) as browser:
            browser.set_window_size(**PHONE)
            yield browser


@contextmanager
def firefox(port, folder):
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    require(binary, "Firefox is missing: apt-get install firefox-esr")
    driver = require(
        shutil.which("geckodriver") or shutil.which(f"{sys.prefix}/geckodriver/bin/geckodriver"),
        "geckodriver is missing: put it on the PATH, or run "
        "micromamba create --prefix ./.venv/geckodriver --channel conda-forge geckodriver",
    )
    options = _through(port, webdriver.FirefoxOptions())
    options.binary_location, options.enable_bidi = binary, True
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    service = webdriver.FirefoxService(driver, env=_environment(folder))
    with webdriver.Firefox(options=options, service=service) as browser:
        browser.browsing_context.set_viewport(context=browser.current_window_handle, viewport=PHONE)
        yield browser


class Tab:
    """Elements are named by CSS selectors."""

    def __init__(self, browser):
        self.browser, self.run = browser, browser.execute_script

    def open(self, path):
        self.browser.get(ORIGIN + path)

    def wait_for(self, expected, expression, *arguments):
        """Until a JavaScript expression has that value, on a page that has finished loading."""
        script = f"return document.readyState === 'complete' ? {expression} : 'still loading'"
        wait = WebDriverWait(self.browser, 15, 0.05, ignored_exceptions=[JavascriptException])
        with suppress(TimeoutException):
            return wait.until(lambda _: self.run(script, *arguments) == expected)
        found = self.run(script, *arguments)
        pytest.fail(f"{self.browser.current_url}: {arguments or expression} is {found!r}")

    def sees(self, selector, *expected, read="innerText"):
        """All that are shown, so with nothing expected there must be none."""
        shown = "[...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility())"
        self.wait_for(list(expected), f"{shown}.map((e) => e[arguments[1]].trim())", selector, read)

    def sees_text(self, text):
        self.wait_for(True, "document.body.innerText.includes(arguments[0])", text)

    def find(self, selector):
        self.wait_for(True, "!!document.querySelector(arguments[0])?.checkVisibility()", selector)
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector):
        self.find(selector).click()

    def type_in(self, selector, text):
        self.find(selector).send_keys(text)

"""A round and an import in WebKit and in Firefox, with the host stopped."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.files import file_of, plain
from tests.support.other_browsers import Tab, firefox, webkit
from tests.support.pocket import IPHONE, STARTING_MS

_OPENED_OR_NOT = "header.bar, [data-step]:not([hidden], [data-step=loading]):not(:has(progress))"


@pytest.mark.parametrize("is_iphone", [True, False], ids=["webkit", "firefox"])
def test_a_round_and_an_import_with_no_network(is_iphone, host, tmp_path):
    with (
        webkit(host.port, tmp_path, IPHONE)
        if is_iphone
        else firefox(host.port, tmp_path) as browser
    ):
        tab = Tab(browser)
        with host.serving():
            browser.get(host.url)
            if is_iphone:
                tab.tap("[lang=en] [data-install]")
            wait = WebDriverWait(browser, STARTING_MS / 1000)
            wait.until(lambda _: browser.find_elements(By.CSS_SELECTOR, _OPENED_OR_NOT))
        tab.sees_text("Start a session")
        tab.tap(".tile[href$='/new/plain']")
        tab.find("[name=players]")
        for box, name in zip(
            browser.find_elements(By.NAME, "players"), ["Ana", "Ben"], strict=False
        ):
            box.send_keys(name)
        tab.tap("button.primary")
        tab.type_in("[name=scores-0]", "3")
        tab.type_in("[name=scores-1]", "1")
        tab.tap("[data-entry=round] button.primary")
        tab.sees("[data-total]", "3", "1")
        browser.get(browser.current_url)  # Selenium's refresh goes past the worker in Firefox
        tab.sees("[data-total]", "3", "1")

        (tmp_path / "sessions.json").write_bytes(file_of(plain(), plain(title="Second")))
        browser.get(f"{host.url}data")
        tab.type_in("[type=file]", str(tmp_path / "sessions.json"))
        tab.tap("form button.primary")
        tab.sees_text("2 sessions imported.")

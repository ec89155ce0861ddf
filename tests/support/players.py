"""Someone at the table with a phone's browser. Every tap and every typed field is counted."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

HOST = "table.test"
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 320, "height": 568}

_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((target) => target.checkVisibility() && !target.matches("p a"))
  .map((target) => target.matches(".whole") ? target.closest("tbody") : target)
  .filter((target) => {
    const { width, height } = target.getBoundingClientRect();
    return Math.min(width, height) < 43.5;
  })
  .map((target) => target.outerHTML.slice(0, 120))"""

_AXE_VIOLATIONS = "async ([part, options]) => (await axe.run(part ?? document, options)).violations"


class Player:
    def __init__(self, browser, server, viewport=PHONE, **context_options):
        self.server, self.origin = server, f"http://{HOST}:{server.port}"
        context = browser.new_context(viewport=viewport, has_touch=True, **context_options)
        self.actions = 0
        self.script_errors = []
        self.use(context.new_page())

    def use(self, page):
        self.page = page
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        self.page.on("console", self._note_broken_policy)

    def _note_broken_policy(self, message):
        if "Content Security Policy" in message.text:
            self.script_errors.append(message.text)

    def take_over(self, phone):
        """Its cookie, which is quicker than opening a link and the page that it leads to."""
        cookies = [{"name": c.name, "value": c.value, "url": self.origin} for c in phone.cookies]
        self.page.context.add_cookies([cookie | {"httpOnly": True} for cookie in cookies])

    def open(self, path):
        self.page.goto(self.origin + path)

    def sit_down(self, game, *names, **fields):
        """Start a session the quick way, and open it. Returns its path."""
        session = self.server.member().start(game, *names, **fields)
        self.open(session)
        return session

    @property
    def form(self):
        """The one that is open. Finish, under the sheet, opens without closing the round's."""
        return self.page.locator(".panel[open] > form").last

    def tap(self, target):
        self.actions += 1
        target.click()
        self.page.wait_for_load_state()  # a new page can be tapped before its scripts have run

    def choose(self, name, value):
        self.tap(self.control(name, value))

    def control(self, name, value=None):
        chosen = "" if value is None else f'[value="{value}"]'
        return self.form.locator(f'[name="{name}"]{chosen}')

    def type_in(self, target, text):
        """A tap to get the keyboard, and one action for the typing."""
        target = self.control(target) if isinstance(target, str) else target
        self.tap(target)
        self.actions += 1
        target.fill(str(text))

    def unfold(self, summary):
        self.tap(self.page.locator("summary:visible", has_text=summary))

    def menu(self, item):
        self.tap(self.page.locator("[popovertarget=menu]"))
        self.tap(self.page.locator("#menu").get_by_role("link", name=re.compile(f"^{item}")))

    def press_save(self):
        self.tap(self.form.locator("button.primary"))

    def save(self, button=None):
        """Press Save, or another button that saves, and wait for the new sheet."""
        revision = self.page.locator("#standings").get_attribute("data-revision")
        self.tap(button or self.form.locator("button.primary"))
        expect(self.page.locator("#forms")).not_to_have_attribute("data-revision", revision)
        expect(self.page.locator("#forms[inert]")).to_have_count(0)

    def undo(self):
        self.save(self.page.locator("#undo"))

    def sees_totals(self, *totals):
        shown = [str(total).replace("-", "−") for total in totals]
        expect(self.page.locator("[data-total]")).to_have_text(shown, use_inner_text=True)

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def sideways_overflow(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        )

    def small_targets(self):
        return self.page.evaluate(_SMALL_TARGETS)

    def axe_findings(self, include=None, **options):
        """`options` are those of `axe.run`."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate(
            _AXE_VIOLATIONS, [include, {"resultTypes": ["violations"], **options}]
        )
        return [f"{rule['id']}: {node['html'][:120]}" for rule in found for node in rule["nodes"]]

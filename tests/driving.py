"""Using the app as a person does: its own process on a free port, and Chromium."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update"]
PATIENCE = 240_000
"""In milliseconds. The first fight may have to be compiled."""


@contextmanager
def running_app(folder):
    command = [sys.executable, "-m", "tenagain", "app", str(folder), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


class User:
    def __init__(self, browser, address, width=1400):
        self.context = browser.new_context(
            viewport={"width": width, "height": 900}, permissions=["clipboard-read", "clipboard-write"]
        )
        self.page, self.requests, self.faults = self.context.new_page(), [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note)
        self.page.goto(address)
        self.heard()

    def _note(self, line):
        if line.type == "error":
            self.faults.append(line.text)

    def heard(self):
        """Waits until the page shows the reply to all that was done."""
        expect(self.page.locator("#workspace")).to_have_attribute("aria-busy", "false", timeout=PATIENCE)

    def wait(self):
        self.heard()
        expect(self.page.locator("#status .busy")).to_have_count(0, timeout=PATIENCE)

    def click(self, name, within=None):
        """The full forms of a wizard's question are behind "More…", and some lists are folded."""
        self.heard()
        button = self.group(within).get_by_role("button", name=name, exact=True, include_hidden=True).first
        if name in ("Sliders", "Set up", "Vary and study", "YAML") and not button.count():
            self.click("More…")
        for fold in button.locator("xpath=ancestor::details[not(@open)]/summary").all():
            fold.click()
        button.click()
        self.heard()

    def ask(self, question):
        self.click("Questions")
        self.click(question)

    def group(self, name):
        return self.page.locator(f'[role=group][aria-label="{name}"]') if name else self.page

    def control(self, label, within=None):
        controls = self.page.locator("input, select, textarea")
        return self.group(within).get_by_label(label, exact=True).and_(controls).first

    def choose(self, label, option, within=None):
        self.control(label, within).select_option(option)
        self.heard()

    def type(self, label, text, within=None):
        self.control(label, within).fill(text)
        self.page.keyboard.press("Tab")
        self.heard()

    def write(self, text):
        self.click("YAML")
        self.page.locator("#yaml textarea").fill(text)
        self.heard()

    def text(self, selector):
        self.wait()
        return " ".join(self.page.locator(selector).all_text_contents())

    @property
    def answer(self):
        return self.text("#answer .answer")

    def download(self, name):
        with self.page.expect_download(timeout=PATIENCE) as started:
            self.click(name)
        return started.value.path().read_bytes()

"""The page in a real Chromium, opened from a file as an auditor opens it."""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import sync_playwright

from execlave_reports.render.verifier import verifier_html


@dataclass(frozen=True)
class Shown:
    exit: int
    reasons: list
    text: str


class Auditor:
    def __init__(self, page, address):
        self.page, self.address, self.mishaps = page, address, []
        page.on("request", lambda sent: sent.url == address or self.mishaps.append(sent.url))
        page.on("filechooser", lambda _: None)  # from now on, no real dialog opens
        page.set_default_timeout(20_000)
        page.on("pageerror", self.mishaps.append)
        page.on("console", lambda message: self.mishaps.append(message.text))

    def open(self):
        self.page.goto(self.address)

    def verify(self, given, *keys, **audit):
        self.open()
        for name, value in audit.items():
            self.page.fill(f"#{name.removesuffix('_')}", str(value))
            self.page.keyboard.press("Enter")
        if keys:
            self.page.set_input_files("#trust", keys)
        self.page.set_input_files("#folder" if given.is_dir() else "#pack", given)
        return self.shown()

    def shown(self):
        wait = """async () => {
          const result = document.getElementById("result");
          for (let left = 4000; left && !/^\\d$/.test(result.dataset.state); left--)
            await new Promise((done) => setTimeout(done, 5));
          const reasons = [...result.querySelectorAll(".reasons li")].map((li) => li.textContent);
          return [Number(result.dataset.state), reasons, result.textContent];
        }"""
        shown = Shown(*self.page.evaluate(wait))
        assert self.mishaps == []
        return shown


@contextmanager
def opened(file):
    chromium = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    assert chromium, "Install Chromium, as .ci/system-packages does."
    file.write_bytes(verifier_html().encode())
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield Auditor(browser.new_page(offline=True), file.as_uri())
        browser.close()

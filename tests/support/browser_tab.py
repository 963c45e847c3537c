"""A person at the page."""

import json
import time

from tests.support.save_files import A, sealed

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
PATIENCE_S = 30


def stored_saves(document):
    """What the page keeps in storage for these saves."""
    return json.dumps({A: sealed(document, 1).hex()})


def until(look):
    deadline = time.monotonic() + PATIENCE_S
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return seen


class Tab:
    def __init__(self, page):
        self.page = page

    def state(self):
        return self._within_patience("kit.state()")

    def _within_patience(self, promise):
        late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE_S}000, 'no answer'))"
        return self.page.evaluate(f"Promise.race([{promise}, {late}])")

    def wait_for(self, test):
        return until(lambda: test(state := self.state()) and state)

    def wait_for_screen(self, name):
        return self.wait_for(lambda state: state["screen"] == name)

    def wait_ms(self, duration):
        """Of the board's time, however slow the machine is."""
        waiting = """async duration => {
            let state = await kit.state();
            const end = state.time_ms + duration;
            while (state.time_ms < end) state = await kit.state();
            return state;
        }"""
        return self._within_patience(f"({waiting})({duration})")

    def key(self, name):
        self.page.keyboard.down(name)
        self.wait_ms(20)
        self.page.keyboard.up(name)
        return self.wait_ms(30)

    def start_game(self, confirm=None):
        """Confirm whatever shows, until a piece falls."""
        while self.state()["screen"] != "game":
            confirm() if confirm else self.key("Enter")
            self.wait_ms(150)
        return self.wait_for(lambda state: state["piece"])

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def text(self, selector):
        return self.page.locator(selector).text_content()

    def wait_for_text(self, selector, part):
        until(lambda: part in self.text(selector))

    def type_program(self, source):
        self.page.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def download(self, button):
        with self.page.expect_download() as download:
            self.click(button)
        return download.value

    def choose_backup(self, data):
        file = {"name": "my.sav", "mimeType": "application/octet-stream", "buffer": data}
        self.page.set_input_files("#backup-file", file)

    def set_hidden(self, hidden):
        """A headless tab is never hidden."""
        self.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

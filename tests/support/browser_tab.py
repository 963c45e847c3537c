"""A person at the page."""

import base64
import io
import json
import time
import zipfile

from PIL import Image

from host_sim.simulator import load_firmware
from host_sim.stand_ins import framebuf
from tests.support.save_files import A, B, sealed

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
PATIENCE_S = 30
SEEN = {"settings": {"seen_controls": 1}}
_PASTE = """(editor, text) => editor.dispatchEvent(Object.assign(
    new Event("paste", { bubbles: true, cancelable: true }),
    { clipboardData: { getData: (kind) => (kind === "text/plain" ? text : "") } },
))"""
_NOTE_NEXT_BLOB = """() => { window.nextBlob = new Promise((resolve) => {
    URL.createObjectURL = (blob) => (blob.bytes().then((bytes) => resolve([...bytes])), "#");
    HTMLAnchorElement.prototype.click = () => {};
}); }"""


def stored_saves(document):
    """What the page keeps in storage for these saves."""
    return json.dumps({A: sealed(document, 1).hex()})


def cells_in(state):
    return sum(len(row.replace(".", "")) for row in state["stack"])


def files_in(zipped):
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def until(look):
    deadline = time.monotonic() + PATIENCE_S
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return seen


class Tab:
    def __init__(self, page):
        self.page = page

    def state(self, kit=1):
        return self._within_patience(f"kit.state({kit})")

    def kept(self):
        """All that the browser holds for the page."""
        items = self.page.evaluate("({ ...localStorage })")
        return {key.removeprefix("ak-tetris/"): text for key, text in items.items()}

    def saves(self, flash="tetris"):
        files = json.loads(self.kept()[f"flash/{flash}"])
        copies = [bytes.fromhex(files[name]) for name in (A, B) if name in files]
        return json.loads(max(copies, key=lambda data: data[6:10][::-1])[10:-4])

    def shows(self, text):
        """Whether the panel has it in the small font, lit or dark."""
        font = load_firmware("firmware.gui.font").SMALL
        width = font.width(text)
        ink = bytearray(width * font.height)
        font.draw(framebuf.FrameBuffer(ink, width, font.height, framebuf.GS8), text, 0, 0)
        url = self.page.evaluate("document.getElementById('panel').toDataURL()")
        panel = Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("L")
        panel = panel.point(lambda level: level > 0)
        places = [(x, y) for x in range(panel.width) for y in range(panel.height)]
        boxes = (panel.crop((x, y, x + width, y + font.height)).tobytes() for x, y in places)
        return not {bytes(ink), bytes(1 - pixel for pixel in ink)}.isdisjoint(boxes)

    def is_in_sight(self, selector):
        """All of it, with nothing over its middle."""
        return self.page.locator(selector).first.evaluate("""part => {
            const { left, top, right, bottom } = part.getBoundingClientRect();
            const above = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
            const fits = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
            return fits && part.contains(above);
        }""")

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

        def go_on():
            confirm() if confirm else self.key("Enter")
            return self.wait_ms(100)["screen"] == "game"

        until(lambda: self.state()["screen"] == "game" or go_on())
        return self.wait_for(lambda state: state["piece"])

    def top_out(self):
        return until(lambda: (state := self.key("Space"))["status"] != "GAME_ON" and state)

    def click(self, name):
        """The first button of that name. While a dialog shows, only its own count."""
        place = self.page.locator("dialog:last-of-type, body:not(:has(dialog))")
        place.get_by_role("button", name=name, exact=True).first.click()

    def text(self, selector):
        return self.page.locator(selector).text_content()

    def wait_for_text(self, selector, part):
        until(lambda: part in self.text(selector))

    def type_program(self, source):
        self.page.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.locator(".cm-content").evaluate(_PASTE, source)

    def run(self, source, button="Run"):
        self.type_program(source)
        self.click(button)

    def download(self, button):
        """The bytes of what that button gives."""
        if self.page.context.browser.browser_type.name == "firefox":  # which reports no download
            self.page.evaluate(_NOTE_NEXT_BLOB)
            self.click(button)
            return bytes(self._within_patience("window.nextBlob"))
        with self.page.expect_download() as download:
            self.click(button)
        return download.value.path().read_bytes()

    def choose_file(self, selector, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.set_input_files(selector, file)

    def choose_backup(self, data):
        self.choose_file("#backup-file", "my.sav", data)

    def import_backup(self, data):
        """Return what it says first."""
        self.choose_backup(data)
        question = self.text("dialog")
        self.click("Replace")
        self.wait_for_text("#notice:not([hidden])", "has been imported")
        self.click("OK")
        return question

    def set_focus(self, has_focus):
        """Every headless tab has it."""
        self.page.evaluate("value => { document.hasFocus = () => value; }", has_focus)

    def set_hidden(self, hidden):
        """A headless tab is never hidden."""
        self.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

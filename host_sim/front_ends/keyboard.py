"""Makes button presses of keys. The browser shares it, so it runs on MicroPython too."""

from collections import OrderedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from host_sim.front_ends.live import LiveBoard

# What each key presses.
KEYS = {
    "left": "left", "a": "left", "right": "right", "d": "right",
    "up": "rotate", "w": "rotate", "x": "rotate", "enter": "rotate",
    "down": "soft", "s": "soft", "space": "hard",
    "c": "hold", "z": "ccw", "p": "pause", "escape": "pause",
}  # fmt: skip
# The kit's three buttons as they are, chords and all. All front ends use these names for keys.
KIT_KEYS = {"j": "left", "k": "right", "l": "rotate"}
# Where Tetris differs from KEYS: everywhere, and in its menus.
TETRIS_KEYS = {"escape": "back"}
MENU_KEYS = {"up": "left", "w": "left", "down": "right", "s": "right", "space": "rotate"}

OTHER_SIDE = {"left": "right", "right": "left"}
# Closer presses are a chord to the firmware even if the first is let go, since that may be bounce.
FRAMES_BETWEEN_SIDES = 2


def is_key(name: str) -> bool:
    return name in KEYS or name in KIT_KEYS


class Keyboard:
    """Of the arrows that are down, only the last presses its button, so they make no chord."""

    def __init__(self, live: "LiveBoard") -> None:
        self._live = live
        # From a key, or the mouse, to its button; the oldest first.
        self._held: dict[str, str] = OrderedDict()
        self._arrows: set[str] = set()  # the keys among those that exclude each other
        self._changes: list[tuple[str, bool]] = []
        self._frames = 0
        self._pressed_in = dict.fromkeys(OTHER_SIDE, -FRAMES_BETWEEN_SIDES)
        self.pressed: set[str] = set()  # the buttons, once the changes have been made

    def press(self, key: str) -> None:
        if key in self._held or not is_key(key):
            return
        button = KIT_KEYS.get(key) or KEYS[key]
        if not self._live.simulator.main:
            button = TETRIS_KEYS.get(key, button)
            if self._is_in_menu():
                button = MENU_KEYS.get(key, button)
            if button in OTHER_SIDE and key not in KIT_KEYS:
                self._arrows.add(key)
        self.hold(key, button)

    def hold(self, source: str, button: str) -> None:
        self._held[source] = button
        self._follow()

    def release(self, source: str) -> None:
        self._held.pop(source, None)
        self._arrows.discard(source)
        self._follow()

    def release_all(self) -> None:
        self._held.clear()
        self._arrows.clear()
        self._follow()

    def frame(self) -> None:
        """Call it once in each frame, after the keys, to set the buttons."""
        while self._changes:
            button, pressed = self._changes[0]
            if pressed and button in OTHER_SIDE and self._must_wait(button):
                break
            self._live.set_button(*self._changes.pop(0))
        self._frames += 1

    def _must_wait(self, side: str) -> bool:
        other = OTHER_SIDE[side]
        if self._live.simulator.main or self._live.simulator.circuit.is_pressed(other):
            return False  # another program's business, or a chord that is meant
        if self._frames - self._pressed_in[other] < FRAMES_BETWEEN_SIDES:
            return True
        self._pressed_in[side] = self._frames
        return False

    def _is_in_menu(self) -> bool:
        app = self._live.probe.app()
        return bool(app and app.ui.navigator.current.may_sleep)

    def _follow(self) -> None:
        arrows = [button for key, button in self._held.items() if key in self._arrows]
        others = [button for key, button in self._held.items() if key not in self._arrows]
        pressed = set(others + arrows[-1:])
        self._changes += [(button, False) for button in sorted(self.pressed - pressed)]
        self._changes += [(button, True) for button in sorted(pressed - self.pressed)]
        self.pressed = pressed

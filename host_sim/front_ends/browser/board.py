"""Directs the simulated board on the page's orders, and tells the page what it shows."""

from binascii import unhexlify

from host_sim.errors import InputError
from host_sim.front_ends.browser.controls import FRAME_MS, Controls
from host_sim.front_ends.browser.glass import pixels_of
from host_sim.front_ends.browser.inside import Inside
from host_sim.front_ends.browser.save_files import SaveFiles
from host_sim.front_ends.browser.shared_flash import SharedFlash
from host_sim.hardware.clock import REBOOT
from host_sim.scripting.script_player import ScriptPlayer
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    # Sends the news, waits that many real ms (or for an order), and returns the orders.
    # The last argument is how long the board will have no news, unless it gets an order.
    Exchange = Callable[[dict[str, Any], float, int], list[list[Any]]]

UNTIL_ORDER = -1
_SAVING_MS = 200  # enough for a game to pause and be written
_INSIDE_EVERY_MS = 100
_LONGEST_QUIET_MS = 100
_IDLE_SCREENS = ("menu", "standby")  # where a reboot loses nothing


class PageBoard:
    """page/src/messages.ts describes the set-up, the orders and the news."""

    def __init__(self, setup: "dict[str, Any]", exchange: "Exchange") -> None:
        source = setup["source"]
        self.simulator = Simulator(seed=setup["seed"], main=None if source is None else "main.py")
        self._exchange = exchange
        self._player = ScriptPlayer(self.simulator, self._script_output)
        self._steps = self._player.prepare(setup["steps"]) if setup["steps"] else None
        self._controls = Controls(self.simulator, self._player.probe)
        self._saves = SaveFiles(self.simulator)
        self._flash = SharedFlash(self.simulator.flash, setup["files"], self._saves.merge)
        self._inside = Inside(self.simulator, self._player.probe, source or "", self._before_signal)
        self._news: dict[str, Any] = {}
        self._told: dict[str, Any] = {}
        self._speed = 1.0
        self._stopped = False
        self._signals_allowed = 0  # while it is stopped
        self._hidden_ms = -1  # how long the board has run unseen
        self._inside_due_ms = 0.0
        self._restoring: bytes | None = None
        self._restore_in_ms = 0

    def run(self) -> None:
        self.simulator.run(self._direct())

    def _direct(self) -> "Iterator[int]":
        if self._steps is not None:
            yield from self._player.play(self._steps)
            self._news["script_ended"] = True
            while True:
                self._meet(UNTIL_ORDER)
        yield from self._player.booted()
        while True:
            slice_ms = FRAME_MS
            if self._stopped and not self._signals_allowed or self._hidden_ms >= _SAVING_MS:
                self._meet(UNTIL_ORDER)
                continue
            if self._hidden_ms >= 0 or self._stopped or self._restoring:
                self._meet(slice_ms)
            else:
                slice_ms = max(int(FRAME_MS * self._speed), 1)
                self._meet(slice_ms / self._speed, self._quiet_ms())
            self._controls.before(slice_ms)
            yield slice_ms
            if self._hidden_ms >= 0:
                self._hidden_ms += slice_ms
            if self._has_new_saves(slice_ms):
                yield REBOOT
                yield from self._player.booted()

    def _has_new_saves(self, passed_ms: int) -> bool:
        """Put in place what was imported, or what another tab has saved, at the right moment."""
        if self._restoring:
            self._restore_in_ms -= passed_ms
            if self._restore_in_ms > 0 or not self._flash.is_settled():
                return False
            self._flash.adopt()
            self._news["imported"] = {"replaced": self._saves.backup(self._flash.files())}
            self._saves.restore(self._restoring)
            self._restoring = None
            return True
        if self._flash.is_behind() and self._player.probe.screen() in _IDLE_SCREENS:
            self._flash.adopt()
            return True
        return False

    def _quiet_ms(self) -> int:
        """Only the game says when it is next due."""
        app = self._player.probe.app()
        is_resting = app and self.simulator.clock.idle and not self._controls.are_changing()
        return min(app.loop.wait_ms(), _LONGEST_QUIET_MS) if is_resting else 0

    def _before_signal(self) -> None:
        """A stopped board waits here, in the middle of the kernel's dispatch."""
        clock = self.simulator.clock
        held, clock.held = clock.held, True
        while self._stopped and not self._signals_allowed:
            self._meet(UNTIL_ORDER)
        clock.held = held
        self._signals_allowed = max(self._signals_allowed - 1, 0)

    def _meet(self, wait_ms: float, quiet_ms: int = 0) -> None:
        self._gather_news(wait_ms)
        news, self._news = self._news, {}
        for order in self._exchange(news, wait_ms, quiet_ms):
            getattr(self, "_on_" + order[0])(*order[1:])

    def _gather_news(self, wait_ms: float) -> None:
        simulator, news = self.simulator, self._news
        self._look_at_panel()
        self._tell("hertz", 0 if wait_ms < 0 else simulator.circuit.buzzer_hertz())
        self._tell("led", simulator.circuit.led_brightness())
        self._tell("pressed", sorted(self._controls.keyboard.pressed))
        self._tell("program", simulator.program)
        offer = self._flash.offer()
        if offer:
            news["save"] = offer
        if self._inside.is_open:
            self._inside_due_ms -= wait_ms
            if wait_ms < 0 or self._inside_due_ms <= 0:
                self._inside_due_ms = _INSIDE_EVERY_MS
                news["inside"] = self._inside.report()

    def _tell(self, name: str, value: object) -> None:
        if self._told.get(name) != value:
            self._told[name] = self._news[name] = value

    def _look_at_panel(self) -> None:
        panel = self.simulator.panel
        if self._told.get("changes") != panel.changes:
            self._told["changes"] = panel.changes
            self._news["panel"] = {
                "pixels": pixels_of(panel),
                "turns": panel.quarter_turns() if panel.on else None,
                "contrast": panel.contrast,
            }

    def _script_output(self, word: str, argument: object) -> None:
        self._news[word] = argument
        self._meet(0)

    def _on_key(self, key: str, down: bool) -> None:
        keyboard = self._controls.keyboard
        (keyboard.press if down else keyboard.release)(key)

    def _on_touch(self, finger: str, button: "str | None") -> None:
        if button:
            self._controls.keyboard.hold(finger, button)
        else:
            self._controls.keyboard.release(finger)

    def _on_away(self) -> None:
        self._controls.let_go(pause=not self._stopped)

    def _on_hidden(self, hidden: bool) -> None:
        self._hidden_ms = 0 if hidden else -1
        if hidden:
            self._on_away()

    def _on_inside(self, is_open: bool) -> None:
        self._inside.set_open(is_open)
        self._inside_due_ms = 0
        if not is_open:
            self._on_pace(1, False)

    def _on_pace(self, speed: float, stopped: bool) -> None:
        self._speed, self._stopped, self._signals_allowed = speed, stopped, 0

    def _on_step(self) -> None:
        self._stopped = True
        self._signals_allowed += 1

    def _on_stored(self, files: "dict[str, str]", accepted: "bool | None") -> None:
        self._flash.hear(files, accepted)

    def _on_state(self) -> None:
        self._news["state"] = self._player.state()

    def _on_export(self) -> None:
        self._news["exported"] = self._saves.backup(self._flash.newest())

    def _on_import(self, data: str) -> None:
        try:
            self._restoring = self._saves.payload_of_backup(unhexlify(data))
        except InputError as error:
            self._news["refused"] = str(error)
        else:  # a running game is saved first, so that it is among the replaced saves
            self._stopped, self._restore_in_ms = False, _SAVING_MS
            self._on_away()

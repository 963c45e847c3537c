"""Directs the simulated board on the page's orders, and tells the page what it shows."""

from binascii import unhexlify

from host_sim.errors import InputError
from host_sim.front_ends.browser.controls import FRAME_MS, Controls
from host_sim.front_ends.browser.glass import pixels_of
from host_sim.front_ends.browser.inside import Inside
from host_sim.front_ends.browser.key_cards import KeyCards
from host_sim.front_ends.browser.live_saves import LiveSaves
from host_sim.front_ends.browser.save_files import SaveFiles
from host_sim.front_ends.browser.shared_flash import SharedFlash
from host_sim.front_ends.browser.versus import Versus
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
_CHOSEN_RULES = -1  # as in firmware/ui/signals.py
_IDLE_SCREENS = ("menu", "standby")  # where a reboot loses nothing


class PageBoard:
    """page/src/messages.ts describes the set-up, the orders and the news."""

    def __init__(self, setup: "dict[str, Any]", exchange: "Exchange") -> None:
        self.simulator = Simulator(seed=setup["seed"], main=setup["main"])
        if self.simulator.own:
            self.simulator.before_boot.append(self._let_signals_take_time)
            self.simulator.own.advice.has_options = False
        self._exchange = exchange
        self._player = ScriptPlayer(self.simulator, self._script_output)
        self._steps = self._player.prepare(setup["steps"]) if setup["steps"] else None
        self._controls = Controls(self.simulator, self._player.probe)
        self._saves = SaveFiles(self.simulator)
        self._flash = SharedFlash(self.simulator.flash, setup["files"], self._saves.merge)
        self._inside = Inside(self.simulator, self._player.probe, "", self._before_signal)
        self._live_saves = LiveSaves(self.simulator, setup["first_game_number"])
        self._key_cards = KeyCards(self.simulator)
        self._versus = Versus(self.simulator, setup["is_second_kit"])
        self._app: Any = None  # the one that those are attached to
        # Each waits until Tetris rests, and gets its Context.
        self._chores: list[Callable[[Any], None]] = []
        if setup["is_second_kit"]:
            self._chores.append(self._versus.enter)
        self._news: dict[str, Any] = {}
        self._told: dict[str, Any] = {}
        self._speed = 1.0
        self._stopped = False
        self._signals_allowed = 0  # while it is stopped
        self._hidden_ms = -1  # how long the board has run unseen
        self._inside_due_ms = 0.0
        self._restoring: bytes | None = None
        self._restore_in_ms = 0
        self._stops_at_first_signal = False
        self._first_orders = setup["orders"]

    def run(self) -> None:
        self._obey(self._first_orders)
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
            self._look_after_tetris()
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

    def _look_after_tetris(self) -> None:
        app = self._player.probe.app()
        if not app:
            if self.simulator.main:  # a launcher may have been running Tetris
                self._tell("has_hold", None)
            return
        if app is not self._app:
            self._app = app
            self._live_saves.attach(app)
            self._key_cards.attach()
            self._versus.plug_in()
        if self._chores and self._is_resting():
            self._chores.pop(0)(app.ui)
        if self._is_resting():
            self._live_saves.keep_if_changed()
            ui = app.ui
            in_game = ui.navigator.name in ("game", "pause", "controls")
            rules = app.manager.rules if in_game else ui.rules_of_game(_CHOSEN_RULES)
            self._tell("has_hold", bool(rules.guideline))
            self._tell("versus", self._versus.is_on(ui))

    def _is_resting(self) -> bool:
        return self.simulator.clock.idle and not self._app.kernel.has_messages()

    def _let_signals_take_time(self) -> None:
        """Or a task that posts to itself for ever would hold time up, and the page with it."""
        spin = self.simulator.clock.spin
        self.simulator.loader.load("firmware.kernel.kernel").Kernel.trace = lambda *_: spin()

    def _has_new_saves(self, passed_ms: int) -> bool:
        """Put in place what was imported, or what another tab has saved, at the right moment."""
        if self._restoring:
            self._restore_in_ms -= passed_ms
            if self._restore_in_ms > 0 or not self._flash.is_settled():
                return False
            self._flash.adopt()
            files = self._flash.files()
            self._news["imported"] = {
                "replaced": self._saves.backup(files),
                "summary": self._saves.summary_of(files),
            }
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
        if self._stops_at_first_signal:
            self._on_pace(self._speed, True)
        held, clock.held = clock.held, True
        while self._stopped and not self._signals_allowed:
            self._meet(UNTIL_ORDER)
        clock.held = held
        self._signals_allowed = max(self._signals_allowed - 1, 0)

    def _meet(self, wait_ms: float, quiet_ms: int = 0) -> None:
        self._gather_news(wait_ms)
        news, self._news = self._news, {}
        self._obey(self._exchange(news, wait_ms, quiet_ms))

    def _obey(self, orders: "list[list[Any]]") -> None:
        for order in orders:
            getattr(self, "_on_" + order[0])(*order[1:])

    def _gather_news(self, wait_ms: float) -> None:
        simulator, news = self.simulator, self._news
        self._look_at_panel()
        self._tell("hertz", 0 if wait_ms < 0 else simulator.circuit.buzzer_hertz())
        self._tell("led", simulator.circuit.led_brightness())
        self._tell("pressed", sorted(self._controls.keyboard.pressed))
        has_crashed = self._player.probe.has_crashed()
        self._tell("program", "crashed" if has_crashed else simulator.program)
        self._tell("typing", bool(self._controls.initials.screen()))
        sent = self._versus.take_sent()
        if sent:
            news["sent"] = sent
        offer = self._flash.offer()
        if offer:
            news["save"] = offer
        if self._inside.is_open:
            self._inside_due_ms -= wait_ms
            if wait_ms < 0 or self._inside_due_ms <= 0:
                self._inside_due_ms = _INSIDE_EVERY_MS
                presses = self._controls.presses_waiting()
                news["inside"] = dict(self._inside.report(), presses=presses)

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
        self._controls.add(key, down)

    def _on_touch(self, finger: str, button: "str | None") -> None:
        self._controls.add(finger, bool(button), button or "")

    def _on_caps(self, caps: "dict[str, str]") -> None:
        self._key_cards.caps = caps

    def _on_received(self, data: str) -> None:
        self._versus.receive(data)

    def _on_leave_versus(self) -> None:
        self._chores.append(self._versus.leave)

    def _on_away(self) -> None:
        if not self._stopped:  # first, or letting go of a chord would drop the piece
            self._controls.pause_game()
        self._controls.add("", False)

    def _on_hidden(self, hidden: bool) -> None:
        self._hidden_ms = 0 if hidden else -1
        if hidden:
            self._on_away()

    def _on_inside(self, is_open: bool, hides_sound: bool) -> None:
        self._inside.hides_sound = hides_sound
        self._inside.set_open(is_open)
        self._inside_due_ms = 0
        if not is_open:
            self._on_pace(1, False)

    def _on_pace(self, speed: float, stopped: bool) -> None:
        self._speed, self._stopped, self._signals_allowed = speed, stopped, 0
        self._stops_at_first_signal = False
        self._controls.is_time_slow = stopped or speed < 1

    def _on_stop_at_first_signal(self) -> None:
        self._stops_at_first_signal = self._controls.is_time_slow = True

    def _on_step(self) -> None:
        self._stopped, self._stops_at_first_signal = True, False
        self._signals_allowed += 1

    def _on_stored(self, files: "dict[str, str]", accepted: "bool | None") -> None:
        self._flash.hear(files, accepted)

    def _on_state(self) -> None:
        self._news["state"] = self._player.state()

    def _on_export(self) -> None:
        self._news["exported"] = self._saves.backup(self._flash.newest())

    def _on_compare(self, data: str) -> None:
        payload = self._payload_of(data)
        if payload:
            own = self._saves.summary_of(self._flash.newest())
            self._news["compared"] = {"own": own, "offered": self._saves.summary(payload)}

    def _on_import(self, data: str) -> None:
        self._restoring = self._payload_of(data)
        if self._restoring:  # a running game is saved first, so that it is among the replaced saves
            self._stopped, self._restore_in_ms = False, _SAVING_MS
            self._on_away()

    def _payload_of(self, backup: str) -> "bytes | None":
        try:
            return self._saves.payload_of_backup(unhexlify(backup))
        except InputError as error:
            self._news["refused"] = str(error)
            return None

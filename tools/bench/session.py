"""One power-on of the emulated Pico, which all the measurements share: a boot costs a minute."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from host_sim.errors import ToolError
from host_sim.simulator import load_firmware
from tools.bench.booting import EXTRAS_FOLDER, boot, first_picture_ms, paused_game
from tools.bench.emulator import MARK_PIN

_MENU_BY_MS = 2600  # after power-on
_READY_MS = 1400  # from a game's start to a piece that is in play


class Session:
    """The plain build, booted to its Menu. tools/on_board/stage.py is loaded after that."""

    def __init__(self, image: Path, baseline: bool) -> None:
        self.baseline = baseline
        self.pico = pico = boot(image, baseline, paused_game(), extras=("stage", "observer"))
        pico.chip.pio = []  # the game uses none, and the emulator asks each at every instruction
        self.first_picture_ms = first_picture_ms(pico)
        pico.run(_MENU_BY_MS - pico.now_ms())
        self.settle()
        self.menu_ms = pico.change_times[-1]
        self.mark_times: list[float] = []
        pico.chip.gpio[MARK_PIN].add_listener(lambda *_: self.mark_times.append(pico.now_ms()))
        self.do(f"import sys; sys.path.append({EXTRAS_FOLDER!r}); from stage import *; wire()")

    def do(self, code: str) -> Any:
        """Stop the game with Ctrl-C, run a line, and let the game go on. Return what it prints."""
        answer = self.pico.ask(code)
        self.pico.type_line("go()")
        return answer

    def settle(self, still_ms: float = 120) -> None:
        """Wait until the picture has been still, and the CPU has next to nothing to do."""
        pico = self.pico
        pico.run_until(
            lambda: pico.now_ms() - pico.change_times[-1] > still_ms and pico.busy_share(10) < 0.6,
            8000,
            "still picture",
        )

    def show(self, screen: str, argument: int = 0) -> None:
        self.do(f"ui.navigator.show({screen!r}, {argument})")
        self.settle()

    def begin(self, rules: str, upright: bool = False) -> None:
        place = load_firmware("firmware.game.rules").RULE_NAMES.index(rules)
        self.do(f"play({place}, {int(upright)})")

    def play(
        self, rules: str, stack: str, piece: str, upright: bool = False, lines: int = 0
    ) -> None:
        self.begin(rules, upright)
        self.do(f"lay({stack!r}, {piece!r}, {lines})")
        self.pico.run(_READY_MS)

    def next_tick_ms(self) -> float:
        """Wait for the piece to fall. That begins to show 2 ms after the tick."""
        pico = self.pico
        self.settle(100)
        seen = len(pico.change_times)
        pico.run_until(lambda: len(pico.change_times) > seen, 1100, "falling piece")
        return pico.change_times[seen] - 2

    def timed(self, act: Callable[[], None], what: str) -> float:
        """Milliseconds from now to the last pixel that changes while `act` runs."""
        began = self.pico.now_ms()
        act()
        if self.pico.change_times[-1] < began:
            said = self.pico.console[-600:].decode(errors="replace")
            raise ToolError(f"{what} changed nothing\n{said}")
        return self.pico.change_times[-1] - began

    def timed_tap(self, button: str) -> float:
        """In a menu, or to leave one."""

        def tap() -> None:
            self.pico.tap(button, 20, 0)
            self.settle()

        return self.timed(tap, f"a press of {button}")


session = cache(Session)

"""From power-on to a program's loop, and back there after a crash."""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from micropython import const

from firmware.gui.painter import Painter
from firmware.system.hardware import Hardware
from firmware.system.heap import Heap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from firmware.system.kit import Kit


class Power:
    """Call `run`, or where nothing may block, `step` again and again."""

    crashed = False  # while the crash screen shows

    def __init__(self, make_kit: "Callable[[Hardware, Painter], Kit]") -> None:
        """`make_kit` sets the program up: at power-on, and again after each crash."""
        self._make_kit = make_kit
        self._kit: Kit | None = None
        self._hardware: Hardware | None = None
        self._may_block = False
        self._waits = self._live()
        self._due = ticks_ms()

    def run(self) -> None:
        """Until Ctrl-C, which leaves the buzzer off."""
        self._may_block = True
        try:
            for wait_ms in self._waits:
                sleep_ms(wait_ms)
        finally:
            self.close()

    def step(self) -> int:
        """Do a little. Return the milliseconds until the next step is due; sooner is harmless."""
        if self._kit is None and ticks_diff(self._due, ticks_ms()) > 0:
            return ticks_diff(self._due, ticks_ms())
        wait_ms = next(self._waits)
        self._due = ticks_add(ticks_ms(), wait_ms)
        return wait_ms

    def close(self) -> None:
        if self._hardware:
            self._hardware.close()

    def forget_program(self) -> None:
        """After a crash, drop whatever else still refers to the program, to free its heap."""

    def _live(self) -> "Iterator[int]":
        heap = Heap()
        yield from self._bring_up()
        heap.forget()
        hardware = self._hardware
        assert hardware
        painter = Painter(hardware.oled)
        while True:
            try:
                self._kit = self._make_kit(hardware, painter)
                if self._may_block:
                    self._kit.run()
                while True:
                    yield self._kit.loop.step()
            except Exception as error:
                yield from self._recover(hardware, painter, error)

    def _bring_up(self) -> "Iterator[int]":
        from firmware.system.bring_up import bring_up_in_steps

        self._hardware = yield from bring_up_in_steps()

    def _recover(self, hardware: Hardware, painter: Painter, error: Exception) -> "Iterator[int]":
        hardware.buzzer.tone(0)
        try:
            if self._kit:
                self._kit.rescue()
        except Exception:
            print("could not save")
        self._kit = None
        self.forget_program()
        heap = Heap()
        heap.tidy()
        from firmware.system.crash import log_crash, show_crash_in_steps

        log_crash(error)
        Power.crashed = True
        yield from show_crash_in_steps(hardware, painter, error)
        Power.crashed = False
        heap.forget()

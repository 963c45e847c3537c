"""One clock for any number of boards. With stepped programs it runs on MicroPython too."""

from host_sim.hardware.clock import NEVER, REBOOT, UNTIL_IDLE, Halt, PowerCut
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    Start = Callable[[Simulator], Any]


def stepped_game(simulator: Simulator) -> "Any":
    """A `start` for `SharedClock`."""
    return simulator.loader.load("firmware.start").power_on()


class _BlockingBoard:
    """Its main.py never returns, so it runs in a greenlet, which gives way when time passes."""

    def __init__(self, simulator: Simulator) -> None:
        from greenlet import getcurrent, greenlet

        self.simulator, self.clock = simulator, simulator.clock
        self.ahead_us = 0
        self._current = getcurrent
        self._runner = greenlet(lambda: simulator.run(iter(())))
        self.clock.give_way = self._give_way

    def wait_us(self) -> int:
        if self._runner.dead:
            return NEVER
        return self.clock.due_us() - self.clock.now_us if self._runner else 0

    def run(self) -> None:
        self._runner.parent = self._current()
        self._runner.switch()

    def stop(self) -> None:
        while self._runner:
            self.clock.unwinding, self.clock.held = Halt, False
            self.run()

    def _give_way(self) -> None:
        assert self._runner.parent is not None
        self._runner.parent.switch()


class _SteppedBoard:
    """A step cannot be broken off, so the time that it spends puts its board a little ahead."""

    def __init__(self, simulator: Simulator, start: "Start") -> None:
        self.simulator, self.clock = simulator, simulator.clock
        self.ahead_us = 0
        self._start = start
        self._program: Any = None
        self._step_us = 0
        self._on = False
        self.clock.director = iter(())
        self.clock.give_way = self._give_way

    def wait_us(self) -> int:
        clock = self.clock
        if clock.stirred or clock.unwinding or not self._on:
            return self.ahead_us
        due_us = min([self._step_us, clock.stir_at_us] + [alarm.due_us for alarm in clock.alarms])
        return self.ahead_us + max(due_us - clock.now_us, 0)

    def run(self) -> None:
        simulator, clock = self.simulator, self.clock
        try:
            if clock.unwinding or not self._on:
                self._boot()
            else:
                self._step()
        except PowerCut:
            clock.cut_power()
        except Exception as error:
            simulator.program = "crashed"
            simulator.report(error)
            self._program = None

    def stop(self) -> None:
        self.clock.director = None
        if self._on:
            self.simulator.loader.close()

    def _boot(self) -> None:
        if self._on:
            self.simulator.loader.close()
        self._on, self._program, self._step_us = True, None, 0
        self.simulator.power_on()
        self.clock.idle = False
        self.simulator.run_boot_file()
        self._program = self._start(self.simulator)

    def _step(self) -> None:
        clock = self.clock
        clock.serve_interrupts()
        clock.stirred = False
        if clock.stir_at_us <= clock.now_us:
            clock.stir_at_us = NEVER
        wait_ms = self._program.step() if self._program else NEVER // 1000
        if wait_ms:
            clock.rest()
        else:
            clock.spin()  # a program that always has work must not hold time up
        clock.idle = wait_ms > 0
        self._step_us = (clock.now_us // 1000 + wait_ms) * 1000  # as sleep_ms would

    def _give_way(self) -> None:
        passed_us = self.clock.due_us() - self.clock.now_us
        self.clock.now_us += passed_us
        self.ahead_us += passed_us


class SharedClock:
    """Powers boards on, and runs whichever is due first. At a tie, the first in the list goes.

    Each runs its main.py, which needs greenlet. Or else `start(simulator)` is called at each
    boot, and returns an object whose `step()` gives the ms until the next step. An edge at a
    pin, bytes at a UART, or an interrupt make a step due at once.
    """

    def __init__(self, simulators: "Iterable[Simulator]", start: "Start | None" = None) -> None:
        self.now_us = 0
        self._boards: list[_BlockingBoard | _SteppedBoard] = [
            _SteppedBoard(simulator, start) if start else _BlockingBoard(simulator)
            for simulator in simulators
        ]
        self._focus: Simulator | None = None
        for number, board in enumerate(self._boards, 1):
            board.simulator.circuit.serial_number = number
            board.clock.held, board.clock.idle = True, False
        try:
            self.settle()
        except BaseException:
            self.close()
            raise

    def advance(self, duration_ms: int) -> None:
        """Let time pass for all the boards, and return."""
        self._run_until(self.now_us + duration_ms * 1000, False)

    def settle(self) -> None:
        """Go on until no board has anything left to do."""
        patience_us = max([board.clock.patience_us for board in self._boards])
        self._run_until(self.now_us + patience_us, True)

    def run(self, director: "Iterator[int]") -> None:
        """Follow a director, as `Simulator.run` does, and then close. REBOOT is for all boards."""
        try:
            for wait_ms in director:
                if wait_ms == REBOOT:
                    for board in self._boards:
                        board.clock.cut_power()
                if wait_ms in (REBOOT, UNTIL_IDLE):
                    self.settle()
                else:
                    self.advance(wait_ms)
        finally:
            self.close()

    def focus(self, simulator: "Simulator | None") -> None:
        """On MicroPython: make imports those of this board, to call its firmware, or the PC's.

        The board that has run last has the focus.
        """
        if self._focus is not simulator:
            if self._focus is not None:
                self._focus.loader.leave()
            if simulator is not None and hasattr(simulator, "loader"):
                simulator.loader.enter()
            self._focus = simulator

    def close(self) -> None:
        self.focus(None)
        for board in self._boards:
            board.stop()
            board.clock.give_way, board.clock.held = None, False

    def _run_until(self, end_us: int, or_idle: bool) -> None:
        while not (or_idle and all([board.clock.idle for board in self._boards])):
            waits = [board.wait_us() for board in self._boards]
            wait_us = min(waits)
            if self.now_us + wait_us > end_us:
                self._pass(end_us - self.now_us)
                return
            self._pass(wait_us)
            board = self._boards[waits.index(wait_us)]
            self.focus(board.simulator)
            board.clock.held = False
            try:
                board.run()
            finally:
                board.clock.held = True

    def _pass(self, duration_us: int) -> None:
        self.now_us += duration_us
        for board in self._boards:
            caught_up_us = min(board.ahead_us, duration_us)
            board.ahead_us -= caught_up_us
            board.clock.now_us += duration_us - caught_up_us

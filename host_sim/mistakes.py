"""Checks of a program's calls that a board cannot afford. It runs on MicroPython too."""

import sys

from host_sim.hardware.clock import Alarm, Clock
from host_sim.scripting.plain_names import PlainNames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Handler = Callable[[int, int], None]

if sys.implementation.name == "micropython":

    def programs_line() -> str:
        return ""  # it cannot look at its own stack

    def fault_of_handler(handler: object) -> str:
        return "" if callable(handler) else "%r is not a function" % (handler,)
else:
    from host_sim.loading.inspecting import fault_of_handler, programs_line

_LONGEST_HANDLER_US = 50_000
_TAKEN = "Warning: task %d was added twice. Screens take 0, and sound takes 4.%s\n"


class Mistakes:
    """Puts its checks around the platform's methods, as their modules are imported."""

    def __init__(self, loader: "Any", clock: Clock, console: "Callable[[str], object]") -> None:
        self._loader, self._clock, self._console = loader, clock, console
        self._checks = (
            ("firmware.kernel.kernel", "Kernel", self._check_kernel),
            ("firmware.kernel.timers", "Timers", self._check_timers),
            ("firmware.gui.sound", "Sound", self._check_sound),
            ("firmware.gui.gui", "Gui", self._check_gui),
            ("firmware.system.kit", "Kit", self._check_kit),
        )
        self.forget()

    def forget(self) -> None:
        """All that it knows of the program."""
        self.gui: Any = None
        self._names = PlainNames(self._loader)
        self._added: set[int] = set()
        self._first_use: dict[int, str] = {}  # of each task that is not added: the program's line
        self._stray_task: dict[int, int] = {}  # of those, by the signal that was sent to it
        self._warned: set[tuple[int, int]] = set()

    def watch_new_modules(self) -> None:
        for module, name, add_checks in self._checks:
            kind = getattr(self._loader.modules.get(module), name, None)
            if kind and not hasattr(kind, "_is_checked"):
                kind._is_checked = True
                add_checks(kind)

    def _check_kernel(self, kind: "Any") -> None:
        plain_add_task, plain_post, plain_run = kind.add_task, kind.post, kind.run

        def add_task(kernel: "Any", task: int, priority: int, handler: "Handler") -> None:
            if fault := fault_of_handler(handler):
                raise TypeError("a task's handler is called with a signal and a value: " + fault)
            is_taken = task in [each for each, _ in kernel.list_tasks()]
            if is_taken and task in (0, 4) and not self._is_tetris():
                self._console(_TAKEN % (task, programs_line()))
            plain_add_task(kernel, task, priority, self._timed(task, handler))
            self._added.add(task)

        def post(kernel: "Any", task: int, signal: int, value: int = 0) -> None:
            _need_whole_number("a signal's value", value)
            plain_post(kernel, task, signal, value)
            if task not in self._added:
                self._note_use(task)
                self._stray_task[signal] = task

        def run(kernel: "Any") -> "Any":
            """A task may be added after the post, so only now is it certain to be a mistake."""
            try:
                return plain_run(kernel)
            except ValueError as error:
                for signal, task in self._stray_task.items():
                    if str(error) == "signal %d was sent to a task that was never added" % signal:
                        raise self._never_added(task, signal) from None
                raise

        kind.add_task, kind.post, kind.run = add_task, post, run

    def _check_timers(self, kind: "Any") -> None:
        plain_set = kind.set

        def set(timers: "Any", task: int, signal: int, delay_ms: int, period_ms: int = 0) -> None:
            _need_whole_number("a time in milliseconds", delay_ms)
            _need_whole_number("a time in milliseconds", period_ms or 0)
            plain_set(timers, task, signal, delay_ms, period_ms)
            self._note_use(task)

        kind.set = set

    def _check_sound(self, kind: "Any") -> None:
        plain_effect, plain_music = kind.effect, kind.music

        def effect(sound: "Any", tune: bytes) -> None:
            _need_tunes(tune)
            plain_effect(sound, tune)

        def music(sound: "Any", first: bytes, then_loop: bytes) -> None:
            _need_tunes(first, then_loop)
            plain_music(sound, first, then_loop)

        kind.effect, kind.music = effect, music

    def _check_kit(self, kind: "Any") -> None:
        plain_send_buttons_to = kind.send_buttons_to

        def send_buttons_to(kit: "Any", task: int) -> None:
            plain_send_buttons_to(kit, task)
            self._note_use(task)

        kind.send_buttons_to = send_buttons_to

    def _check_gui(self, kind: "Any") -> None:
        plain_init = kind.__init__

        def init(gui: "Any", *parts: object, **named_parts: object) -> None:
            plain_init(gui, *parts, **named_parts)
            self.gui, plain_show = gui, gui.navigator.show

            def show(name: str, argument: int = 0) -> None:
                if name and gui.screens and name not in gui.screens:
                    names = ", ".join(sorted(gui.screens))
                    raise ValueError("no screen is called %s; there are: %s" % (name, names))
                plain_show(name, argument)

            if type(gui) is kind:  # another kind may have other ways to find a screen
                gui.navigator.show = show

        kind.__init__ = init

    def _is_tetris(self) -> bool:
        return "firmware.app" in self._loader.modules

    def _note_use(self, task: int) -> None:
        if task not in self._added and task not in self._first_use:
            self._first_use[task] = programs_line()

    def _never_added(self, task: int, signal: int) -> ValueError:
        text = "signal %s was sent to a task that was never added: task %d needs add_task%s"
        return ValueError(text % (self._names.signal(signal), task, self._first_use[task]))

    def _timed(self, task: int, handler: "Handler") -> "Handler":
        if self._is_tetris():  # whose waits are on purpose
            return handler

        def handle(signal: int, value: int) -> None:
            due_us, events = self._clock.now_us + _LONGEST_HANDLER_US + 1, self._clock.events
            alarm = Alarm(due_us, 0, self._warn, (task, signal))
            events.append(alarm)
            try:
                handler(signal, value)
            finally:
                if alarm in events:
                    events.remove(alarm)

        return handle

    def _warn(self, message: "tuple[int, int]") -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._console(
                "Warning: task %s has spent over 50 ms on %s, and nothing else runs meanwhile. "
                "Set a timer, and return.%s\n"
                % (self._names.task(message[0]), self._names.signal(message[1]), programs_line())
            )


def _need_whole_number(what: str, value: object) -> None:
    if not isinstance(value, int):
        raise TypeError("%s is a whole number, not %r; use int() or //" % (what, value))


def _need_tunes(*tunes: object) -> None:
    for tune in tunes:
        if tune and isinstance(tune, str):
            raise TypeError("that is text; make a tune of it with tune(%r)" % tune)

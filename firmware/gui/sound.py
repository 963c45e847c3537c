"""The sound task: plays tunes note by note on timers, so that nothing waits for them."""

from micropython import const

from firmware.gui.signals import SOUND_EFFECT_NOTE, SOUND_MUSIC_NOTE, TASK_SOUND
from firmware.kernel.timers import Timers

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.gui.ports import Speaker

_UNIT_MS = const(10)
_FIRST_NOTE_MS = const(2)


class Voice:
    """A place in a tune. A note is three bytes: hertz low, hertz high, units of time."""

    def __init__(self, timers: Timers, signal: int) -> None:
        self._timers = timers
        self._signal = signal
        self.tune = self._then_loop = b""
        self._next = self.hertz = 0

    def play(self, tune: bytes, then_loop: bytes = b"") -> None:
        self.tune = tune
        self._then_loop = then_loop
        self._next = 0
        # Even the first note waits for a timer: the picture answers a press before the sound.
        self._timers.set(TASK_SOUND, self._signal, _FIRST_NOTE_MS)

    def step(self) -> None:
        if self._next == len(self.tune):
            self.tune = self._then_loop
            self._next = self.hertz = 0
        if self.tune:
            self.hertz = self.tune[self._next] | self.tune[self._next + 1] << 8
            self._timers.set(TASK_SOUND, self._signal, self.tune[self._next + 2] * _UNIT_MS)
            self._next += 3


class Sound:
    """Two voices share the buzzer: an effect cuts in, and the music goes on beneath it."""

    click_tune = b"\xd0\x07\x02"  # 2000 Hz for 20 ms

    def __init__(self, timers: Timers, buzzer: "Speaker", settings: "dict[str, int]") -> None:
        """Nothing sounds while `settings["silent"]` is set."""
        self._buzzer = buzzer
        self._settings = settings
        self._effect = Voice(timers, SOUND_EFFECT_NOTE)
        self._music = Voice(timers, SOUND_MUSIC_NOTE)

    def handle(self, signal: int, value: int) -> None:
        if signal == SOUND_EFFECT_NOTE:
            self._effect.step()
        elif signal == SOUND_MUSIC_NOTE:
            self._music.step()
            if self._effect.tune:
                return
        self.sound_again()

    def sound_again(self) -> None:
        """Give the buzzer the note that is due, as after something else has silenced it."""
        hertz = self._effect.hertz if self._effect.tune else self._music.hertz
        self._buzzer.tone(0 if self._settings["silent"] else hertz)

    def silence(self, is_silent: bool) -> None:
        self._settings["silent"] = is_silent
        self.sound_again()

    def click(self) -> None:
        if not self._effect.tune:
            self.effect(self.click_tune)

    def effect(self, tune: bytes) -> None:
        if not self._settings["silent"]:
            self._effect.play(tune)

    def music(self, first: bytes, then_loop: bytes) -> None:
        if not self._settings["silent"]:
            self._effect.play(b"")
            self._music.play(first, then_loop)

    def stop_music(self) -> None:
        self._music.play(b"")

    def stop(self) -> None:
        self._effect.play(b"")
        self.stop_music()

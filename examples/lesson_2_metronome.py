"""Lesson 2: buttons and two tasks. Left and right set the tempo of a metronome."""

from firmware.gui.button_ids import LEFT, RIGHT
from firmware.gui.font import BOLD, SMALL
from firmware.gui.signals import BUTTON_PRESSED
from firmware.system.kit import Kit
from firmware.system.program import run_program

TASK_TEMPO = 1
TASK_BEAT = 2

TEMPO_CHANGED = 100  # value: beats a minute
BEAT_BEGIN = 101
BEAT_END = 102


class TempoTask:
    """Knows the buttons and the panel, and nothing of the buzzer."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.change_to(120)

    def handle(self, signal: int, value: int) -> None:
        if signal == BUTTON_PRESSED and value == LEFT:
            self.change_to(max(self.tempo - 10, 40))
        elif signal == BUTTON_PRESSED and value == RIGHT:
            self.change_to(min(self.tempo + 10, 240))

    def change_to(self, tempo: int) -> None:
        self.tempo: int = tempo
        self.kit.kernel.post(TASK_BEAT, TEMPO_CHANGED, tempo)
        painter = self.kit.painter
        painter.canvas.fill(0)
        painter.title("Metronome")
        painter.text_centred(BOLD, "<  %d  >" % tempo, 28)
        painter.text_centred(SMALL, "beats a minute", 42)
        painter.panel.refresh()


class BeatTask:
    """Knows the buzzer, and nothing of the buttons."""

    def __init__(self, kit: Kit) -> None:
        self.timers = kit.timers
        self.buzzer = kit.hardware.buzzer

    def handle(self, signal: int, value: int) -> None:
        if signal == TEMPO_CHANGED:
            self.timers.set(TASK_BEAT, BEAT_BEGIN, 0, 60_000 // value)
        elif signal == BEAT_BEGIN:
            self.buzzer.tone(1760)
            self.timers.set(TASK_BEAT, BEAT_END, 30)  # a timer, where others would sleep
        elif signal == BEAT_END:
            self.buzzer.tone(0)


def set_up(kit: Kit) -> None:
    kit.kernel.add_task(TASK_BEAT, 2, BeatTask(kit).handle)  # the beat comes first
    kit.kernel.add_task(TASK_TEMPO, 1, TempoTask(kit).handle)
    kit.send_buttons_to(TASK_TEMPO)


run_program(set_up)

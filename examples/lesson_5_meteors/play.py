"""The screen of the game. It turns presses into signals, and shows the news that comes back."""

import tunes
from program import Program
from rules import BURST_STEPS, GROUND, SIZE, SKY, WIDTH, Thing
from signals import (
    GAME_MOVED,
    GAME_OVER,
    GAME_START,
    LIFE_LOST,
    ROCK_BURST,
    SHIP_FIRE,
    SHIP_STEER,
    SHOT_FIRED,
    TASK_RULES,
)

from firmware.gui.button_ids import LEFT, RIGHT, ROTATE
from firmware.gui.font import BOLD, SMALL
from firmware.gui.screen import Screen
from firmware.gui.signals import SCREEN_TIMEOUT
from firmware.gui.sprite import Sprite

TUNE_OF = {
    SHOT_FIRED: tunes.SHOT,
    ROCK_BURST: tunes.BURST,
    LIFE_LOST: tunes.HURT,
    GAME_OVER: tunes.OVER,
}


class PlayScreen(Screen):
    program: Program
    may_sleep = False  # not a menu, so presses make no click

    def enter(self) -> None:
        self.held: set[int] = set()
        self.is_over = False
        self.program.post(TASK_RULES, GAME_START, self.program.level.value)
        self.sound.music(tunes.START, b"")

    def press(self, button: int) -> None:
        self.held.add(button)
        self.steer()
        if button == ROTATE:
            self.program.post(TASK_RULES, SHIP_FIRE)

    def release(self, button: int) -> None:
        self.held.discard(button)
        self.steer()

    def steer(self) -> None:
        self.program.post(TASK_RULES, SHIP_STEER, (RIGHT in self.held) - (LEFT in self.held))

    def handle(self, signal: int, value: int) -> None:
        if signal in TUNE_OF:
            self.sound.effect(TUNE_OF[signal])
        if signal == GAME_MOVED:
            self.dirty = True
        elif signal == GAME_OVER:
            self.is_over = True
            self.rank = self.program.top_three.add(self.program.rules.score)
            self.navigator.after(SCREEN_TIMEOUT, 2000)
        elif signal == SCREEN_TIMEOUT:
            self.navigator.show("sign" if self.rank else "scores", self.rank)

    def paint(self) -> None:
        program, rules, canvas = self.program, self.program.rules, self.painter.canvas
        for rock in rules.rocks:
            self.paint_thing(program.rock, rock, rock.age // 5)
        for shot in rules.shots:
            canvas.vline(shot.x, shot.y - 1, 3, 1)
        self.paint_thing(program.ship, rules.ship, rules.ship.age // 3)
        for burst in rules.bursts:
            self.paint_thing(program.burst, burst, 3 * burst.age // BURST_STEPS)
        canvas.hline(0, GROUND, WIDTH, 1)
        self.paint_score()
        if self.is_over:
            self.painter.frame(24, 24, 80, 17)
            self.painter.text_centred(BOLD, "Game over", 29)

    def paint_thing(self, sprite: Sprite, thing: Thing, frame: int) -> None:
        sprite.draw(self.painter, thing.x - SIZE // 2, thing.y - SIZE // 2, frame)

    def paint_score(self) -> None:
        painter, rules = self.painter, self.program.rules
        painter.canvas.fill_rect(0, 0, WIDTH, SKY, 0)  # new rocks come out from behind it
        painter.text(SMALL, "Score %d" % rules.score, 0, 0)
        painter.text_right(SMALL, "Lives %d" % rules.lives, WIDTH, 0)
        painter.canvas.hline(0, SKY - 1, WIDTH, 1)

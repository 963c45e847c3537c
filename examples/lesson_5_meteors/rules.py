"""The rules, as a task. It draws nothing and reads no button: it takes signals and sends news."""

import random

from signals import (
    GAME_MOVED,
    GAME_OVER,
    GAME_START,
    GAME_STEP,
    LIFE_LOST,
    ROCK_BURST,
    SHIP_FIRE,
    SHIP_STEER,
    SHOT_FIRED,
    TASK_RULES,
)

from firmware.gui.signals import TASK_SCREEN
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers

STEP_MS = 40
LIVES = 3
MOST_SHOTS = 2
BURST_STEPS = 9
# In pixels.
WIDTH, SKY, GROUND = 128, 8, 63
SIZE = 9  # of the ship and of a rock
SHIP_SPEED, SHOT_SPEED = 3, 4  # in each step


class Thing:
    """A ship, a shot, a rock or a burst. `x` and `y` are its centre."""

    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y
        self.age = 0  # in steps

    def is_near(self, other: "Thing", reach: int) -> bool:
        return abs(self.x - other.x) <= reach and abs(self.y - other.y) <= reach


class Rules:
    def __init__(self, kernel: Kernel, timers: Timers) -> None:
        self.kernel = kernel
        self.timers = timers
        self.reset(1)

    def reset(self, level: int) -> None:
        self.level = level
        self.lives = LIVES
        self.score = self.steering = self.steps_to_rock = 0
        self.ship = Thing(WIDTH // 2, GROUND - 5)
        self.shots: list[Thing] = []
        self.rocks: list[Thing] = []
        self.bursts: list[Thing] = []

    def handle(self, signal: int, value: int) -> None:
        if signal == GAME_START:
            self.reset(value)
            self.timers.set(TASK_RULES, GAME_STEP, STEP_MS, STEP_MS)
        elif signal == SHIP_STEER:
            self.steering = value
        elif signal == SHIP_FIRE and self.lives and len(self.shots) < MOST_SHOTS:
            self.shots.append(Thing(self.ship.x, self.ship.y - 4))
            self.kernel.post(TASK_SCREEN, SHOT_FIRED)
        elif signal == GAME_STEP:
            self.step()

    def step(self) -> None:
        for thing in [self.ship] + self.rocks + self.bursts:
            thing.age += 1
        self.bursts = [burst for burst in self.bursts if burst.age < BURST_STEPS]
        if self.lives:
            self.move_ship_and_shots()
            self.move_rocks()
            self.add_rock()
        elif not self.bursts:
            self.timers.remove(TASK_RULES, GAME_STEP)
            self.kernel.post(TASK_SCREEN, GAME_OVER)
        self.kernel.post(TASK_SCREEN, GAME_MOVED)

    def move_ship_and_shots(self) -> None:
        x = self.ship.x + self.steering * SHIP_SPEED
        self.ship.x = min(max(x, SIZE // 2), WIDTH - 1 - SIZE // 2)
        for shot in self.shots:
            shot.y -= SHOT_SPEED
        self.shots = [shot for shot in self.shots if shot.y > SKY]

    def move_rocks(self) -> None:
        for rock in list(self.rocks):
            rock.y += rock.age % 2  # a pixel in every other step
            hits = [shot for shot in self.shots if rock.is_near(shot, SIZE // 2 + 1)]
            if hits:
                self.shots.remove(hits[0])
                self.score += 10 * self.level
                self.destroy(rock, ROCK_BURST)
            elif self.lives and (rock.y > GROUND - 5 or rock.is_near(self.ship, SIZE - 3)):
                self.lives -= 1
                self.destroy(rock, LIFE_LOST)

    def destroy(self, rock: Thing, news: int) -> None:
        self.rocks.remove(rock)
        self.bursts.append(Thing(rock.x, rock.y))
        self.kernel.post(TASK_SCREEN, news)

    def add_rock(self) -> None:
        """They come sooner at a higher level, and as the score grows."""
        self.steps_to_rock -= 1
        if self.steps_to_rock <= 0:
            self.rocks.append(Thing(random.randrange(SIZE, WIDTH - SIZE), SKY - SIZE // 2))
            self.steps_to_rock = max(56 - 6 * self.level - self.score // 20, 12)

"""Lesson 4: Snake, with a best score that outlasts a power cut. Left and right steer."""

import random

from firmware.gui.button_ids import LEFT, RIGHT
from firmware.gui.font import BOLD, SMALL
from firmware.gui.screen import Screen
from firmware.gui.signals import SCREEN_TIMEOUT, TASK_SCREEN
from firmware.gui.tune import tune
from firmware.system.kit import Kit
from firmware.system.program import run_program
from firmware.system.storage import Storage

TASK_SNAKE = 1

# To the snake task.
SNAKE_START = 100
SNAKE_STEER = 101  # value: -1 for left, 1 for right
SNAKE_STEP = 102
# To the screen task.
SNAKE_MOVED = 110
SNAKE_ATE = 111
SNAKE_DIED = 112

COLUMNS, ROWS = 25, 11
CELL = 5  # pixels
HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))  # clockwise, from east
EAT_TUNE = tune("E6:5 A6:8")
DIE_TUNE = tune("G5:15 E5:15 C5:40")


class SnakeTask:
    """The rules. It draws nothing and reads no button: it takes signals and sends news."""

    def __init__(self, kit: Kit) -> None:
        self.post = kit.kernel.post
        self.timers = kit.timers

    def handle(self, signal: int, value: int) -> None:
        if signal == SNAKE_START:
            self.body = [(4, 5), (3, 5), (2, 5)]  # the head first
            self.food = (12, 5)
            self.heading = self.score = 0
            self.bends: list[int] = []
            self.timers.set(TASK_SNAKE, SNAKE_STEP, 800, 220)
        elif signal == SNAKE_STEER and len(self.bends) < 2:
            self.bends.append(value)  # one for each step, or two quick ones would bite the neck
        elif signal == SNAKE_STEP:
            self.step()

    def step(self) -> None:
        if self.bends:
            self.heading = (self.heading + self.bends.pop(0)) % 4
        across, down = HEADINGS[self.heading]
        head = (self.body[0][0] + across, self.body[0][1] + down)
        if not (0 <= head[0] < COLUMNS and 0 <= head[1] < ROWS) or head in self.body[:-1]:
            self.timers.remove(TASK_SNAKE, SNAKE_STEP)
            self.post(TASK_SCREEN, SNAKE_DIED)
            return
        self.body.insert(0, head)
        if head == self.food:
            self.eat()
        else:
            self.body.pop()
        self.post(TASK_SCREEN, SNAKE_MOVED)

    def eat(self) -> None:
        self.score += 1
        while self.food in self.body and len(self.body) < COLUMNS * ROWS:
            self.food = (random.randrange(COLUMNS), random.randrange(ROWS))
        step_ms = max(220 - 4 * self.score, 100)
        self.timers.set(TASK_SNAKE, SNAKE_STEP, step_ms, step_ms)
        self.post(TASK_SCREEN, SNAKE_ATE)


class TitleScreen(Screen):
    """Its argument is the last score."""

    def confirm(self) -> None:
        self.navigator.show("play")

    def paint(self) -> None:
        self.painter.title("Snake")
        self.painter.text_centred(BOLD, "Best %d" % storage.get("best", 0), 22)
        if self.navigator.previous == "play":
            self.painter.text_centred(SMALL, "You ate %d" % self.argument, 36)
        self.painter.text_centred(SMALL, "Rotate starts", 55)


class PlayScreen(Screen):
    may_sleep = False  # not a menu, so presses make no click

    def enter(self) -> None:
        snake.post(TASK_SNAKE, SNAKE_START)

    def press(self, button: int) -> None:
        if button == LEFT or button == RIGHT:
            snake.post(TASK_SNAKE, SNAKE_STEER, -1 if button == LEFT else 1)

    def handle(self, signal: int, value: int) -> None:
        if signal == SNAKE_MOVED:
            self.dirty = True
        elif signal == SNAKE_ATE:
            self.sound.effect(EAT_TUNE)
        elif signal == SNAKE_DIED:
            self.sound.effect(DIE_TUNE)
            storage.set("best", max(snake.score, storage.get("best", 0)))
            self.navigator.after(SCREEN_TIMEOUT, 1200)
        elif signal == SCREEN_TIMEOUT:
            self.navigator.show("title", snake.score)

    def paint(self) -> None:
        canvas = self.painter.canvas
        self.painter.text(SMALL, "Score %d" % snake.score, 0, 0)
        self.painter.text_right(SMALL, "Best %d" % storage.get("best", 0), 128, 0)
        canvas.rect(0, 6, COLUMNS * CELL + 3, ROWS * CELL + 3, 1)
        for column, row in snake.body:
            canvas.fill_rect(2 + column * CELL, 8 + row * CELL, CELL - 1, CELL - 1, 1)
        column, row = snake.food
        canvas.rect(2 + column * CELL, 8 + row * CELL, CELL - 1, CELL - 1, 1)


snake: SnakeTask
storage: Storage


def set_up(kit: Kit) -> None:
    global snake, storage
    snake = SnakeTask(kit)
    storage = Storage(kit, "snake")
    kit.kernel.add_task(TASK_SNAKE, 2, snake.handle)
    kit.add_screens(title=TitleScreen, play=PlayScreen).navigator.show("title")


run_program(set_up)

"""`tetris play` in a window."""

import os

import pygame

from host_sim.front_ends.keyboard import Keyboard
from host_sim.front_ends.kit_picture import BUTTONS, SIZE, KitPicture
from host_sim.front_ends.live import LiveBoard
from host_sim.front_ends.picture import panel_picture
from host_sim.front_ends.speaker import Speaker

UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def open_display() -> bool:
    """Return whether there is a display that a person can see, or one chosen on purpose."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver() in UNSEEN_DRIVERS and "SDL_VIDEODRIVER" not in os.environ:
        pygame.display.quit()
        return False
    return True


class Window:
    def __init__(self, live: LiveBoard, tinted: bool) -> None:
        self._live = live
        self._tinted = tinted
        self._speaker = Speaker()
        pygame.font.init()
        pygame.display.set_caption(live.simulator.main or "AK Tetris")
        self._kit = KitPicture(pygame.display.set_mode(SIZE), self._speaker.works)
        self._keyboard = Keyboard(live)
        self._drawn: object = None

    def run(self) -> None:
        try:
            self._live.run(self.frame)
        finally:
            pygame.quit()

    def frame(self) -> bool:
        if not all(self._take(event) for event in pygame.event.get()):
            return False
        self._keyboard.frame()
        simulator = self._live.simulator
        hertz = simulator.circuit.buzzer_hertz()
        self._speaker.tone(hertz)
        pressed = self._keyboard.pressed
        led = simulator.circuit.led_brightness()
        if self._drawn != (shown := (simulator.panel.changes, pressed, hertz != 0, led)):
            self._drawn = shown
            level = 120 + simulator.panel.contrast * 135 // 255
            picture = panel_picture(
                simulator, self._tinted, (level * 9 // 10, level * 29 // 30, level)
            )
            self._kit.draw(picture, pressed, hertz != 0, led)
            pygame.display.flip()
        return True

    def _take(self, event: pygame.event.Event) -> bool:
        """Return False to quit."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            key = pygame.key.name(event.key).replace("return", "enter")
            if key == "q":
                return False
            if event.type == pygame.KEYDOWN:
                self._keyboard.press(key)
            else:
                self._keyboard.release(key)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for name, (box, _, _) in BUTTONS.items():
                if box.collidepoint(event.pos):
                    self._keyboard.hold("mouse", name)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._keyboard.release("mouse")
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._live.pause_game()  # first, or letting go of a chord would drop the piece
            self._keyboard.release_all()
        elif event.type == pygame.WINDOWEXPOSED:
            self._drawn = None
        return event.type != pygame.QUIT

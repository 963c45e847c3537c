"""`tetris play` in a window."""

import os

import pygame

from host_sim.front_ends.kit_picture import BUTTONS, SIZE, KitPicture
from host_sim.front_ends.live import KEYS, LiveBoard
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
        self._held: dict[str, str] = {}  # from a key, or the mouse, to its button
        self._drawn: object = None

    def run(self) -> None:
        try:
            self._live.run(self.frame)
        finally:
            pygame.quit()

    def frame(self) -> bool:
        if not all(self._take(event) for event in pygame.event.get()):
            return False
        simulator = self._live.simulator
        hertz = simulator.circuit.buzzer_hertz()
        self._speaker.tone(hertz)
        pressed = set(self._held.values())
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
            self._hold(key, KEYS.get(key) if event.type == pygame.KEYDOWN else None)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for name, (box, _, _) in BUTTONS.items():
                if box.collidepoint(event.pos):
                    self._hold("mouse", name)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._hold("mouse", None)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._live.pause_game()  # first, or letting go of a chord would drop the piece
            for source in list(self._held):
                self._hold(source, None)
        elif event.type == pygame.WINDOWEXPOSED:
            self._drawn = None
        return event.type != pygame.QUIT

    def _hold(self, source: str, button: str | None) -> None:
        before = self._held.pop(source, None)
        if button:
            self._held[source] = button
            self._live.set_button(button, True)
        if before and before not in self._held.values():
            self._live.set_button(before, False)

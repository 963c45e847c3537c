"""`tetris play` in a window."""

import os

import pygame

from host_sim.front_ends.keyboard import Keyboard
from host_sim.front_ends.kit_picture import BUTTONS, SIZE, KitPicture
from host_sim.front_ends.live import LiveBoard
from host_sim.front_ends.picture import panel_picture
from host_sim.front_ends.seats import ALONE, SIDE_BY_SIDE, Seat
from host_sim.front_ends.speaker import Speaker

UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_DESKTOP_MARGIN = 40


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


class _Kit:
    """One board, with its part of the window, its keys and its buzzer."""

    def __init__(self, live: LiveBoard, seat: Seat, canvas: pygame.Surface, place: int) -> None:
        self.live, self.seat = live, seat
        self.keyboard = Keyboard(live)
        self.drawn: object = None
        self._box = pygame.Rect((place * SIZE[0], 0), SIZE)
        self._speaker = Speaker(place)
        self._picture = KitPicture(canvas.subsurface(self._box), self._speaker.works, seat)

    def click(self, x: float, y: float) -> None:
        for name, (box, _, _) in BUTTONS.items():
            if box.collidepoint(x - self._box.x, y):
                self.keyboard.hold("mouse", name)

    def frame(self, tinted: bool) -> bool:
        """Return whether its picture has changed."""
        self.keyboard.frame()
        simulator = self.live.simulator
        hertz = simulator.circuit.buzzer_hertz()
        self._speaker.tone(hertz)
        pressed = self.keyboard.pressed
        led = simulator.circuit.led_brightness()
        if self.drawn == (shown := (simulator.panel.changes, pressed, hertz != 0, led)):
            return False
        self.drawn = shown
        level = 120 + simulator.panel.contrast * 135 // 255
        picture = panel_picture(simulator, tinted, (level * 9 // 10, level * 29 // 30, level))
        self._picture.draw(picture, pressed, hertz != 0, led)
        return True


class Window:
    side_width = 0  # beside the kits, for a subclass to fill

    def __init__(self, live: LiveBoard, tinted: bool) -> None:
        self._live = live
        self._tinted = tinted
        pygame.font.init()
        pygame.display.set_caption(live.simulator.main or "AK Tetris")
        seats = SIDE_BY_SIDE if len(live.boards) == 2 else (ALONE,)
        width, height = len(seats) * SIZE[0] + self.side_width, SIZE[1]
        room = pygame.display.get_desktop_sizes()[0][0] - _DESKTOP_MARGIN
        self._scale = min(room / width, 1)  # two kits are wider than some screens
        self._display = pygame.display.set_mode((width * self._scale, height * self._scale))
        self._canvas = self._display
        if self._scale < 1:
            self._canvas = pygame.Surface((width, height), 0, self._display)
        self._kits = [
            _Kit(board, seats[place], self._canvas, place)
            for place, board in enumerate(live.boards)
        ]

    def run(self) -> None:
        try:
            self._live.run(self.frame)
        finally:
            pygame.quit()

    def frame(self) -> bool:
        for event in pygame.event.get():
            if event.type == pygame.QUIT or not all(self._take(event, kit) for kit in self._kits):
                return False
        changed = [kit.frame(self._tinted) for kit in self._kits]
        if any(changed):
            if self._canvas is not self._display:
                pygame.transform.smoothscale(self._canvas, self._display.size, self._display)
            pygame.display.flip()
        return True

    def _take(self, event: pygame.event.Event, kit: _Kit) -> bool:
        """Return False to quit."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            key = kit.seat.key_for(pygame.key.name(event.key).replace("return", "enter"))
            if key == "q":
                return False
            if event.type == pygame.KEYDOWN:
                kit.keyboard.press(key)
            else:
                kit.keyboard.release(key)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            kit.click(event.pos[0] / self._scale, event.pos[1] / self._scale)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            kit.keyboard.release("mouse")
        elif event.type == pygame.WINDOWFOCUSLOST:
            kit.live.pause_game()  # first, or letting go of a chord would drop the piece
            kit.keyboard.release_all()
        elif event.type == pygame.WINDOWEXPOSED:
            kit.drawn = None
        return True

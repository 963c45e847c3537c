"""Draws the kit: a circuit board with the panel, three buttons, a buzzer and the keys."""

import pygame
from PIL import Image

from host_sim.front_ends.picture import enlarged
from host_sim.front_ends.seats import ALONE, Seat

SIZE = (760, 690)
BOARD, TRACE, SILK, FAINT = (18, 74, 52), (26, 94, 66), (232, 240, 232), (150, 190, 168)
GOLD, MODULE, DARK = (214, 178, 84), (24, 52, 120), (14, 15, 18)
BUTTONS = {
    "left": (pygame.Rect(120, 478, 76, 76), "LEFT", "J"),
    "right": (pygame.Rect(270, 478, 76, 76), "RIGHT", "K"),
    "rotate": (pygame.Rect(420, 478, 76, 76), "ROTATE / OK", "L"),
}
BUZZER_CENTRE = (620, 516)
LED_CENTRE = (62, 516)
LED_DARK, LED_LIT = pygame.Color(44, 66, 48), pygame.Color(150, 255, 110)
OTHER_KEYS = ALONE.legend()
_KEY_PITCH = 84


class KitPicture:
    def __init__(self, surface: pygame.Surface, has_sound: bool, seat: Seat = ALONE) -> None:
        self._surface = surface
        self._font = pygame.font.Font(None, 22)
        self._background = pygame.Surface(SIZE)
        self._draw_board(has_sound, seat)

    def draw(self, picture: Image.Image, pressed: set[str], sounding: bool, led: int = 0) -> None:
        """`led` is its brightness, of 65535."""
        surface = self._surface
        surface.blit(self._background, (0, 0))
        self._draw_panel(picture)
        self._draw_led(led)
        for name, (box, _, _) in BUTTONS.items():
            down = name in pressed
            pygame.draw.circle(surface, (20, 20, 22), (box.centerx, box.centery + 2), 27)
            centre = (box.centerx, box.centery + (2 if down else -1))
            pygame.draw.aacircle(surface, GOLD if down else (52, 54, 60), centre, 25)
        if sounding:
            for radius in (16, 26):
                pygame.draw.aacircle(surface, GOLD, BUZZER_CENTRE, radius, 2)

    def _draw_led(self, brightness: int) -> None:
        glow = (brightness / 65535) ** 0.45  # as the eye sees it
        for radius, share in ((24, 0.12), (18, 0.3)) if brightness else ():
            halo = pygame.Color(BOARD).lerp(LED_LIT, glow * share)
            pygame.draw.aacircle(self._surface, halo, LED_CENTRE, radius)
        pygame.draw.aacircle(self._surface, FAINT, LED_CENTRE, 12)
        pygame.draw.aacircle(self._surface, LED_DARK.lerp(LED_LIT, glow), LED_CENTRE, 10)

    def _draw_panel(self, picture: Image.Image) -> None:
        scale = 5 if picture.width > picture.height else 3
        picture = enlarged(picture, scale)
        glass = pygame.Rect((0, 0), picture.size)
        glass.center = (SIZE[0] // 2, 254)
        module = glass.inflate(56, 44 if scale == 3 else 80)
        pygame.draw.rect(self._surface, MODULE, module, border_radius=10)
        for corner in _corners(module.inflate(-22, -22)):
            _hole(self._surface, corner, 6)
        pygame.draw.rect(self._surface, (0, 0, 0), glass.inflate(16, 20), border_radius=3)
        self._surface.blit(pygame.image.frombytes(picture.tobytes(), picture.size, "RGB"), glass)

    def _draw_board(self, has_sound: bool, seat: Seat) -> None:
        surface = self._background
        surface.fill(DARK)
        board = pygame.Rect(8, 8, SIZE[0] - 16, 612)
        pygame.draw.rect(surface, BOARD, board, border_radius=22)
        for corner in _corners(board.inflate(-40, -40)):
            _hole(surface, corner, 10)
        self._write(seat.title, (SIZE[0] // 2, 26), SILK)
        for index, (box, label, _) in enumerate(BUTTONS.values()):
            bend = 464 - 4 * index
            route = [
                box.midtop,
                (box.centerx, bend),
                (330 + 24 * index, bend),
                (330 + 24 * index, 300),
            ]
            pygame.draw.lines(surface, TRACE, False, route, 3)
            for leg in _corners(box.inflate(10, -28)):
                pygame.draw.rect(surface, GOLD, (leg[0] - 6, leg[1] - 4, 12, 8))
            pygame.draw.rect(surface, (176, 180, 186), box, border_radius=6)
            self._write(label, (box.centerx, 574), SILK)
            self._write(seat.button_caps[index], (box.centerx, 596), FAINT)
        pygame.draw.lines(
            surface, TRACE, False, [BUZZER_CENTRE, (620, 464), (430, 464), (430, 300)], 3
        )
        pygame.draw.aacircle(surface, (22, 22, 25), BUZZER_CENTRE, 40)
        pygame.draw.aacircle(surface, (70, 72, 78), BUZZER_CENTRE, 6)
        self._write("BUZZER", (BUZZER_CENTRE[0], 574), SILK)
        self._write("LED", (LED_CENTRE[0], 556), SILK)
        if not has_sound:
            self._write("no audio device", (BUZZER_CENTRE[0], 596), FAINT)
        for index, (keys, action) in enumerate(seat.legend()):
            x = (SIZE[0] + _KEY_PITCH * (2 * index + 1 - len(seat.legend()))) // 2
            pygame.draw.rect(surface, (48, 50, 56), (x - 39, 632, 78, 24), border_radius=5)
            self._write(keys, (x, 645), SILK)
            self._write(action, (x, 671), FAINT)

    def _write(self, text: str, centre: tuple[int, int], colour: tuple[int, int, int]) -> None:
        label = self._font.render(text, True, colour)
        self._background.blit(label, label.get_rect(center=centre))


def _corners(box: pygame.Rect) -> tuple[tuple[int, int], ...]:
    return box.topleft, box.topright, box.bottomleft, box.bottomright


def _hole(surface: pygame.Surface, centre: tuple[int, int], radius: int) -> None:
    pygame.draw.aacircle(surface, GOLD, centre, radius)
    pygame.draw.aacircle(surface, DARK, centre, radius * 6 // 10)

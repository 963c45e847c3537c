"""How the keyboard is shared out, and what the window says of it."""

from dataclasses import dataclass

_ACTIONS = ("move", "turn", "turn back", "soft drop", "hard drop", "hold", "OK", "pause/back")


@dataclass(frozen=True)
class Seat:
    title: str
    caps: tuple[str, ...]  # what is printed on the key for each action
    button_caps: tuple[str, str, str]  # the same, under the kit's three buttons
    keys: dict[str, str] | None = None  # each as the key that does the same for someone alone

    def legend(self) -> tuple[tuple[str, str], ...]:
        return tuple(zip(self.caps, (*_ACTIONS, "quit"), strict=False))

    def key_for(self, name: str) -> str:
        """Or "", if the key is not this seat's."""
        return name if self.keys is None else self.keys.get(name, "")


ALONE = Seat(
    "AK TETRIS  -  MICROPYTHON",
    ("<   >", "Up", "Z", "Down", "Space", "C", "Enter", "Esc", "Q"),
    ("J", "K", "L"),
)
# fmt: off
SIDE_BY_SIDE = (
    Seat(
        "PLAYER 1", ("A   D", "W", "Q", "S", "Space", "E", "Space", "Esc"), ("A", "D", "W"),
        {"a": "left", "d": "right", "w": "up", "s": "down", "space": "space",
         "q": "z", "e": "c", "escape": "escape"},
    ),
    Seat(
        "PLAYER 2", ("<   >", "Up", "K", "Down", "Enter", "L", "Enter", "Bksp"), ("<", ">", "Up"),
        {"left": "left", "right": "right", "up": "up", "down": "down", "enter": "space",
         "k": "z", "l": "c", "backspace": "escape"},
    ),
)
# fmt: on

"""The names by which a screen of release 1.0 reaches the parts of its `ui`."""

from firmware.parts import HAS_OLD_NAMES


def add_old_names_to_context() -> None:
    if HAS_OLD_NAMES:
        _add_old_names()


def _add_old_names() -> None:
    """The class stands in here, so that a linked build that never calls this has none of it."""
    from firmware.gui.navigator import Navigator
    from firmware.gui.screen import Screen
    from firmware.ui.context import Context
    from firmware.ui.keeper import Keeper
    from firmware.ui.seeds import Seeds

    class OldNames:
        """Each only passes on to the part that does it now."""

        navigator: Navigator
        keeper: Keeper
        seeds: Seeds
        screens: "dict[str, object]"

        def handle(self, signal: int, value: int) -> None:
            self.navigator.handle(signal, value)

        def show(self, name: str, argument: int = 0) -> None:
            self.navigator.show(name, argument)

        def after(self, signal: int, delay_ms: int, period_ms: int = 0) -> None:
            self.navigator.after(signal, delay_ms, period_ms)

        def cancel(self, signal: int) -> None:
            self.navigator.cancel(signal)

        def save(self) -> None:
            self.keeper.save()

        def new_seed(self) -> int:
            return self.seeds.new_seed()

        @property
        def current(self) -> "Screen":
            return self.navigator.current

        @current.setter
        def current(self, value: "Screen") -> None:
            self.navigator.current = value

        @property
        def name(self) -> str:
            return self.navigator.name

        @property
        def previous(self) -> str:
            return self.navigator.previous

        @property
        def quiet_ms(self) -> int:
            return self.navigator.quiet_ms

        @property
        def score_at_risk(self) -> bool:
            return self.keeper.score_at_risk

        @score_at_risk.setter
        def score_at_risk(self, value: bool) -> None:
            self.keeper.score_at_risk = value

        @property
        def last_game(self) -> "tuple[int, int, int, int, int]":
            return self.keeper.last_game

        @last_game.setter
        def last_game(self, value: "tuple[int, int, int, int, int]") -> None:
            self.keeper.last_game = value

        @property
        def fixed_seed(self) -> "int | None":
            return self.seeds.fixed_seed

        @fixed_seed.setter
        def fixed_seed(self, value: "int | None") -> None:
            self.seeds.fixed_seed = value

        @property
        def not_saved(self) -> bool:
            return bool(self.navigator.notice)

        @not_saved.setter
        def not_saved(self, value: bool) -> None:
            self.navigator.notify(b"NOT SAVED" if value else b"")

        @property
        def released_menus(self) -> bool:
            return "menu" in self.screens

        @released_menus.setter
        def released_menus(self, value: bool) -> None:
            if value != self.released_menus:
                from firmware.compat.old_menus import use_old_menus

                use_old_menus(self, value)

    for name in (
        "handle", "show", "after", "cancel", "save", "new_seed", "current", "name", "previous",
        "quiet_ms", "score_at_risk", "last_game", "fixed_seed", "not_saved", "released_menus",
    ):  # fmt: skip
        setattr(Context, name, getattr(OldNames, name))

"""Keeps the modules and constants of earlier releases importable. Each loads when it is used."""

import sys

MOVED = {
    "firmware.bring_up": "firmware.system.bring_up",
    "firmware.crash": "firmware.system.crash",
    "firmware.hardware": "firmware.system.hardware",
    "firmware.kernel.modules": "firmware.system.heap",
    "firmware.ui.button_ids": "firmware.gui.button_ids",
    "firmware.ui.choices": "firmware.gui.choices",
    "firmware.ui.font": "firmware.gui.font",
    "firmware.ui.glyphs": "firmware.gui.glyphs",
    "firmware.ui.painter": "firmware.gui.painter",
    "firmware.ui.sound": "firmware.gui.sound",
    "firmware.ui.banner": "firmware.ui.views.banner",
    "firmware.ui.controls_card": "firmware.ui.views.controls_card",
    "firmware.ui.field_view": "firmware.ui.views.field_view",
    "firmware.ui.hud": "firmware.ui.views.hud",
    "firmware.ui.layout": "firmware.ui.views.layout",
    "firmware.ui.results": "firmware.ui.views.results",
    "firmware.ui.splash": "firmware.ui.views.splash",
    "firmware.ui.icons": "firmware.ui.art.icons",
    "firmware.ui.keys": "firmware.ui.art.keys",
    "firmware.ui.logo_bitmaps": "firmware.ui.art.logo_bitmaps",
    "firmware.ui.medals": "firmware.gui.medals",
    "firmware.ui.art.medals": "firmware.gui.medals",
    "firmware.ui.music": "firmware.ui.art.music",
    "firmware.ui.tile_bitmaps": "firmware.ui.art.tile_bitmaps",
    "firmware.ui.tunes": "firmware.ui.art.tunes",
    "firmware.ui.gestures": "firmware.compat.old_gestures",
    "firmware.ui.screen_task": "firmware.compat.screen_task",
    "firmware.screen_task": "firmware.compat.screen_task",
    "firmware.moved": "firmware.compat.moved",
    "firmware.game.computer_player": "firmware.match.computer_player",
    "firmware.game.demo_player": "firmware.match.demo_player",
    "firmware.game.judge": "firmware.match.judge",
    "firmware.game.link_field": "firmware.match.link_field",
    "firmware.game.link_frames": "firmware.match.link_frames",
    "firmware.game.link_round": "firmware.match.link_round",
    "firmware.game.link_task": "firmware.match.link_task",
    "firmware.game.outline": "firmware.match.outline",
}

# Constants that a module no longer defines itself.
RETIRED: "dict[str, dict[str, object]]" = {
    "firmware.drivers.save_store": {"LOG_BYTES": 6144},
    "firmware.parts": {
        "HAS_FAST_PATHS": False,
        "HAS_RELEASED_MENUS": True,
        "HAS_BACK_BUTTON": True,
        "HAS_PLAIN_TILES": True,
        "HAS_HOLD_HINT": True,
        "HAS_PLAY_SOUNDS": True,
        "HAS_FIGURES": True,
        "HAS_ARMED_SIGN": True,
    },
    "firmware.ui.gesture_task": {"RELEASED_CHORD_TIMES": ((50, 0),)},
    "firmware.ui.screen": {"CHOSEN_RULES": -1, "PAUSED_GAME": -2},
    "firmware.ui.signals": {
        "TASK_SOUND": 4,
        "SCREEN_ENTRY": 60,
        "BUTTON_PRESSED": 61,
        "BUTTON_RELEASED": 62,
        "SCREEN_FRAME": 63,
        "SCREEN_TIMEOUT": 64,
        "SCREEN_NO_INPUT": 65,
        "SCREEN_NOTICE_END": 66,
        "SOUND_EFFECT_NOTE": 80,
        "SOUND_MUSIC_NOTE": 81,
    },
}


class _StandIn:
    """Waits in sys.modules under an old name, and imports today's module when it is used."""

    def __init__(self, name: str) -> None:
        object.__setattr__(self, "_name", name)

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return [item for item in dir(self._module()) if item[0] != "_"]
        if name.startswith("__"):  # whoever looks through sys.modules must not load them all
            raise AttributeError(name)
        return getattr(self._module(), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._module(), name, value)

    def _module(self) -> object:
        name = str(self._name)
        waiting: object = sys.modules.get(name)
        if waiting is self:  # for a module that has not moved, it makes way
            del sys.modules[name]
            for constant, value in RETIRED[name].items():
                setattr(self._module(), constant, value)
        return sys.modules.get(name) or __import__(name, None, None, ("*",))


def serve_old_names() -> None:
    for name in list(MOVED) + list(RETIRED):
        package, module = name.rsplit(".", 1)
        if package not in sys.modules:
            __import__(package)
        sys.modules[name] = _StandIn(MOVED.get(name, name))  # type: ignore[assignment]
        setattr(sys.modules[package], module, sys.modules[name])

"""What a linked build has to know of the firmware, and cannot read from its imports."""

# The optional parts, in the order in which they go: their constant and their module.
OPTIONAL_PARTS: dict[str, tuple[str, ...]] = {
    "the fast paths": ("HAS_FAST_PATHS",),
    "versus": ("HAS_VERSUS", "firmware.ui.screens.link", "firmware.ui.screens.versus_pause"),
    "duel": (
        "HAS_DUEL",
        "firmware.ui.screens.match",
        "firmware.ui.screens.match_over",
        "firmware.ui.screens.duel_pause",
    ),
    "dig": ("HAS_GARBAGE",),
    "the menus for old recordings": ("HAS_RELEASED_MENUS",),
    "the back button": ("HAS_BACK_BUTTON",),
    "plain tiles": ("HAS_PLAIN_TILES",),
    "the hint on how to hold": ("HAS_HOLD_HINT",),
    "the sounds of landings and levels": ("HAS_PLAY_SOUNDS",),
    "Game Over's figures": ("HAS_FIGURES",),
    "initials": ("HAS_INITIALS", "firmware.ui.screens.name"),
    "Mode": ("HAS_MODE", "firmware.ui.screens.mode", "firmware.ui.screens.dial"),
    "the demo player": ("HAS_DEMO", "firmware.ui.screens.demo"),
    "Help": ("HAS_HELP", "firmware.ui.screens.help"),
    "the music": ("HAS_MUSIC", "firmware.ui.art.music"),
    "the sign for hold and pause": ("HAS_ARMED_SIGN",),  # last, as a part of the controls
}
# The KiB of heap that a linked build needs, to have this part and all that are left out after it.
_HEAP_NEEDED = {"duel": 128}
# Drivers that bring_up makes and that outlive it. Joined to it, they would keep it loaded.
RESIDENT_DRIVERS = ("firmware.drivers.buzzer", "firmware.drivers.panel_link")
# A plain build loads these later, for its first picture's sake. Linked, that would only cost room.
LOADED_AT_ONCE = ("firmware.system.guarded_store", "firmware.ui.saves")
# A module, and one that it imports only so that games start sooner. Without the fast paths, that
# comes and goes with the game's screen, and leaves its heap to power-on and to the saves.
LOADED_FOR_SPEED = {"firmware.app": "firmware.ui.play_screen"}
# Constants that are switched off when the program is the game, and none of it needs them.
ONLY_FOR_OTHER_PROGRAMS = ("_HAS_OLD_NAMES",)
# Modules that firmware/system/heap.py knows by a part of their name.
KNOWN_BY_NAME = ("firmware.gui.glyphs",)


def parts_beyond_heap(heap_bytes: int) -> tuple[str, ...]:
    """Those that a board goes without, however much flash it has."""
    names = tuple(OPTIONAL_PARTS)
    counts = [names.index(part) + 1 for part, kib in _HEAP_NEEDED.items() if heap_bytes < kib << 10]
    return names[: max(counts, default=0)]

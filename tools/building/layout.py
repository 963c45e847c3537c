"""What a linked build has to know of the firmware, and cannot read from its imports."""

# The optional parts, in the order in which they go: their constant and their module.
OPTIONAL_PARTS: dict[str, tuple[str, ...]] = {
    "versus": (
        "HAS_VERSUS",
        "firmware.ui.matches.versus",
        "firmware.ui.screens.link",
        "firmware.ui.screens.versus_pause",
    ),
    "duel": (
        "HAS_DUEL",
        "firmware.ui.matches.tallies",
        "firmware.ui.views.tally_chart",
        "firmware.ui.screens.match",
        "firmware.ui.screens.match_over",
        "firmware.ui.screens.duel_pause",
    ),
    "dig": ("HAS_GARBAGE", "firmware.game.garbage"),
    "the extras": ("HAS_EXTRAS",),
    "initials": ("HAS_INITIALS", "firmware.ui.screens.name"),
    "Mode": ("HAS_MODE", "firmware.ui.screens.mode", "firmware.ui.screens.dial"),
    "the demo player": ("HAS_DEMO", "firmware.ui.screens.demo"),
    "Help": ("HAS_HELP", "firmware.ui.screens.help"),
    "the music": ("HAS_MUSIC",),
    "the banners": ("HAS_BANNERS",),
    "the Buttons screen": ("HAS_BUTTONS", "firmware.ui.screens.buttons"),
}
# The KiB of heap that a linked build needs, to have this part and all that are left out after it.
_HEAP_NEEDED = {"duel": 128}
# Drivers that bring_up makes and that outlive it. Joined to it, they would keep it loaded.
RESIDENT_DRIVERS = ("firmware.drivers.buzzer", "firmware.drivers.panel_link")
# Modules that no linked build has: recordings are replayed from the source.
ONLY_FOR_THE_SIMULATOR = ("firmware.compat.old_menus",)
# A board that an earlier release flashed may still hold their files.
REMOVED_MODULES = (
    "firmware.early_picture", "firmware.first_picture", "firmware.set_up",
    "firmware.system.fast_paths", "firmware.system.native_code", "firmware.system.roomy_heap",
    "firmware.ui.look_ahead", "firmware.drivers.change_sender",
)  # fmt: skip


def parts_beyond_heap(heap_bytes: int) -> tuple[str, ...]:
    """Those that a board goes without, however much flash it has."""
    names = tuple(OPTIONAL_PARTS)
    counts = [names.index(part) + 1 for part, kib in _HEAP_NEEDED.items() if heap_bytes < kib << 10]
    return names[: max(counts, default=0)]

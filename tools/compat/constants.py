"""Constants and types that the tools of earlier releases had, and that today's have no use for."""

import ast

# Of tools.assets.
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
NOTE_GAP_UNITS = 3

# Of tools.bench.
OBSERVED = (
    "import observer, firmware.app\nfirmware.app.Kernel.trace = staticmethod(observer.observe)\n"
)
SOAK_HEAP_KIB = 232

# Of tools.building.layout.
KNOWN_BY_NAME = ("firmware.gui.glyphs",)
LOADED_AT_ONCE = ("firmware.system.guarded_store", "firmware.ui.saves")
LOADED_FOR_SPEED = {"firmware.app": "firmware.ui.play_screen"}
ONLY_FOR_OTHER_PROGRAMS = ("HAS_OLD_NAMES",)

# Of tools.compiler.
IMPORTED_BY_NAME = ("firmware.ui.screens.", "firmware.boards.")

# Of tools.flash.
NUCLEO_COPIES_WELL_FROM = (1, 24)

# Of tools.linker.
Home = tuple[str, str]
Constant = int | bytes | str | tuple[object, ...]
Import = ast.Import | ast.ImportFrom

"""What a match asks of the Context that it is handed. Only the type checker reads this."""

from typing import Any, Protocol

from firmware.game.game import Game
from firmware.gui.navigator import Navigator
from firmware.gui.ports import Devices
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
from firmware.ui.keeper import Keeper
from firmware.ui.ports import Loop
from firmware.ui.saves import Saves
from firmware.ui.seeds import Seeds

class Host(Loop, Protocol):
    kernel: Kernel
    timers: Timers
    devices: Devices
    game: Game
    navigator: Navigator
    saves: Saves
    keeper: Keeper
    seeds: Seeds
    match: Any
    matches: dict[str, Any]

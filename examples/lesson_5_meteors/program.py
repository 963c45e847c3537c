"""The objects that outlast a screen."""

from rules import Rules

from firmware.gui.settings_list import Setting
from firmware.gui.sprite import Sprite
from firmware.gui.top_three import TopThree
from firmware.system.kit import Kit
from firmware.system.storage import Storage


class Program:
    def __init__(self, kit: Kit) -> None:
        self.post = kit.kernel.post
        self.rules = Rules(kit.kernel, kit.timers)

        storage = Storage(kit, "meteors")
        self.top_three = TopThree(storage)
        self.level = Setting(storage, "level", (1, 2, 3, 4, 5))
        self.sound = Setting(storage, "sound", ("on", "off"))

        self.ship = Sprite("ship.png", frames=2)
        self.rock = Sprite("rock.png", frames=4)
        self.burst = Sprite("burst.png", frames=3)

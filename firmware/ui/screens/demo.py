"""Standby with the demo player. An optional part, loaded when it is first shown."""

from micropython import const

from firmware.game.phases import MOVING
from firmware.game.rules import RULE_SETS
from firmware.game.signals import TT_GAME_EXIT
from firmware.gui.signals import SCREEN_FRAME, SCREEN_TIMEOUT
from firmware.match.demo_player import DemoPlayer
from firmware.ui.play_screen import PlayScreen
from firmware.ui.signals import SCREEN_BANNER_END, SCREEN_DEMO_STEP
from firmware.ui.sleep import PANEL_OFF_MS, wake

_THINK_MS = const(4)
_PRESS_MS = const(90)
_QUICK_PRESS_MS = const(25)


class DemoScreen(PlayScreen):
    def enter(self) -> None:
        self._player: DemoPlayer | None = None
        self.navigator.after(SCREEN_TIMEOUT, PANEL_OFF_MS)
        self.game_exited()

    def press(self, button: int) -> None:
        wake(self.ui)

    def game_exited(self) -> None:
        self.game.start(RULE_SETS[0], self.ui.seeds.new_seed())
        self.game.spawn()
        self.set_up_view(is_demo=True)
        self.navigator.after(SCREEN_DEMO_STEP, _PRESS_MS)

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_DEMO_STEP:
            self.navigator.after(SCREEN_DEMO_STEP, self._step())
        elif signal == SCREEN_TIMEOUT:
            self.game.quit()
            for timer in (SCREEN_DEMO_STEP, SCREEN_FRAME, SCREEN_BANNER_END, TT_GAME_EXIT):
                self.navigator.cancel(timer)
            self.frozen = True
            self.painter.panel.poweroff()
        else:
            super().handle(signal, value)

    def _step(self) -> int:
        """Think a little or press once, and return how long to wait before the next step."""
        manager = self.manager
        if manager.state.phase != MOVING:
            return _QUICK_PRESS_MS
        if self._player is None:
            self._player = DemoPlayer(manager)
        if self._player.serial != manager.block.serial:
            self._player.begin()
        if self._player.think():
            return _THINK_MS
        self.game.steer(self._player.next_signal())
        return _PRESS_MS if manager.state.tick_ms > 200 else _QUICK_PRESS_MS


SCREEN = DemoScreen

"""Game: a person plays."""

from micropython import const

from firmware.game.phases import GAME_OVER, PAUSE
from firmware.game.signals import (
    SCREEN_GAME_PAUSED,
    SCREEN_LINES_CLEARED,
    TT_GAME_TIME_TICK,
)
from firmware.gui.font import number_text
from firmware.gui.signals import BUTTON_PRESSED, BUTTON_RELEASED, SCREEN_TIMEOUT
from firmware.parts import HAS_EXTRAS, HAS_MUSIC
from firmware.ui.art.music import TUNE_KOROBEINIKI
from firmware.ui.art.tunes import TUNE_EXPLOSION, TUNE_GAME_START, TUNE_WARNING
from firmware.ui.play_screen import PlayScreen
from firmware.ui.play_sounds import sound_news
from firmware.ui.signals import PAUSED_GAME, SCREEN_BANNER_END, SCREEN_CLOCK
from firmware.ui.views.armed_sign import show_armed
from firmware.ui.views.controls_card import paint_controls
from firmware.ui.views.hold_hint import HoldHint
from firmware.ui.views.view_tip import show_view_tip

_MUSIC = TUNE_KOROBEINIKI if HAS_MUSIC else b""
_HINT = HoldHint if HAS_EXTRAS else None
_SHOW_ARMED = show_armed if HAS_EXTRAS else None
_SHOW_TIP = show_view_tip if HAS_EXTRAS else None
_SOUND_NEWS = sound_news if HAS_EXTRAS else None

_CONTROLS_MS = const(3000)
_READY_MS = const(1020)  # just after the second tick, so the first piece gets a whole one
_COUNT_MS = const(400)
_CLOCK_MS = const(200)
_TIP_MS = const(8000)

# What is showing before play. The countdown is 3, 2, 1.
_PLAYING = const(0)
_READY = const(4)
_CONTROLS = const(5)


class GameScreen(PlayScreen):
    _owes_click = False

    def enter(self) -> None:
        self._owes_click = False  # now, since a first assignment can allocate
        self._gestures = self.ui.gestures
        self._gestures.follow(self.saves.settings)
        if self.argument != PAUSED_GAME:
            self.saves.give_up_paused_game()
            self.start_game()
            self._play_theme()
        self.wait_for_play()
        self.keeper.game_began()
        self.set_up_view()
        self._armed = 0  # as it is shown
        if _HINT and not self.saves.settings["has_held"]:
            self.hud.hint = _HINT(self.painter)
        self.frozen = self._prelude == _CONTROLS
        if _SHOW_TIP:
            self._owes_tip = self.frozen and not self.painter.upright  # in the very first game
        if self.manager.rules.is_timed():
            self.navigator.after(SCREEN_CLOCK, _CLOCK_MS, _CLOCK_MS)  # to have the clock redrawn

    def leave(self) -> None:
        super().leave()
        self._click()
        self.sound.stop_music()

    def begin_play(self) -> None:
        """End READY or the countdown."""
        self.navigator.cancel(SCREEN_TIMEOUT)
        if self.argument != PAUSED_GAME:
            self.game.spawn()
        else:
            self.game.resume()
            self.sound.music(self._music(), self._music())
        self.dirty = self.dirty or self.frozen
        self.frozen = False
        self._prelude = _PLAYING
        self.stack_is_stale = True  # painting it takes the sign away

    def press(self, button: int) -> None:
        if not self.frozen:
            self._gestures.take(BUTTON_PRESSED, button)
            self._owes_click = True
        elif self._prelude == _CONTROLS:
            self._step_prelude()

    def release(self, button: int) -> None:
        if not self.frozen:
            self._gestures.take(BUTTON_RELEASED, button)

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_TIMEOUT:
            self._step_prelude()
        elif signal == SCREEN_GAME_PAUSED:
            if self.manager.state.phase == PAUSE:
                self.navigator.show("pause")
            else:  # READY or the countdown has ended in the same moment
                self.game.pause()
        else:
            super().handle(signal, value)
            if _SOUND_NEWS:
                _SOUND_NEWS(self.sound, signal, value)
            if signal == SCREEN_LINES_CLEARED:
                self.sound.effect(TUNE_EXPLOSION)
            elif signal == TT_GAME_TIME_TICK and not self._prelude:
                self.painter.panel.check()

    def game_ended(self) -> None:
        self._gestures.stop()
        self.keeper.game_ended()
        self.sound.stop_music()
        self.sound.effect(TUNE_WARNING)

    def game_exited(self) -> None:
        self.navigator.show("game_over")

    def paint(self) -> None:
        if self._prelude == _CONTROLS:
            paint_controls(self.painter, self.manager.rules.guideline, self.saves.settings["chord"])
            return
        super().paint()
        if self._prelude:
            self.field.draw_piece()
            self.field.paint_sign(
                b"READY" if self._prelude == _READY else number_text(self._prelude)
            )

    def draw(self) -> bool:
        busy = super().draw()
        self._click()
        if not self.painter.panel.online and self.manager.state.phase != GAME_OVER:
            self.game.pause()  # nobody can play blind
            return True
        if _SHOW_ARMED and self._armed != self._gestures.armed and not self.frozen:
            self._armed = self._gestures.armed
            _SHOW_ARMED(self.painter, self.hud, self._gestures)
            return True
        if _SHOW_TIP and self._owes_tip and not self.frozen:
            self._owes_tip = False
            _SHOW_TIP(self.painter, self.hud)
            self.navigator.after(SCREEN_BANNER_END, _TIP_MS)
        return busy

    def start_game(self) -> None:
        settings = self.saves.settings
        rules = self.ui.rules_of_game(self.argument)
        size = (settings["width"], settings["height"]) if rules.sized_by_player else (10, 20)
        seed = self.ui.seeds.new_seed()
        self.game.start(rules, seed, settings["speed"], size[0], size[1], settings["first_level"])

    def wait_for_play(self, counts_down: bool = False) -> None:
        if counts_down or self.argument == PAUSED_GAME:
            self._prelude = 3
            self.navigator.after(SCREEN_TIMEOUT, _COUNT_MS, _COUNT_MS)
        else:
            seen = self.saves.settings["seen_controls"]
            self._prelude = _READY if seen else _CONTROLS
            self.navigator.after(SCREEN_TIMEOUT, _READY_MS if seen else _CONTROLS_MS)

    def _click(self) -> None:
        """It waits until the press has been drawn."""
        if self._owes_click:
            self._owes_click = False
            self.sound.click()

    def _play_theme(self) -> None:
        # A build without the music has no row for it in Setting, so there the theme always plays.
        is_on = self.saves.settings["music"] or not _MUSIC
        self.sound.music(TUNE_GAME_START if is_on else b"", self._music())

    def _music(self) -> bytes:
        return _MUSIC if self.saves.settings["music"] else b""

    def _step_prelude(self) -> None:
        if self._prelude == _READY or self._prelude == 1:
            self.begin_play()
            return
        if self._prelude == _CONTROLS:
            self.saves.settings["seen_controls"] = 1
            self.navigator.after(SCREEN_TIMEOUT, _READY_MS)
            self.frozen = False
        self._prelude -= 1
        self.dirty = True


SCREEN = GameScreen

"""Loads the screens that a menu leads to while the player is choosing. A part of the fast paths."""

from micropython import const

from firmware.game.rules import RIVAL_COMPUTER, Rules

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

# What each screen imports that those before it have not, the innermost first.
_HELPERS = {
    "menu": "ui.art.icons ui.views.results",
    "game": "ui.play_sounds ui.views.armed_sign ui.art.tile_bitmaps ui.views.layout ui.art.music"
    " ui.art.keys ui.views.hold_hint",
    "pause": "game.snapshot gui.choices",
    "setting": "gui.scrolling_list ui.settings ui.setting_page",
    "charts": "ui.art.medals",
    "mode": "ui.views.captions ui.modes ui.matches.tallies",
    "match": "game.garbage game.outline ui.matches.tallies ui.matches.match ui.matches.routes"
    " ui.views.match_hud",
    "duel_pause": "game.judge game.computer_player ui.matches.duel",
    "link": "game.link_frames game.link_field game.link_round game.link_task ui.matches.versus"
    " ui.views.captions",
}


def load_screens_for(rules: Rules) -> "Iterator[str]":
    """One module at each step, so that no press waits long. Yields each screen once it is whole."""
    screens: tuple[str, ...] = ("setting", "charts", "mode")
    if rules.rival:  # a match takes their room
        screens = ("match", "duel_pause" if rules.rival == RIVAL_COMPUTER else "link")
    for screen in ("menu", "game", "pause") + screens:
        for helper in _HELPERS[screen].split():
            try:
                __import__("firmware." + helper)
            except ImportError:  # a linked build has it inside another module
                continue
            yield ""
        __import__("firmware.ui.screens." + screen)
        yield screen

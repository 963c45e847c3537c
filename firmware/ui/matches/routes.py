"""Opens and closes matches as the screens change, and puts their screens in the usual places."""

from firmware.game.rules import RIVAL_COMPUTER, RIVAL_LINK, Rules
from firmware.parts import HAS_DUEL, HAS_VERSUS
from firmware.ui.context import Context
from firmware.ui.matches.match import Match

_WITHIN_A_MATCH = ("pause", "controls", "game_over", "link", "standby")


def module_for(ui: Context, name: str, rules: "Rules | None") -> str:
    """Of the screen that is about to be shown. For "game", `rules` are those of its game."""
    if ui.match and name not in _WITHIN_A_MATCH and rules is not ui.match.rules:
        ui.match.close()
        ui.match = None
    if rules and rules.rival and not ui.match:
        if rules.name not in ui.matches:
            ui.matches[rules.name] = _make_match(ui, rules)
        ui.match = ui.matches[rules.name]
        ui.match.open()
    if not ui.match:
        return name
    return {"game": "match", "pause": ui.match.pause_screen, "game_over": "match_over"}.get(
        name, name
    )


def _make_match(ui: Context, rules: Rules) -> Match:
    if HAS_VERSUS and rules.rival == RIVAL_LINK:
        from firmware.ui.matches.versus import Versus

        return Versus(ui, rules)
    if HAS_DUEL and rules.rival == RIVAL_COMPUTER:
        from firmware.ui.matches.duel import Duel

        return Duel(ui, rules)
    raise ValueError("this build has no rival for %s" % rules.name)

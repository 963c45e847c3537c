"""Opens and closes matches as the screens change, and puts their screens in the usual places."""

from micropython import const

from firmware.game.rules import RIVAL_LINK, Rules

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.ui.matches.match import Match
    from firmware.ui.matches.ports import Host

_WITHIN_A_MATCH = ("pause", "controls", "game_over", "link", "standby")


def module_for(ui: "Host", name: str, rules: "Rules | None") -> str:
    """Of the screen that is about to be shown. For "game", `rules` are those of its game."""
    if ui.match and name not in _WITHIN_A_MATCH and rules is not ui.match.rules:
        ui.match.close()
        ui.match = None
    if rules and rules.rival and not ui.match:
        for closing in list(ui.matches.values()):
            closing.finish_closing()
        ui.match = ui.matches[rules.name] = _make_match(ui, rules)
        ui.match.open()
    if not ui.match:
        return name
    own: dict[str, str] = {"game": "match", "game_over": "match_over"}
    own["pause"] = ui.match.pause_screen
    return own.get(name, name)


def _make_match(ui: "Host", rules: Rules) -> "Match":
    if rules.rival == RIVAL_LINK:
        from firmware.ui.matches.versus import Versus

        return Versus(ui, rules)
    from firmware.ui.matches.duel import Duel

    return Duel(ui, rules)

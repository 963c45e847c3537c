"""Games that many tests begin from."""

from host_sim.simulator import load_firmware

ALL_RULE_NAMES = load_firmware("firmware.game.rules").RULE_NAMES
RULE_NAMES = tuple(name for name in ALL_RULE_NAMES if name != "versus")  # which takes two boards
PIECES = load_firmware("firmware.game.pieces").PIECES


def scored(handheld, rules="kit"):
    return handheld.start(rules, "I", "x........./xxx....xxx").tap("hard").wait(300)

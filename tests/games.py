"""Games that many tests begin from."""

from host_sim.simulator import load_firmware

RULE_NAMES = load_firmware("firmware.game.rules").RULE_NAMES


def scored(handheld, rules="kit"):
    return handheld.start(rules, "I", "x........./xxx....xxx").tap("hard").wait(300)

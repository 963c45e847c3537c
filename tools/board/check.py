"""`tetris check`: runs a wiring test on the board, and says in plain words what is wrong."""

from typing import Any

from firmware.boards.names import BUTTON_NAMES
from host_sim.errors import ToolError
from tools.board.board_link import BoardLink, on_board_source
from tools.board.survey import Survey, take_survey
from tools.building.build import flash_taken
from tools.building.save_room import KEPT_FILES, LOG_BYTES

CRASH_FILE = "crash.txt"
_AXES = {"left": "stick_x", "right": "stick_x", "soft": "stick_y", "hard": "stick_y"}


class Diagnosis:
    """Takes the reports of on_board/wiring_test.py as they come."""

    def __init__(self, seconds: int) -> None:
        self._seconds = seconds
        self._wiring: dict[str, Any] = {}
        self._seen: dict[str, set[bool]] = {}
        self.faults: list[str] = []
        self.untested: list[str] = []

    def take(self, report: list[Any]) -> None:
        kind, *items = report
        if kind == "wiring":
            self._wiring = items[0]
        elif kind == "refused":
            self.faults.append(
                f"the board refuses its wiring ({items[0]}); "
                "flash it with the right --board and --config"
            )
        elif kind == "panel":
            self._take_panel(*items)
        elif kind == "panel lost":
            self.faults.append(f"the panel failed during the test: {items[0]}")
        elif kind == "beeped":
            if self._wiring["buzzer"] is None:
                print("Buzzer: none, as configured.")
            else:
                print(
                    f"Buzzer: two rising beeps went to {self._pin('buzzer')}. "
                    "If you heard none, check that wire."
                )
            print(
                f"Buttons: press each one now; the test waits {self._seconds} s at most.",
                flush=True,
            )
        else:
            states = {name: items[0][name] for name in BUTTON_NAMES if name in items[0]}
            print(
                "  "
                + "   ".join(
                    f"{name}: {'DOWN' if down else 'up  '}" for name, down in states.items()
                ),
                flush=True,
            )
            for name, down in states.items():
                self._seen.setdefault(name, set()).add(down)

    def finish(self) -> None:
        rail = "3V3" if self._wiring.get("active_high") else "GND"
        for name, seen in self._seen.items():
            axis = _AXES.get(name, "")
            by_stick = self._wiring.get(axis) is not None and self._wiring.get(name) is None
            if seen == {True} and by_stick:
                self.faults.append(
                    f"the joystick is always pushed to {name}; "
                    f"check {self._pin(axis)}, and that the stick has 3V3 and GND"
                )
            elif seen == {False} and by_stick:
                self.untested.append(name)
                print(f"The joystick did not reach {name}. If you tried, check {self._pin(axis)}.")
            elif seen == {True}:
                self.faults.append(
                    f"{name} reads as always pressed on {self._pin(name)}; "
                    "turn the switch by 90 degrees, "
                    "look for a short, or change `active` in the config"
                )
            elif seen == {False}:
                self.untested.append(name)
                print(
                    f"{name} was not pressed. "
                    f"If you did press it, check that it joins {self._pin(name)} to {rail}."
                )
            else:
                print(f"{name} works.")

    def _take_panel(self, fault: str, chip: str, address: int, swapped: bool) -> None:
        on_spi = self._wiring["bus"] == "spi"
        if on_spi and fault:
            self.faults.append(
                "the board's SPI refuses what the panel's driver sends, so the panel stays dark; "
                "run tetris flash again"
            )
            return
        if on_spi or not (fault or self._wiring.get("ack", True)):
            bus = "SPI" if on_spi else "I2C with ack = false"
            print(f"Panel: driven as {chip.upper()} on {bus}, which cannot answer.")
        elif fault:
            wires = f"SDA {self._pin('sda')} and SCL {self._pin('scl')}"
            if swapped:
                self.faults.append(f"the panel's wires are crossed; swap {wires}")
            elif "stuck" in fault:
                self.faults.append(
                    f"the bus on {wires} is held low; look for a short, and check the panel's VCC"
                )
            else:
                at = f" at 0x{address:02X}" if self._wiring["address"] else ""
                self.faults.append(
                    f"nothing answers{at} on {wires}; check those two wires, VCC and GND"
                )
            return
        else:
            print(f"Panel: {chip.upper()} at 0x{address:02X}.")
        print("  It should show a whole border. If an edge is missing, set `chip` or `offset`.")

    def _pin(self, role: str) -> str:
        pin = self._wiring[role]
        prefix = "GPIO" if self._wiring["port"] == "esp32" else "GP"
        return f"{prefix}{pin}" if isinstance(pin, int) else str(pin)


def check(port: str | None, seconds: int) -> None:
    with BoardLink(port) as link:
        try:
            untested = _check(link, seconds)
        finally:
            link.restart_if_connected()
    if untested:
        print(f"Not tested, since never pressed: {', '.join(untested)}. Run this again for those.")
    else:
        print("No fault found.")


def _check(link: BoardLink, seconds: int) -> list[str]:
    """Return the buttons that were never pressed."""
    survey = take_survey(link, CRASH_FILE)
    print(f"{link.port}: {survey.describe()}")
    if "firmware" not in survey.folders:
        raise ToolError("the game is not on this board yet; run tetris flash first")
    if crash := survey.contents.get(CRASH_FILE):
        print(f"The last crash:\n{crash.decode(errors='replace').rstrip()}")
        print(f"(To forget it: mpremote rm :{CRASH_FILE})")
    _warn_of_unsafe_saves(survey)
    diagnosis = Diagnosis(seconds)
    program = f"{on_board_source('wiring_test')}\nwiring_test({BUTTON_NAMES}, {seconds})"
    link.run(program, diagnosis.take, seconds)
    diagnosis.finish()
    if diagnosis.faults:
        raise ToolError(
            "the wiring has faults:" + "".join(f"\n- {fault}" for fault in diagnosis.faults)
        )
    return diagnosis.untested


def _warn_of_unsafe_saves(survey: Survey) -> None:
    if "STM32F4" in survey.machine:
        saves = (survey.sizes.get(name, 0) for name in KEPT_FILES if name != CRASH_FILE)
        lacking = LOG_BYTES - survey.free - flash_taken(saves, survey.cluster)
        if lacking > 0:
            print(
                f"Saves: their log lacks {lacking / 1024:.1f} KiB of room, so each save erases "
                "flash, which a power cut can damage. tetris flash makes the room."
            )

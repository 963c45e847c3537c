"""Versus on the page. The rival is a second kit in another worker, and the page is the cable."""

from binascii import hexlify, unhexlify

from host_sim.hardware.cable import link_lines
from host_sim.hardware.circuit import Line
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RULES = "versus"


class Versus:
    def __init__(self, simulator: Simulator, is_second_kit: bool) -> None:
        self._simulator = simulator
        self._sent = bytearray()
        self._other_rules = ""  # what Play started before
        self._tx, self._rx = link_lines(simulator)
        self._cable = Line("the other kit's RX")
        self._cable.listener = self
        if is_second_kit:
            simulator.circuit.serial_number += 1  # or each would think that it hears itself

    def plug_in(self) -> None:
        """Only for Tetris. Another program may use those pins for anything."""
        self._cable.connect(self._tx)

    def hear(self, byte: int, delay_us: int, baud_rate: int) -> None:
        self._sent.append(byte)

    def take_sent(self) -> str:
        """In hex."""
        sent, self._sent = self._sent, bytearray()
        return hexlify(sent).decode()

    def receive(self, data: str) -> None:
        receiver = self._rx.listener
        for byte in unhexlify(data) if receiver else b"":
            self._rx.send(byte, 0, receiver.baud_rate)

    def is_on(self, ui: "Any") -> bool:
        if ui.saves.settings["rules"] != _RULES:
            self._other_rules = ui.saves.settings["rules"]
        return bool(ui.match and ui.match.rules.name == _RULES)

    def enter(self, ui: "Any") -> None:
        load = self._simulator.loader.load
        ui.saves.choose("music", 0)  # the first kit plays it for both
        load("firmware.ui.modes").start_mode(ui, load("firmware.game.rules").rules_named(_RULES))

    def leave(self, ui: "Any") -> None:
        usual = self._simulator.loader.load("firmware.game.rules").RULE_NAMES[0]
        ui.saves.choose("rules", self._other_rules or usual)
        ui.navigator.show("menu")

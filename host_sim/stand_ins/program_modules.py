"""The modules that only a program of one's own gets. Tetris has no use for them."""

import sys

from host_sim.hardware.circuit import Circuit
from host_sim.stand_ins.asyncio.module import Asyncio
from host_sim.stand_ins.neopixel import NeoPixel
from host_sim.stand_ins.rp2 import Rp2
from host_sim.stand_ins.unmodelled import Module, bound_to

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Uctypes: Any
elif sys.implementation.name == "micropython":
    from host_sim.stand_ins.guarded_uctypes import GuardedUctypes as Uctypes
else:
    from host_sim.stand_ins.uctypes import Uctypes

_ESP_NAMES = "LOG_* SLEEP_* dht_readinto flash_* gpio_* set_native_code_location sleep_type"


def add_program_modules(
    modules: "dict[str, Any]", circuit: Circuit, console: "Callable[[str], object]"
) -> None:
    modules["asyncio"] = Asyncio(circuit.clock, console)
    uctypes, of_flash = Uctypes(), modules.get("uctypes")
    if of_flash:  # the firmware reads an STM32's flash with it
        in_buffers = uctypes.bytearray_at
        uctypes.bytearray_at = lambda address, size: (
            of_flash.bytearray_at if address >> 24 == 8 else in_buffers
        )(address, size)
    modules["uctypes"] = uctypes
    if circuit.board.port != "stm32":
        modules["neopixel"] = Module("neopixel", {"NeoPixel": bound_to(NeoPixel, circuit=circuit)})
    if circuit.board.port != "stm32" and sys.platform != "webassembly":  # a page has no threads
        from host_sim.stand_ins.threads.module import Threads

        modules["_thread"] = Threads(circuit, console)
    if circuit.board.port == "rp2":
        modules["rp2"] = Rp2()
    if circuit.board.port == "esp32":  # tutorials turn off a log that the simulator does not have
        modules["esp"] = Module("esp", {"osdebug": lambda *settings: None}, _ESP_NAMES)


def names_at_start(port: str, load: "Callable[[str], object]") -> "dict[str, object]":
    """What the port's _boot.py, or our boot.py, leaves among main.py's globals."""
    modelled, others = {
        "rp2": ("machine rp2", ""),
        "esp32": ("gc", "bdev vfs"),
        "stm32": ("pyb", ""),
    }[port]
    names: dict[str, object] = {name: Module(name, {}, "*") for name in others.split()}
    names.update({name: load(name) for name in modelled.split()})
    return names

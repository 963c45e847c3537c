"""Save files for tests to start from."""

import json
import struct
import zlib
from pathlib import Path

from host_sim.simulator import Simulator
from host_sim.stand_ins.flash import Flash

A, B, LOG = "save_a.bin", "save_b.bin", "save_log.bin"

FORMAT_1 = Path(__file__).parent.parent / "samples" / "format-1.sav"


def sealed(document, sequence, version=1):
    """A save file, made by docs/saves.md and not by the firmware."""
    payload = document if isinstance(document, bytes) else json.dumps(document).encode()
    body = b"AKSV" + struct.pack("<HI", version, sequence) + payload
    return body + struct.pack("<I", zlib.crc32(body))


def flash_with(**files):
    flash = Flash()
    flash.in_memory.update({f"save_{name}.bin": data for name, data in files.items()})
    return flash


def stored(handheld):
    """The newest document in its save files, once a write that is due has been made."""
    handheld.wait(100)
    copies = [handheld.flash.get(name) for name in (A, B)]
    return json.loads(max(copies, key=lambda data: data[6:10][::-1])[10:-4])


def power_on(flash, board="blackpill"):
    """The store that the board chooses, loaded."""
    simulator = Simulator(board, flash=flash)
    simulator.power_on()
    store = simulator.loader.load("firmware.drivers.stores").open_store()
    store.load()
    return store


OLDER, NEWER = sealed({"charts": {"kit": [10]}}, 7), sealed({"charts": {"kit": [20, 10]}}, 8)

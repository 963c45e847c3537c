"""How near the heap of `tetris run --micropython` is to that of the emulated Pico."""

import contextlib
import io
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from host_sim.scripting.headless import Outputs
from host_sim.scripting.script import parse_script
from host_sim.simulator import Simulator
from tools.bench.emulator import EmulatedPico, filesystem_image
from tools.building.build import make_build
from tools.micropython_run import MicroPythonRun

_PROGRAM = """import gc, time
time.sleep_ms(500)  # until USB is up
class Thing:
    def __init__(self, n):
        self.x, self.y, self.alive = n, n, True
gc.collect()
before = gc.mem_free()
{work}
gc.collect()
print("took", before - gc.mem_free(), "bytes")
"""
WORK = {
    "40 buffers of 1 KiB": "kept = [bytearray(1024) for n in range(40)]",
    "500 short texts": "kept = ['score %d' % n for n in range(500)]",
    "500 pairs": "kept = [(n, n) for n in range(500)]",
    "500 floats": "kept = [n / 2 for n in range(500)]",
    "300 objects": "kept = [Thing(n) for n in range(300)]",
    "A grid of 64 by 32 numbers": "kept = [[0] * 64 for n in range(32)]",
    "The ssd1306 driver and its picture": (
        "import machine, ssd1306\nkept = ssd1306.SSD1306_I2C(128, 64, machine.I2C(0))"
    ),
    "The platform's screens and sound": (
        "import firmware.gui.gui, firmware.gui.sound, firmware.system.program"
    ),
}


def _bytes_in(printed: str) -> int:
    return int(re.findall(r"took (\d+) bytes", printed)[0])


def _on_the_pico(image: Path, main: Path) -> int:
    pico = EmulatedPico(image, filesystem_image(make_build(main=main).files))
    pico.run_until(lambda: b" bytes" in pico.console, 20_000, "weight")
    return _bytes_in(pico.console.decode())


def _on_the_pc(main: Path) -> int:
    printed: list[str] = []
    simulator = Simulator(main=main)
    simulator.console = printed.append
    with contextlib.redirect_stderr(io.StringIO()):  # its report of the peak
        outputs = Outputs(lambda *_: None, None, None)
        MicroPythonRun(simulator).play(parse_script("wait 1000"), outputs)
    return _bytes_in("".join(printed))


def compare(image: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, work in WORK.items():
            (main := Path(folder, "main.py")).write_text(_PROGRAM.format(work=work))
            real, ours = _on_the_pico(image, main), _on_the_pc(main)
            yield f"{name}: {ours} bytes for the Pico's {real}, which is {ours / real:.0%}"

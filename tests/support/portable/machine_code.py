"""What a plain build's machine code has replaced, on Unix MicroPython."""

import io
import sys

from host_sim.simulator import Simulator
from tools.bench.rig import Rig


def _is_bytecode(place, name):
    module, owner = place.rsplit(".", 1)
    method = getattr(getattr(sys.modules[module], owner), name)
    home = getattr(method, "__globals__", {"__name__": "firmware.system.native_code"})
    return type(method).__name__ == "closure" or home["__name__"] != "firmware.system.native_code"


def left_as_bytecode(methods, replaced_first=None):
    simulator, left = Simulator(), []

    def replace_first():
        place, name = replaced_first
        module, owner = place.rsplit(".", 1)
        owner = getattr(simulator.loader.load(module), owner)
        original = getattr(owner, name)
        setattr(owner, name, lambda *arguments: original(*arguments))

    def director():
        yield 2000
        left.extend([name for place, name in methods if _is_bytecode(place, name)])

    if replaced_first:
        simulator.before_boot.append(replace_first)
    simulator.run(director())
    return left


def traceback_of_a_fault_in_machine_code():
    rig, text = Rig(False), io.StringIO()

    def director():
        yield from rig.start("kit", "T")
        app = rig.probe.app()
        app.manager.block.origin = 5000  # far off the field
        app.ui.game.handle(rig.probe.find("TT_GAME_TIME_TICK"), 0)
        try:
            app.step()
        except IndexError as error:
            sys.print_exception(error, text)

    rig.simulator.run(director())
    return text.getvalue()


def outcome_of(text, *arguments):
    """What the `function` in this text returns for four bytes, and what it leaves in them."""
    names, data = {}, bytearray(b"\x02\x10\x20\x30")
    exec(text, names)
    try:
        return names["function"](data, *arguments), list(data)
    except IndexError:
        return "IndexError", list(data)

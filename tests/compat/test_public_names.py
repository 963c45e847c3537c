"""Every public name of an earlier release is still there, under its old module's name.

The lists leave out tools/on_board: its files are sent to a board as text, and are not imported.
"""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from host_sim.stand_ins import framebuf
from tests.conftest import ROOT

RELEASES = ("1.0", "1.1")


def names_of(release, package):
    lines = (ROOT / "tests" / "samples" / f"release-{release}-names.txt").read_text().splitlines()
    found = {module: names for module, *names in map(str.split, lines[1:])}
    return {module: names for module, names in found.items() if module.split(".")[0] == package}


def still_takes(function, released):
    """Whether its fullest and its shortest released call would work, names and all."""
    signature = inspect.signature(function)
    first = [None] * ("self" in signature.parameters)
    by_place = [name.rstrip("=") for name in released if name[0] != "*"]
    try:
        for names in (released, [name for name in released if name[-1] != "="]):
            keywords = [name.strip("*=") for name in names if name[0] == "*"]
            signature.bind(*first, *names[: len(names) - len(keywords)], **dict.fromkeys(keywords))
    except TypeError:
        return False
    return list(signature.parameters)[len(first) :][: len(by_place)] == by_place


def is_kept(module, entry):
    path, parameters = re.fullmatch(r"([\w.]+)(?:\((.*)\))?", entry).groups()
    thing = module
    for part in path.split("."):
        if not hasattr(thing, part):
            return False
        thing = getattr(thing, part)
    return parameters is None or still_takes(thing, re.findall(r"[\w*=]+", parameters))


def assert_all_kept(names, load):
    assert names
    lost = []
    for name, entries in names.items():
        try:
            module = load(name)
        except ImportError as error:
            lost.append(f"{name}: {error}")
        else:
            lost += [f"{name}.{entry}" for entry in entries if not is_kept(module, entry)]
    assert not lost, "\n".join(lost)


@pytest.mark.parametrize("release", RELEASES)
def test_the_firmware_keeps_its_names_and_their_arguments(release, make_handheld):
    loader = make_handheld(board="pyboard").simulator.loader
    assert_all_kept(names_of(release, "firmware"), loader.load)


@pytest.mark.parametrize("package", ["host_sim", "tools", "scripts"])
@pytest.mark.parametrize("release", RELEASES)
def test_the_pc_side_keeps_its_names_and_their_arguments(release, package, monkeypatch):
    # What the modules that run only on MicroPython import.
    monkeypatch.setitem(sys.modules, "micropython", SimpleNamespace(const=lambda value: value))
    monkeypatch.setitem(sys.modules, "framebuf", framebuf)
    monkeypatch.setitem(sys.modules, "uctypes", Mock())
    monkeypatch.setitem(sys.modules, "page", Mock())
    assert_all_kept(names_of(release, package), import_module)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("host_sim.clock", "host_sim.hardware.clock"),
        ("tools.linker", "tools.building.linking.linker"),
        ("tools.building.folding.fold", "tools.building.linking.folding.fold"),
    ],
)
def test_an_old_module_name_gives_the_very_same_module(old, new):
    assert import_module(old) is import_module(new)


@pytest.mark.parametrize(
    "program",
    [
        "from tools.building.packing import pack, WINDOW_BITS",
        "from tools.building.packing import *; pack, WINDOW_BITS",
        "from tools.build import *; make_build, LARGEST_SAVE",
        "import tools.building.folding.fold; tools.building.folding.fold.Folder",
        "from tools import linker; linker.Linker; assert not hasattr(linker, 'Lniker')",
        "from host_sim.live import KEYS",
    ],
)
def test_an_old_import_works_as_a_programs_first(program):
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_micropython_imports_the_simulator_by_its_old_names(micropython):
    program = (
        "from host_sim.clock import Clock; from host_sim.stand_ins.modules import Time; "
        "import tools, host_sim.hardware.clock; assert Clock is host_sim.hardware.clock.Clock"
    )
    subprocess.run([micropython, "-c", program], cwd=ROOT, check=True)

"""Imports point one way, and the firmware needs nothing that a stock board lacks."""

import ast
from pathlib import Path

import pytest

FIRMWARE = Path(__file__).parent.parent / "firmware"
EVERYWHERE = {"micropython", "collections", "time"}
MAY_IMPORT = {
    "kernel": {"sys", "gc"},
    "game": {"firmware.kernel"},
    "ui": {
        "firmware.game",
        "firmware.kernel",
        "firmware.parts",
        "framebuf",
        "gc",
        "json",
        "binascii",
    },
    "drivers": {"machine", "pyb", "framebuf", "os", "struct", "binascii", "uctypes"},
    "boards": {"json", "os"},
}


def imports_of(path):
    for statement in ast.parse(path.read_text("utf-8")).body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) == "TYPE_CHECKING":
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.ImportFrom):
                yield ".".join(node.module.split(".")[:2])
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_what_lies_beneath_it(layer):
    found = {name for path in (FIRMWARE / layer).rglob("*.py") for name in imports_of(path)}
    assert found and found <= MAY_IMPORT[layer] | EVERYWHERE | {f"firmware.{layer}"}


def test_the_firmware_never_asks_whether_it_is_simulated():
    for path in FIRMWARE.rglob("*.py"):
        text = path.read_text("utf-8")
        assert not [
            word for word in ("host_sim", "sys.implementation", "sys.platform") if word in text
        ]


@pytest.mark.parametrize("module", ["typing", "enum", "dataclasses", "host_sim.clock"])
def test_the_simulator_refuses_modules_that_a_board_lacks(handheld, module):
    with pytest.raises(ImportError):
        handheld.simulator.loader.load(module)

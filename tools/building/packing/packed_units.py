"""Changes compiled units to suit tools/on_board/unpack.py, which knows no files or folders."""

import re
from collections.abc import Iterator, Mapping

from tools.building.compiler import compile_source
from tools.building.linking.linker import UNIT_PREFIX
from tools.building.packing.bytecode import (
    IMPORT_NAME,
    LOAD_NUMBER,
    LOAD_ZERO,
    MAKE_STATE,
    STAR,
    STORE_GLOBAL,
    Instruction,
    number,
)
from tools.building.packing.mpy_file import Code, MpyFile
from tools.building.packing.name_table import names_in_order
from tools.building.sources import with_packages

_NUMBERED = re.compile(re.escape(UNIT_PREFIX) + r"\d+")
_LOADED_BY_ONE_BYTE = range(48)


class PackedUnits:
    """A *passing* unit is a helper that a function imports, and that can be loaded anew."""

    def __init__(self, units: Mapping[str, bytes]) -> None:
        files = {_module_at(path): MpyFile.read(data) for path, data in units.items()}
        _mark_packages(files)
        functions = [code for file in files.values() for code in list(file.code.walk())[1:]]
        late = {step: unit for code in functions for step, _, unit in _numbered_imports(code)}
        self.passing = {unit for unit in late.values() if not _has_state(files[unit])}
        for code in (code for file in files.values() for code in file.code.walk()):
            for step, level, unit in _numbered_imports(code):
                # With its number as the import's level, a unit needs no name on the heap.
                step.name = b"." if late.get(step) in self.passing else STAR
                _load_number(level, int(unit.removeprefix(UNIT_PREFIX)))
        self.by_name = {n: f.to_bytes(names_in_order(f.uses_of_names())) for n, f in files.items()}


def _module_at(path: str) -> str:
    return path.removesuffix(".mpy").removesuffix("/__init__").replace("/", ".")


def _mark_packages(files: dict[str, MpyFile]) -> None:
    """Each gets a unit, if it has none, which sets its `__path__`."""
    for package in sorted({each for name in files for each in list(with_packages(name))[1:-1]}):
        marker = MpyFile.read(compile_source('__path__ = "/packed"', "package"))
        if files.setdefault(package, marker) is not marker:
            files[package].code.instructions[:0] = marker.code.instructions[:2]


def _numbered_imports(code: Code) -> Iterator[tuple[Instruction, Instruction, str]]:
    """Each with the step that gives its level, and the unit."""
    steps = code.instructions
    for place, step in enumerate(steps):
        if step.opcode == IMPORT_NAME and isinstance(step.name, bytes):
            if _NUMBERED.fullmatch(unit := step.name.decode()):
                yield step, next(s for s in steps[place::-1] if s.opcode == LOAD_ZERO), unit


def _has_state(file: MpyFile) -> bool:
    """Whether it has more than imports, functions and constants."""
    steps = (step for code in file.code.walk() for step in code.instructions)
    sets_a_global = any(step.opcode == STORE_GLOBAL for step in steps)
    return sets_a_global or any(step.opcode in MAKE_STATE for step in file.code.instructions)


def _load_number(step: Instruction, value: int) -> None:
    if value in _LOADED_BY_ONE_BYTE:
        step.opcode = LOAD_ZERO + value
    else:  # in two bytes, since the first has a sign
        step.opcode, step.rest = LOAD_NUMBER, number(value >> 7, 0x80) + number(value & 0x7F)

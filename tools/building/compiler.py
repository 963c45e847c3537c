"""Compiles the firmware to .mpy files with mpy-cross."""

import ast
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from host_sim.errors import InputError
from host_sim.hardware.boards import BOARDS
from host_sim.litter import paths_in
from host_sim.loading.cpython_loader import startup_file
from host_sim.mpy_cross_runner import run_mpy_cross
from host_sim.pc_files import read_source
from tools.building.disk_cache import remembered
from tools.building.layout import ONLY_FOR_THE_SIMULATOR, OPTIONAL_PARTS
from tools.building.linking.exports import onlookers_words, wiring_test
from tools.building.linking.linker import Linked, link
from tools.building.linking.tracebacks import traceback_name
from tools.building.old_names import uses_old_names
from tools.building.packing.trimming import trimmed
from tools.building.program import MAIN, Program, ProgramFile, read_program
from tools.building.sources import Sources, parse, read_sources
from tools.building.wiring_drivers import WIRING_DRIVERS


@cache
def compile_source(
    source: str, name: str, keep_lines: bool = False, architecture: str = ""
) -> bytes:
    options = ["-O0" if keep_lines else "-O3"] + [f"-march={architecture}"] * bool(architecture)
    code, errors = run_mpy_cross(source.encode(), name, *options)
    if not code:
        raise InputError(f"MicroPython cannot compile {name}:\n{errors}")
    return code


def compile_each(root: Path) -> dict[str, bytes]:
    """One .mpy for each module, with line numbers."""
    files = {}
    for path in paths_in(root, "firmware/**/*.py"):
        name = path.relative_to(root).as_posix()
        # A folder is a package by itself, so a docstring alone is not worth a file.
        if path.name == "__init__.py":
            tree = parse(root, name)
            if len(tree.body) == (ast.get_docstring(tree) is not None):
                continue
        try:
            files[name[:-3] + ".mpy"] = compile_source(read_source(path).decode(), name, True)
        except InputError:
            parse(root, name)  # CPython says more of a mistake, if it sees one too
            raise
    return files


def reaches_tetris(file: ProgramFile) -> bool:
    rooms = ("firmware.start", "firmware.app", "firmware.ui")
    return any(
        module == "firmware" or module.startswith(rooms) for _, module, _, _ in file.imports()
    )


@lru_cache(maxsize=32)
def _link(
    sources: Sources, program: Program, profiles: tuple[str, ...], left_out: tuple[str, ...]
) -> Linked:
    parts = [part for name, part in OPTIONAL_PARTS.items() if name in left_out]
    skipped = [*ONLY_FOR_THE_SIMULATOR, *(module for part in parts for module in part[1:])]
    skipped += [f"firmware.boards.{b.module}" for b in BOARDS if b.module not in profiles]
    skipped += [driver for driver in WIRING_DRIVERS if driver not in profiles]
    overrides = {part[0]: False for part in parts}
    if not program:  # named as the firmware's files are, so the cache serves a checkout anywhere
        game = read_program(startup_file(MAIN), sources)
        program = tuple(replace(file, shown_as=file.path) for file in game)
    if [file.text for file in program if reaches_tetris(file)] == [read_source(startup_file(MAIN))]:
        overrides["HAS_OLD_NAMES"] = uses_old_names(sources)
    inputs = sources.texts, program, overrides, skipped, sorted(onlookers_words()), wiring_test()
    return remembered(inputs, lambda: link(sources, program, overrides, skipped))


def link_firmware(
    root: Path, profiles: Iterable[str], left_out: Iterable[str], program: Program = ()
) -> Linked:
    """For the game, unless there is another `program`. `profiles` may name wiring drivers too."""
    return _link(read_sources(root), program, tuple(profiles), tuple(left_out))


def linked_sources(root: Path, profiles: Iterable[str], left_out: Iterable[str]) -> dict[str, str]:
    """The source of each unit, by module name."""
    return link_firmware(root, profiles, left_out).sources


def _compile_units(units: dict[str, str], classes_show_names: bool) -> dict[str, bytes]:
    return {
        unit.replace(".", "/") + ".mpy": trimmed(
            compile_source(source, traceback_name(unit)), classes_show_names
        )
        for unit, source in units.items()
    }


def compile_linked(
    root: Path, profiles: Iterable[str], left_out: Iterable[str], program: Program = ()
) -> dict[str, bytes]:
    linked = link_firmware(root, profiles, left_out, program)
    try:
        inputs = linked.sources, linked.classes_show_names
        return remembered(inputs, lambda: _compile_units(*inputs))
    except InputError:
        compile_each(root)  # names the file and line, if the fault is in one
        raise

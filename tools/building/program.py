"""Checks the imports of the program that a board starts: main.py, or a user's file."""

import ast
import sys
from pathlib import Path

from host_sim.loading.program_files import MAIN as MAIN
from host_sim.loading.program_files import Program as Program
from host_sim.loading.program_files import ProgramFile as ProgramFile
from host_sim.loading.program_files import all_sources, find_module, modules_of, scripts_of
from tools.building.built_in_names import ATTRIBUTES, OTHER_MODULES
from tools.building.scopes import defined_names
from tools.building.sources import Sources, fault, is_firmware


def _is_built_in(module: str) -> bool:
    return any(name in (*ATTRIBUTES, *OTHER_MODULES) for name in (module, module.removeprefix("u")))


def read_program(main: Path, sources: Sources) -> Program:
    """With all that it imports, found as in the simulator. Raise for an import that has to fail."""
    for script in scripts_of(main):
        for file in modules_of(script):
            _check_imports(file, script.parent, sources)
    return all_sources(main)


def _check_imports(file: ProgramFile, folder: Path, sources: Sources) -> None:
    for node, module, names, guarded in file.imports():
        package, paths = module.partition(".")[0], find_module(folder, module, names)
        if not module:
            raise fault(file.shown_as, node, "only a package can import with a leading dot")
        if is_firmware(module) and not guarded and not sources.find(module):
            raise fault(file.shown_as, node, f"there is no module {module}")
        if paths and (package in ("main", "boot") or not "".join(paths).isascii()):
            raise fault(file.shown_as, node, f"a board cannot import {module}; rename it")
        is_sure = not guarded and node.col_offset == 0  # a library may have parts that never run
        if not paths and is_sure and package in sys.stdlib_module_names:
            if not _is_built_in(package):
                raise fault(file.shown_as, node, f"MicroPython has no module {package}")


def check_imported_names(file: ProgramFile, sources: Sources) -> None:
    for node, name, taken, guarded in file.imports():
        if (module := sources.find(name)) and not guarded:
            tree = sources.tree(module)
            has = {*defined_names(tree.body), "*"}
            for item in taken if not has & {"__getattr__"} and not _has_star(tree) else ():
                if item not in has and not sources.find(f"{name}.{item}"):
                    raise fault(file.shown_as, node, f"{name} has no {item}")


def _has_star(tree: ast.Module) -> bool:
    return any(type(node) is ast.alias and node.name == "*" for node in ast.walk(tree))

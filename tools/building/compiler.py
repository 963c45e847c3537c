"""Compiles the firmware to .mpy files with mpy-cross."""

import ast
import hashlib
import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

import mpy_cross

from host_sim.errors import InputError
from tools.building.layout import IMPORTED_BY_NAME, OPTIONAL_PARTS, RESIDENT_DRIVERS
from tools.building.linker import Linker, firmware_trees, parse

_compiled: dict[bytes, bytes] = {}
_linked: dict[object, dict[str, str]] = {}


def compile_source(source: str, name: str, keep_lines: bool = False) -> bytes:
    key = hashlib.sha256(f"{name} {keep_lines} {source}".encode()).digest()
    if key not in _compiled:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "unit.py")
            path.write_text(source, "utf-8")
            level = "-O0" if keep_lines else "-O3"
            process = mpy_cross.run(level, "-s", name, str(path), stderr=subprocess.PIPE)
            _, errors = process.communicate()
            if process.returncode:
                reason = errors.decode(errors="replace").strip().replace(str(path), name)
                raise InputError(f"MicroPython cannot compile {name}:\n{reason}")
            _compiled[key] = path.with_suffix(".mpy").read_bytes()
    return _compiled[key]


def _path(module: str, suffix: str) -> str:
    return module.replace(".", "/") + suffix


def _imports(nodes: Iterable[ast.AST]) -> set[str]:
    modules = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    return {module for module in modules if module.startswith("firmware.")}


def _late_imports(tree: ast.Module) -> set[str]:
    """The firmware modules that functions import when they run."""
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return _imports(node for function in functions for node in ast.walk(function))


def linked_sources(root: Path, profiles: Iterable[str], left_out: Iterable[str]) -> dict[str, str]:
    """The source of each unit, by module name."""
    skipped = {OPTIONAL_PARTS[part][1] for part in left_out}
    linker = Linker(root, {OPTIONAL_PARTS[part][0]: False for part in left_out})
    units: dict[str, str] = {}

    late = {name for tree in firmware_trees(root).values() for name in _late_imports(tree)}

    def add_leaves(entries: Iterable[str]) -> None:
        for entry in sorted(entries):
            if entry not in units and entry not in skipped and entry != "firmware.app":
                if linker.holds(entry):  # a second copy would have variables of its own
                    raise InputError(f"{entry} is always loaded; import it at the top of the file")
                fork = linker.fork()
                # What is a unit anyway is imported from there, and not copied in.
                shared = late & _imports(parse(root, _path(entry, ".py")).body)
                add_leaves(shared)
                for module in sorted(shared):
                    fork.link(module)
                units[entry] = fork.link(entry)
                add_leaves(_late_imports(ast.parse(units[entry])))

    # Two units stay loaded: what draws the first picture, and then the game's core.
    units["firmware.start"] = linker.link("firmware.start", RESIDENT_DRIVERS)
    add_leaves(_late_imports(ast.parse(units["firmware.start"])))
    add_leaves(f"firmware.boards.{profile}" for profile in profiles)
    units["firmware.app"] = linker.link("firmware.app")
    screens = root.glob("firmware/ui/screens/[!_]*.py")
    add_leaves(f"firmware.ui.screens.{screen.stem}" for screen in screens)
    add_leaves(_late_imports(ast.parse(units["firmware.app"])))
    return _flattened(units)


def _unit_name(module: str) -> str:
    """Units lie side by side: MicroPython keeps the name and path of each on the heap for good."""
    return module if module.count(".") == 1 else f"firmware._{module.rpartition('.')[2]}"


def _flattened(units: dict[str, str]) -> dict[str, str]:
    names = {module: _unit_name(module) for module in units}
    for module, name in names.items():
        if others := [other for other in names if names[other] == name and other != module]:
            raise InputError(f"{module} and {others[0]} need different names; rename one")
    changes = {f"from {module} import": f"from {name} import" for module, name in names.items()}
    changes |= {repr(package): "'firmware._'" for package in IMPORTED_BY_NAME}
    pattern = re.compile("|".join(map(re.escape, changes)))
    return {
        names[module]: pattern.sub(lambda found: changes[found[0]], source)
        for module, source in units.items()
    }


def compile_linked(
    root: Path, profiles: Iterable[str], left_out: Iterable[str]
) -> dict[str, bytes]:
    texts = tuple((path, path.read_bytes()) for path in root.glob("firmware/**/*.py"))
    key = (texts, tuple(profiles), tuple(left_out))
    try:
        if key not in _linked:
            _linked[key] = linked_sources(root, *key[1:])
        return {
            _path(module, ".mpy"): compile_source(source, module.rpartition(".")[2])
            for module, source in _linked[key].items()
        }
    except InputError:
        compile_each(root)  # names the file and line, if the fault is in one
        raise


def compile_each(root: Path) -> dict[str, bytes]:
    """One .mpy for each module, with line numbers."""
    files = {}
    for path in sorted(root.glob("firmware/**/*.py")):
        name = path.relative_to(root).as_posix()
        tree = parse(root, name)
        # A folder is a package by itself, so a docstring alone is not worth a file.
        if path.name != "__init__.py" or len(tree.body) > (ast.get_docstring(tree) is not None):
            files[name[:-3] + ".mpy"] = compile_source(path.read_text("utf-8-sig"), name, True)
    return files

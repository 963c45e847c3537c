"""Reads the firmware's modules, under today's names and under those of earlier releases."""

import ast
from functools import lru_cache
from pathlib import Path
from typing import Any

from host_sim.errors import InputError
from host_sim.litter import paths_in
from host_sim.loading.source_text import TOO_DEEP as TOO_DEEP
from host_sim.loading.source_text import fault as fault
from host_sim.loading.source_text import imported_module as imported_module
from host_sim.loading.source_text import parse_text as parse_text
from host_sim.loading.source_text import with_packages as with_packages
from host_sim.pc_files import read_source

MOVED_MODULE = "firmware.compat.moved"


def parse(root: Path, path: str) -> ast.Module:
    try:
        return parse_text((root / path).read_bytes(), path)
    except FileNotFoundError:
        raise InputError(f"the firmware imports {path}, which does not exist") from None


def firmware_trees(root: Path) -> dict[str, ast.Module]:
    paths = [path.relative_to(root).as_posix() for path in paths_in(root, "firmware/**/*.py")]
    return {path[:-3].replace("/", "."): parse(root, path) for path in paths}


def is_firmware(module: str) -> bool:
    return module.partition(".")[0] == "firmware"


class Sources:
    """The firmware as it was on disk at one moment."""

    def __init__(self, texts: tuple[tuple[str, bytes], ...]) -> None:
        self.texts = dict(texts)
        self.paths = {
            path[:-3].removesuffix("/__init__").replace("/", "."): path for path in self.texts
        }
        for package in [package for module in self.paths for package in with_packages(module)]:
            self.paths.setdefault(package, package.replace(".", "/") + "/__init__.py")
        self.moved: dict[str, str] = self._read_table("MOVED")
        self._retired: dict[str, dict[str, object]] = self._read_table("RETIRED")

    def tree(self, module: str) -> ast.Module:
        """A new one each time, for the caller to change."""
        tree = parse_text(self.texts.get(self.paths[module], b""), self.paths[module])
        for name, value in self._retired.get(module, {}).items():
            tree.body += ast.parse(f"{name} = {value!r}").body
        return tree

    def find(self, module: str) -> str | None:
        """Today's name of a module."""
        return module if module in self.paths else self.moved.get(module)

    def is_package(self, module: str) -> bool:
        return self.paths[module].endswith("/__init__.py")

    def inside(self, package: str) -> list[str]:
        children = (module for module in self.paths if module.rpartition(".")[0] == package)
        return [module for module in children if not self.is_package(module)]

    def _read_table(self, name: str) -> Any:
        text = self.texts.get(self.paths.get(MOVED_MODULE, ""), b"")
        for node in parse_text(text, MOVED_MODULE).body:
            match node:
                case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target, _, value):
                    if value and ast.unparse(target) == name:
                        return ast.literal_eval(value)
        return {}


_sources_of = lru_cache(maxsize=4)(Sources)


def read_sources(root: Path) -> Sources:
    """The same object for as long as no file changes, so that work on it can be cached."""
    paths = paths_in(root, "firmware/**/*.py")
    return _sources_of(tuple((p.relative_to(root).as_posix(), read_source(p)) for p in paths))

"""Lets a test import a program's modules by themselves, as in `from rules import Ball`."""

import sys
from collections.abc import Collection
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from host_sim.loading.data_files import data_files
from host_sim.simulator import Simulator


def _refuse_to_wait(*how_long: object) -> None:
    """Or importing a main.py would hang the test."""
    raise RuntimeError('time passes only on a running board; start one with simulate("main.py")')


class BoardImports:
    """Inside `with`, these modules and `firmware` come from a board that is not running.

    They see its `micropython`, `time` and the rest. All other code sees Python's own.
    """

    def __init__(self, folder: Path, names: Collection[str]) -> None:
        self._names = {*names, "firmware"}
        self._swapped: dict[str, ModuleType] = {}
        simulator = Simulator()
        simulator.clock.spend = _refuse_to_wait  # type: ignore[assignment]
        simulator.power_on()
        self._loader = simulator.loader
        self._loader.prepare_program(str(folder / "main.py"), simulator.clock)
        self._flash, self._folder = simulator.flash, folder

    def __enter__(self) -> None:
        self._swap()
        sys.meta_path.insert(0, self)

    def __exit__(self, *error: object) -> None:
        sys.meta_path.remove(self)
        self._swap()

    def find_spec(self, name: str, *where: object) -> ModuleSpec | None:
        is_ours = name.partition(".")[0] in self._names
        return ModuleSpec(name, self) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        source = self._folder / f"{spec.name}.py"
        if source.is_file():
            self._flash.in_memory.update(data_files(source))
        module: ModuleType = self._loader.load(spec.name)
        return module

    def exec_module(self, module: ModuleType) -> None:
        """The board has run it."""

    def _swap(self) -> None:
        names = [name for name in sys.modules if name.partition(".")[0] in self._names]
        taken = {name: sys.modules.pop(name) for name in names}
        sys.modules.update(self._swapped)
        self._swapped = taken

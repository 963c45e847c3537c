"""Gives pytest the `simulate` fixture. A wheel has this file as ak_tetris/pytest_plugin.py.

pytest loads it for every project in the environment. So it imports nothing of ours, and changes
nothing, until it meets the tests of a program for our kit.
"""

import re
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import pytest

_IMPORTS_PLATFORM = re.compile(rb"^\s*(from|import) firmware\.(kernel|gui|system)\b", re.MULTILINE)
_SIMULATES = re.compile(rb"""\bsimulate\(["'][^"']+\.py["']""")
_IMPORTERS = pytest.StashKey[dict[Path, AbstractContextManager[None]]]()


def _program_folder(test_file: Path) -> Path:
    folder = test_file.parent
    return folder.parent if folder.name in ("test", "tests") else folder


def _importer_for(test_file: Path) -> AbstractContextManager[None]:
    folder = _program_folder(test_file)
    if not test_file.is_file() or (folder / "firmware").exists():
        return nullcontext()
    modules = [
        path
        for path in folder.glob("*.py")
        if not re.match(r"[._]|test_|conftest\.|.*_test\.", path.name) and path.is_file()
    ]
    simulates = _SIMULATES.search(test_file.read_bytes())
    if not any(simulates or _IMPORTS_PLATFORM.search(path.read_bytes()) for path in modules):
        return nullcontext()
    before = set(sys.modules)
    from host_sim.board_imports import BoardImports

    importer = BoardImports(folder, {path.stem for path in modules} - sys.stdlib_module_names)
    for name in set(sys.modules) - before:
        if name.partition(".")[0] == "firmware":  # another project may have one of its own
            del sys.modules[name]
    return importer


def _importing_as_a_board(node: pytest.Item | pytest.Module) -> AbstractContextManager[None]:
    importers = node.config.stash.setdefault(_IMPORTERS, {})
    if node.path not in importers:
        importers[node.path] = _importer_for(node.path)
    return importers[node.path]


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, Any]:
    if not isinstance(collector, pytest.Module):
        return (yield)
    with _importing_as_a_board(collector):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, Any, Any]:
    with _importing_as_a_board(item):
        return (yield)


@pytest.fixture
def simulate(request: pytest.FixtureRequest) -> Iterator[Callable[..., Any]]:
    """`simulate("main.py")` powers a board on, and returns it when its program first rests."""
    from host_sim.front_ends.options import make_simulator
    from host_sim.testing import Handheld

    boards: list[Handheld] = []

    def power_on(
        main: str | Path | None = None,
        seed: int = 1,
        board: str = "pico",
        panel: str | None = None,
        config: str | None = None,
        may_crash: bool = False,
    ) -> Handheld:
        __tracebackhide__ = True
        folder = _program_folder(request.path)
        if main and (folder / main).exists():
            main = folder / main
        if config and (folder / config).exists():
            config = str(folder / config)
        simulator = make_simulator(board, panel, config, None, seed, Path(main) if main else None)
        boards.append(Handheld(simulator, may_crash))
        return boards[-1].settle()

    yield power_on
    for each in boards:
        each.close()

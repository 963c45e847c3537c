import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

from host_sim.errors import ToolError
from tests.support.flashing import stand_in_builds
from tests.support.handheld import Handheld
from tools.building.build import make_build
from tools.cli import main
from tools.unix_port import require_micropython

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"

gc.set_threshold(50_000)  # or a sixth of each link goes on searching its trees for garbage

# With no shrinking: a failing game would take minutes of it.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--record-screens", action="store_true", help="record the pictures anew")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("CI") and "image" not in item.fixturenames:
        report.outcome = "failed"
        report.longrepr = f"in CI a skip is a failure: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def own_data_folder(monkeypatch, tmp_path_factory):
    """No test touches the scores of the person who runs it."""
    folder = tmp_path_factory.getbasetemp() / "data"
    monkeypatch.setattr("host_sim.front_ends.options.user_data_path", lambda *_, **__: folder)


@pytest.fixture
def make_handheld():
    made = []

    def make(*arguments, **options):
        made.append(Handheld(*arguments, **options))
        return made[-1]

    yield make
    for handheld in made:
        handheld.close()


@pytest.fixture
def handheld(make_handheld):
    return make_handheld()


@pytest.fixture
def tetris(capsys):
    """Runs the command, and returns its exit status, its output and its errors."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def micropython():
    try:
        return require_micropython()
    except ToolError as error:
        pytest.skip(str(error))


@pytest.fixture
def board(micropython, tmp_path):
    from tests.support.pty_board import PtyBoard

    board = PtyBoard(micropython, tmp_path)
    yield board
    board.close()


@pytest.fixture
def builds(monkeypatch):
    return stand_in_builds(monkeypatch)


@pytest.fixture(scope="session")
def built():
    return make_build().files


@pytest.fixture
def image():
    name = os.environ.get("TETRIS_IMAGE")
    return Path(name) if name else pytest.skip("name a Pico's MicroPython image in TETRIS_IMAGE")

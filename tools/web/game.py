"""What a site runs: Tetris, or a program of one's own."""

from dataclasses import dataclass
from pathlib import Path

from host_sim.errors import InputError
from host_sim.litter import paths_in
from host_sim.loading.cpython_loader import root_folder, startup_file
from host_sim.loading.data_files import data_files
from host_sim.loading.program_files import MAIN, Program
from host_sim.loading.staging import name_of
from host_sim.mpy_cross_runner import has_mpy_cross
from tools.building.build import check_program
from tools.building.program import read_program
from tools.building.sources import read_sources

# The parts of firmware/ that are not the platform. The first have the art, and need the second.
_SCREENS, _RULES = {"ui", "start", "app"}, {"game", "match"}


@dataclass(frozen=True)
class Game:
    main: Path | None
    name: str  # that the browser keeps its saves under; "" for Tetris
    files: dict[str, bytes]  # its own, as a board gets them. Tetris's are those beside main.py
    left_out: frozenset[str] = frozenset()

    def title(self) -> str:
        return self.name.replace("_", " ").title() or "Tetris"

    def has_tetris(self) -> bool:
        return self.left_out.isdisjoint(_SCREENS)

    def needs(self, path: str) -> bool:
        top, _, rest = path.partition("/")
        return top != "firmware" or rest.split("/")[0].split(".")[0] not in self.left_out

    def empty_packages(self) -> dict[str, bytes]:
        """In place of what is left out, since firmware/compat looks for its folders."""
        root = root_folder()
        paths = (path.relative_to(root) for path in paths_in(root, "firmware/**/__init__.py"))
        return {path.as_posix(): b"" for path in paths if not self.needs(path.as_posix())}


def _rooms_imported(program: Program) -> set[str]:
    sources = read_sources(root_folder())
    imports = [(module, names) for file in program for _, module, names, _ in file.imports()]
    wanted = [module for module, _ in imports]
    wanted += [f"{module}.{name}" for module, names in imports for name in names]
    return {f"{found}.".split(".")[1] for found in map(sources.find, wanted) if found}


def _tetris() -> Game:
    main = startup_file(MAIN)
    if data := data_files(main):
        raise InputError(f"{main} needs {min(data)}, which goes along only with --main {main}")
    modules = read_program(main, read_sources(root_folder()))[:-1]
    return Game(None, "", {file.path: file.text for file in modules})


def find_game(main: Path | None = None, first: Path | None = None) -> Game:
    """If `main` is a launcher, `first` is its first program, or None for Tetris."""
    if main is None:
        return _tetris()
    sources = read_sources(root_folder())
    program = check_program(main) if has_mpy_cross() else read_program(main, sources)
    rooms = _rooms_imported(program)
    left_out = set() if rooms & _SCREENS else _SCREENS if rooms & _RULES else _SCREENS | _RULES
    files = data_files(main) | {file.path: file.text for file in program}
    return Game(main, name_of(first) if first else "", files, frozenset(left_out))

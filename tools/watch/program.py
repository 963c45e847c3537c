"""Fetches the source of the board's program, and of those that it launches."""

from collections.abc import Iterator
from pathlib import Path

from host_sim.errors import ToolError
from host_sim.loading.cpython_loader import startup_file
from host_sim.loading.program_files import FIRST, MAIN, PROGRAMS, ProgramFile
from host_sim.loading.source_text import with_packages
from host_sim.loading.staging import staged
from tools.board.board_link import BoardLink
from tools.board.survey import Survey
from tools.building.sources import is_firmware


class FetchedProgram:
    def __init__(self, link: BoardLink, survey: Survey) -> None:
        if MAIN not in survey.sizes:
            raise ToolError("this board has no main.py to watch; run tetris flash first")
        self._link = link
        self._survey = survey
        self._files: dict[str, bytes] = {}
        self.compiled: list[str] = []  # the modules that the board has no source of
        self._fetch("", MAIN)
        if FIRST in survey.sizes:
            self._fetch("", FIRST)
            survey.look_into(link, PROGRAMS)
            for path in sorted(survey.sizes):
                if Path(path).match(f"{PROGRAMS}/*/{MAIN}"):
                    self._fetch(path.removesuffix(MAIN), MAIN)

    def main(self) -> Path | None:
        """A copy on the PC, or None for Tetris itself, as `--main` would give it."""
        if self._files[MAIN].startswith(startup_file(MAIN).read_text("utf-8").encode()):
            return None
        return staged(self._files) / MAIN

    def _fetch(self, folder: str, name: str) -> None:
        """With all that it imports."""
        path, survey = folder + name, self._survey
        survey.look_at(self._link, [path])  # for its checksum
        text = self._files[path] = survey.read(self._link, path)
        for module in _imported_by(ProgramFile(name, f"the board's {path}", text)):
            stem = module.replace(".", "/")
            names = [f"{at}{stem}{end}" for at in ("", "lib/") for end in ("/__init__.py", ".py")]
            survey.look_at(self._link, [folder + each for each in (*names, f"{stem}.mpy")])
            found = next((each for each in names if folder + each in survey.sizes), None)
            if found and folder + found not in self._files:
                self._fetch(folder, found)
            if f"{folder}{stem}.mpy" in survey.sizes and module not in self.compiled:
                self.compiled.append(module)


def _imported_by(file: ProgramFile) -> Iterator[str]:
    for _, module, names, _ in file.imports():
        if module and not is_firmware(module):
            yield from with_packages(module)
            yield from (f"{module}.{name}" for name in names if name.islower())

"""Gives the traceback of a linked build its long names, as `tetris build --explain` does."""

from collections.abc import Iterator
from pathlib import Path

from firmware.boards.names import CONFIG_FILE
from host_sim.errors import ToolError
from host_sim.hardware.boards import BoardFacts
from tools.board.leftovers import config_on_board
from tools.board.plan import holds
from tools.board.survey import Survey
from tools.building.build import Build, make_build
from tools.building.linking.tracebacks import explain

_OTHER_BUILD = (
    "The short names could not be looked up, since this checkout does not make the board's build. "
    "Name your program with --main, or run tetris flash first.\n"
)


class Explainer:
    """It has to link the firmware again, which takes seconds."""

    def __init__(self, survey: Survey, board: BoardFacts, main: Path | None) -> None:
        self._survey = survey
        self._board = board
        self._main = main

    def explained(self, traceback: str) -> str:
        for build in self._builds():
            code = (path for path in build.files if path.startswith("firmware/"))
            code = (path for path in code if not path.endswith(".txt"))
            if all(holds(self._survey, path, build.files[path]) for path in code):
                return explain(traceback, build.long_names) + "\n"
        return traceback + _OTHER_BUILD

    def _builds(self) -> Iterator[Build]:
        """Ever smaller ones, since other files may have taken room when it was flashed."""
        config = config_on_board(self._survey) if CONFIG_FILE in self._survey.sizes else None
        room = self._board.room
        try:
            while True:
                build = make_build(self._board, None, room, False, self._main, config)
                yield build
                room = build.used() - 1
        except ToolError:
            return

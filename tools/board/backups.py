"""Copies of a board's files on the PC."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import accumulate
from pathlib import Path

from host_sim.front_ends.options import data_folder
from tools.board.board_link import BoardLink
from tools.board.plan import LITTLEFS_BLOCK, Plan
from tools.board.survey import Survey
from tools.building.images.out_folder import write_files

LARGEST_SAFETY_COPY = 48 * 1024  # all that an F411 can hold


def back_up(link: BoardLink, survey: Survey, paths: Iterable[str], kind: str) -> Path:
    """Return the new folder that holds them."""
    folder = data_folder() / kind / f"{datetime.now():%Y-%m-%d_%H%M%S_%f}"
    write_files({path: survey.read(link, path) for path in paths}, folder)
    return folder


@contextmanager
def safety_copy(link: BoardLink, plan: Plan) -> Iterator[None]:
    """A power cut while an STM32 erases can destroy any of its files, so keep them meanwhile."""
    paths: list[str] = []
    found = Survey(sizes=dict(plan.survey.sizes), checksums=dict(plan.survey.checksums))
    if plan.survey.cluster < LITTLEFS_BLOCK and (plan.changed or plan.steps()):
        for name in plan.survey.folders:
            if "/" not in name and name != "firmware":
                found.look_into(link, name)
        theirs = set(found.sizes) - {*plan.leftovers.ours, *plan.leftovers.stock, *plan.to_pc}
        theirs -= plan.leftovers.litter
        paths = sorted(theirs, key=found.sizes.__getitem__)
        totals = accumulate(found.sizes[path] for path in paths)
        paths = paths[: sum(total <= LARGEST_SAFETY_COPY for total in totals)]
    if not paths:
        yield
        return
    found.look_at(link, paths)
    folder = back_up(link, found, paths, "interrupted")
    try:
        yield
    except BaseException:
        print(f"In case the board has lost its saves or your files, they are also in {folder}")
        raise
    shutil.rmtree(folder)

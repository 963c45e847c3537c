"""Works out all that a flash will change, and whether it fits, before anything is touched."""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from firmware.boards.names import CONFIG_FILE
from host_sim.errors import InputError, ToolError
from host_sim.hardware.boards import BoardFacts
from tools.board.board_link import Step
from tools.board.leftovers import Leftovers, is_compiled
from tools.board.survey import Survey
from tools.building.build import Build, flash_taken
from tools.building.images.out_folder import folders_of
from tools.building.manifest import MANIFEST
from tools.building.save_room import KEPT_FILES, room_for_saves

LITTLEFS_BLOCK = 4096
LARGEST_INLINE = 512  # littlefs keeps such a file in its folder, so removing it frees no block
POINTER_BYTES = 8  # of each block of a larger one, on average
NAMES_PER_PAIR = 32  # more may split a folder, which takes two more blocks


@dataclass
class Plan:
    build: Build
    survey: Survey
    leftovers: Leftovers
    drops_stock: bool = False
    keeps_backups: bool = True  # on the board, and not on the PC

    @cached_property
    def to_pc(self) -> list[str]:
        """Compiled code is of no use on a board under another name."""
        return [
            path
            for path in self.leftovers.in_the_way
            if path in self.survey.sizes and (is_compiled(path) or not self.keeps_backups)
        ]

    @cached_property
    def renamed(self) -> dict[str, str]:
        return {old: new for old, new in self.leftovers.in_the_way.items() if old not in self.to_pc}

    @cached_property
    def stock(self) -> set[str]:
        return self.leftovers.stock if self.drops_stock else set()

    @cached_property
    def litter(self) -> set[str]:
        return self.leftovers.litter if self.drops_stock else set()

    @cached_property
    def stale(self) -> set[str]:
        return self.leftovers.ours - set(self.build.files)

    @cached_property
    def changed(self) -> dict[str, bytes]:
        """The manifest comes first, so that it claims whatever a cut leaves."""
        files = {MANIFEST: self.build.files[MANIFEST]} | self.build.files
        return {
            path: data
            for path, data in files.items()
            if path in self.leftovers.in_the_way or not holds(self.survey, path, data)
        }

    @cached_property
    def removed(self) -> set[str]:
        """Old versions go beforehand, since littlefs keeps each until the new one is closed."""
        replaced = self.leftovers.ours & set(self.changed) - {MANIFEST}
        return {
            *replaced,
            *self.stale,
            *self.stock,
            *self.to_pc,
            *(self.litter - self.survey.folders),
        }

    @cached_property
    def new_folders(self) -> list[str]:
        return [name for name in folders_of(self.build.files) if name not in self.survey.folders]

    @cached_property
    def emptied_folders(self) -> list[str]:
        """Only in firmware/ and in litter has the survey seen all that a folder holds."""
        emptied = {name for name in folders_of(self.removed) if name.startswith("firmware/")}
        emptied |= self.litter & self.survey.folders
        found = {*self.survey.sizes, *self.survey.folders, *self.survey.unnamed}
        staying = found - self.removed - emptied
        return sorted(emptied - set(folders_of({*staying, *self.build.files})), reverse=True)

    def steps(self) -> list[Step]:
        """What is done before the changed files are written."""
        return [
            *(("remove", path) for path in sorted(self.removed)),
            *(("rename", old, new) for old, new in self.renamed.items()),
            *(("rmdir", name) for name in self.emptied_folders),
            *(("mkdir", name) for name in self.new_folders),
        ]

    def spare(self) -> int:
        """The flash that is left over; below 0 if it does not fit."""
        freed = {*self.leftovers.ours, *self.stock, *self.litter, *self.to_pc}
        spare = _room(self.build.board, self.survey, freed) - self.build.used()
        if not self.build.keeps_crash_log() and "crash.txt" in self.survey.sizes:
            spare -= self.survey.cluster
        if self.survey.cluster < LITTLEFS_BLOCK:
            return spare
        return min(spare, self._spare_blocks() * self.survey.cluster)

    def _spare_blocks(self) -> int:
        """A closer count for littlefs, which errs on the safe side."""
        block, sizes = self.survey.cluster, self.survey.sizes

        def blocks(lengths: Iterable[int], payload: int = block) -> int:
            return flash_taken(lengths, payload) // payload

        freed = blocks(sizes[path] for path in self.removed if sizes[path] > LARGEST_INLINE)
        written = blocks(map(len, self.changed.values()), block - POINTER_BYTES)
        pairs = len(self.new_folders) - len(self.emptied_folders)
        pairs += blocks([len(self.changed)], NAMES_PER_PAIR)
        saves = blocks(room_for_saves(self.build.board))
        return self.survey.free // block + freed - written - 2 * pairs - saves


def holds(survey: Survey, path: str, data: bytes) -> bool:
    return (survey.sizes.get(path), survey.checksums.get(path)) == (len(data), zlib.crc32(data))


def _room(board: BoardFacts, survey: Survey, freed: Iterable[str]) -> int:
    """What is free now, and what comes back. A build counts its folders and the saves itself."""
    sizes = [survey.sizes.get(path, 1) for path in freed]  # a folder takes a cluster
    sizes += [1 for folder in survey.folders - set(freed) if folder.split("/")[0] == "firmware"]
    saves = min(
        flash_taken((survey.sizes.get(path, 0) for path in KEPT_FILES), board.cluster),
        flash_taken(room_for_saves(board), board.cluster),
    )
    return survey.free + flash_taken(sizes, board.cluster) + saves


def other_files(survey: Survey, leftovers: Leftovers) -> str:
    """A hint at what takes the room, the largest first."""
    known = {*leftovers.ours, *leftovers.in_the_way, *leftovers.stock, *KEPT_FILES, CONFIG_FILE}
    known |= leftovers.litter
    files = sorted(set(survey.sizes) - known, key=lambda path: -survey.sizes[path])
    folders = sorted(
        f"{name}/" for name in survey.folders - known if name.split("/")[0] != "firmware"
    )
    names = [*files[:6], *folders[:4]]
    return f"Other files take room on the board: {', '.join(names)}" if names else ""


def best_plan(
    board: BoardFacts, survey: Survey, leftovers: Leftovers, build_for: Callable[[int], Build]
) -> Plan:
    """The fullest build that can be made to fit, with the least that has to go for it."""
    movable = set(leftovers.in_the_way) & set(survey.sizes)
    freed = {*leftovers.ours, *leftovers.stock, *leftovers.litter, *movable}
    room = min(_room(board, survey, freed), board.room)
    lacking = 0
    while True:
        try:
            build = build_for(room)
        except InputError:
            raise
        except ToolError as error:
            why = f"it does not fit: the smallest build needs {lacking / 1024:.1f} KiB more"
            hint = other_files(survey, leftovers)
            raise ToolError(f"{why if lacking else error}\n{hint}".strip()) from None
        for drops_stock, keeps_backups in (False, True), (True, True), (True, False):
            plan = Plan(build, survey, leftovers, drops_stock, keeps_backups)
            if plan.spare() >= 0:
                build.room = min(build.used() + plan.spare(), board.room)
                return plan
        lacking, room = -plan.spare(), build.used() - 1

"""`tetris flash`: build, copy what has changed, verify, restart."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path

from firmware.boards.names import CONFIG_FILE
from host_sim.errors import ToolError
from host_sim.hardware.boards import board_named
from host_sim.hardware.config import load_config
from host_sim.litter import is_litter
from tools.board.backups import back_up, safety_copy
from tools.board.board_link import BoardLink
from tools.board.leftovers import (
    STOCK_FILES,
    Leftovers,
    config_on_board,
    is_as_written,
    listed_files,
    sort_config,
    sort_leftovers,
)
from tools.board.plan import Plan, best_plan, holds, other_files
from tools.board.survey import Survey, take_survey
from tools.board.usb_drive import DriveIsMounted, require_ejected
from tools.building.build import Build, make_build
from tools.building.images.out_folder import folders_of
from tools.building.manifest import MANIFEST, write_manifest


def flash(
    port: str | None,
    board_name: str | None,
    config_file: str | None,
    debug: bool = False,
    main: Path | None = None,
) -> None:
    if board_name and config_file:  # a bad config is named before the board is touched
        load_config(config_file, board_named(board_name))
    with BoardLink(port) as link:
        try:
            plan = _prepare(link, board_name, config_file, debug, main)
        except DriveIsMounted:
            raise
        except (ToolError, OSError):
            link.restart_if_connected()  # nothing has been changed
            raise
        with safety_copy(link, plan):
            _copy(link, plan)
            _verify(link, plan.build)
        link.restart()
    print(f"Verified. {main.name if main else 'The game'} is starting.")


def _prepare(
    link: BoardLink, board_name: str | None, config_file: str | None, debug: bool, main: Path | None
) -> Plan:
    """All that comes before the first change to the board."""
    survey = take_survey(link, MANIFEST, CONFIG_FILE)
    print(f"{link.port}: {survey.describe()}", flush=True)
    require_ejected(survey)
    board = survey.profile(board_name)
    survey.require_version(board.oldest)
    if survey.is_damaged:
        raise ToolError(
            "a power cut has damaged the board's filesystem. Rescue what you can with tetris "
            "scores backup and mpremote, then format it as docs/troubleshooting.md says"
        )
    config = load_config(config_file, board) if config_file else None
    survey.look_at(link, [*listed_files(survey), *STOCK_FILES, "firmware"])
    if "STM32" in survey.machine:
        for name in [name for name in survey.folders if is_litter(name)]:
            survey.look_into(link, name)
    leftovers = sort_leftovers(survey)
    about_config = sort_config(survey, leftovers, board, config)

    stays = config is None and CONFIG_FILE not in leftovers.in_the_way
    kept_config = config_on_board(survey) if stays else None

    def build_for(room: int) -> Build:
        build = make_build(board, config, room, debug, main, kept_config)
        _find_more_in_the_way(link, survey, leftovers, build)
        if config is None and is_as_written(CONFIG_FILE, survey):  # it stays ours
            line = write_manifest({CONFIG_FILE: survey.checksums[CONFIG_FILE]})
            return replace(build, files=build.files | {MANIFEST: build.files[MANIFEST] + line})
        return build

    plan = best_plan(board, survey, leftovers, build_for)
    hint = other_files(survey, leftovers) if plan.build.left_out else ""
    print(*filter(None, [plan.build.summary(), hint, about_config]), sep="\n")
    if plan.to_pc:
        folder = back_up(link, survey, plan.to_pc, "replaced")
        print(f"Not ours, or changed since: {_names(plan.to_pc)}. Moving to {folder}")
    if files := plan.litter & set(survey.sizes):  # a trash may hold something of worth
        folder = back_up(link, survey, files, "replaced")
        print(f"A PC has left hidden files, which take room. Moving to {folder}")
    return plan


def _find_more_in_the_way(
    link: BoardLink, survey: Survey, leftovers: Leftovers, build: Build
) -> None:
    """Whatever has the name of one of this build's files or folders, or would win over one."""
    folders = folders_of(build.files)
    sources = [path.removesuffix(".mpy") + ".py" for path in build.files if path.endswith(".mpy")]
    paths = [*build.files, *folders, *sources]
    # The survey has seen the whole of firmware/, but on FAT a name may differ in letter case.
    seen = {path.lower() for path in (*survey.sizes, *survey.folders)}
    survey.look_at(link, [p for p in paths if p.lower() in seen or not p.startswith("firmware/")])
    for path in paths:
        if path in build.files and holds(survey, path, build.files[path]):
            leftovers.in_the_way.pop(path, None)
            leftovers.ours.add(path)
        elif path in leftovers.ours:
            continue
        elif path in survey.sizes or (path in survey.folders and path not in folders):
            leftovers.set_aside(path, survey)


def _names(paths: Iterable[str]) -> str:
    return ", ".join(sorted(paths))


def _copy(link: BoardLink, plan: Plan) -> None:
    for path, backup in plan.renamed.items():
        print(f"{path} is not ours, or was edited; it stays on the board as {backup}")
    if plan.stock:
        print(f"Removing MicroPython's own {_names(plan.stock)}, to make room.")
    if plan.stale:
        print(f"Removing {len(plan.stale)} stale file(s) of an earlier flash.")
    numbers, total = count(1), len(plan.changed)
    link.copy(
        plan.changed,
        lambda path: print(f"[{next(numbers)}/{total}] {path}", flush=True),
        plan.steps(),
    )
    print(f"Copied {total} file(s); {len(plan.build.files) - total} were up to date.")


def _verify(link: BoardLink, build: Build) -> None:
    link.sync()
    after = Survey()
    after.look_at(link, build.files)
    if wrong := [path for path, data in build.files.items() if not holds(after, path, data)]:
        raise ToolError(f"{_names(wrong)} did not arrive whole; run tetris flash again")

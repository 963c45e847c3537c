"""`tetris scores`: shows, backs up and restores the saves of a board or of the simulator."""

import json
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import Any

from host_sim.errors import InputError, ToolError
from host_sim.front_ends.flash_lock import locked_flash
from host_sim.front_ends.options import data_folder, flash_in
from host_sim.pc_files import naming_in_errors
from host_sim.simulator import load_firmware
from host_sim.stand_ins.flash import Flash
from tools.board.board_link import BoardLink
from tools.board.survey import take_survey
from tools.board.usb_drive import require_ejected

LARGEST_BACKUP = 4096


class SaveFiles:
    """A copy of the save files, which the firmware's own code reads and writes."""

    def __init__(
        self,
        port: str | None,
        folder: Path | None,
        link: BoardLink | None = None,
        will_write: bool = False,
    ) -> None:
        self.flash = Flash()
        self.format = load_firmware("firmware.drivers.save_store", self.flash)
        self._folder = folder
        self._link = None if folder else link or BoardLink(port)
        self.place = str(self._link.port if self._link else folder)
        names = (*self.format.SAVE_FILES, self.format.LOG_FILE)
        if self._link:
            survey = take_survey(self._link, *names)
            if will_write:
                require_ejected(survey)
            self._before, self._free = survey.contents, survey.free
        else:
            source = Flash(self.place)
            self._before = {name: source.get(name) for name in names if source.exists(name)}
        self.flash.in_memory.update(self._before)

    def newest(self) -> bytes | None:
        """What the game would load, as one save file; or else a copy in a newer format."""
        flash = Flash()
        flash.in_memory.update(self._before)
        payload = load_firmware("firmware.drivers.save_store", flash).SaveStore().load()
        loaded = self.format.seal(payload, 0) if payload else None
        for data in self._before.values():
            if copy := self.format.unseal(data):
                if copy[1] > self.format.FORMAT_VERSION:
                    return data
                if copy[2] == payload:
                    loaded = data
        return loaded

    def write_back(self) -> None:
        """An STM32 prefers these files to its log, and takes them into it at power-on."""
        names = [
            n for n in self.format.SAVE_FILES if self.flash.in_memory.get(n) != self._before.get(n)
        ]
        changed = {name: self.flash.get(name) for name in names}
        if self._link:
            if self.format.LOG_FILE in self._before and self._free < sum(
                map(len, changed.values())
            ):
                self._link.run(f"import os\nos.remove({self.format.LOG_FILE!r})")
            self._link.copy(changed)
            self._link.sync()
            if take_survey(self._link, *names).contents != changed:
                raise ToolError("the saves did not arrive whole; run this again")
        elif self._folder:
            for name, data in changed.items():
                with naming_in_errors(self._folder / name):
                    flash_in(self._folder).put(name, data)

    def close(self) -> None:
        if self._link:
            self._link.restart()


def _as_text(result: int, is_time: bool) -> str:
    return (
        f"{result // 60_000}:{result // 1000 % 60:02}.{result // 10 % 100:02}"
        if is_time
        else str(result)
    )


def _as_loaded(payload: bytes) -> Any:
    """The saves as the game would have them."""
    store = load_firmware("firmware.drivers.save_store", Flash()).SaveStore()
    store.save(payload)
    return load_firmware("firmware.ui.saves_loader").load_saves(store)


def _loads_as_empty(payload: bytes) -> bool:
    try:
        # A board takes no other encoding, and no NaN; int() raises for that.
        json.loads(payload.decode(), parse_constant=int)
    except (ValueError, RecursionError):
        return True
    saves = _as_loaded(payload)
    has_settings = saves.settings != _as_loaded(b"").settings
    return not (any(saves.charts.values()) or saves.paused_game() or has_settings)


def show(files: SaveFiles) -> None:
    newest = files.newest()
    if newest is None:
        print(f"{files.place} holds no saves.")
        return
    if files.format.unseal(newest)[1] > files.format.FORMAT_VERSION:
        raise ToolError(f"the saves on {files.place} are from a newer release; update to read them")
    saves = load_firmware("firmware.ui.saves_loader").load_saves(files.format.SaveStore())
    print(f"{'Rules':8}{'1st':>15}{'2nd':>15}{'3rd':>15}")
    nobody = load_firmware("firmware.ui.initials").NOBODY
    for rules in load_firmware("firmware.game.rules").RULE_SETS:
        owners = saves.initials.of_chart(rules.name)
        results = [
            ("" if owner == nobody else f"{owner} ") + _as_text(result, rules.goal_lines)
            for owner, result in zip(owners, saves.charts[rules.name], strict=True)
        ]
        print(f"{rules.name:8}" + "".join(f"{text:>15}" for text in [*results, "-", "-", "-"][:3]))
    if game := saves.paused_game():
        print(f"A game of {game['rules']} is paused.")


def back_up(files: SaveFiles, path: Path) -> None:
    newest = files.newest()
    if newest is None:
        raise ToolError(f"{files.place} holds no saves to back up")
    try:
        file = path.open("xb")
    except FileExistsError:
        raise InputError(f"{path} exists already; name a new file") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    try:
        with file:
            file.write(newest)
    except BaseException as error:
        path.unlink()  # or it would pass for a backup
        if isinstance(error, OSError):
            raise ToolError(f"cannot write {path}: {error.strerror}") from None
        raise
    print(f"The saves of {files.place} are in {path}.")


def read_backup(path: Path) -> bytes:
    """The payload of a backup."""
    store = load_firmware("firmware.drivers.save_store")
    try:
        with path.open("rb") as file:
            copy = store.unseal(file.read(LARGEST_BACKUP))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if not copy:
        raise InputError(f"{path} is damaged, or is not a backup from tetris scores")
    if copy[1] > store.FORMAT_VERSION:
        raise InputError(f"{path} is from a newer release; update to restore it")
    if _loads_as_empty(copy[2]):
        raise InputError(f"{path} holds no scores, settings or game; nothing was restored")
    return bytes(copy[2])


def restore(files: SaveFiles, payload: bytes) -> None:
    store = files.format.SaveStore()
    replaced = store.load()
    if not store.save(payload):
        raise ToolError("nothing was restored")
    if replaced and replaced != payload:
        folder = data_folder() / "replaced"
        folder.mkdir(parents=True, exist_ok=True)
        back_up(files, folder / f"{datetime.now():%Y-%m-%d_%H%M%S_%f}.sav")
    files.write_back()
    print(f"Restored to {files.place}.")


def scores(action: str, path: Path | None, port: str | None, folder: Path | None) -> None:
    if (action == "show") != (path is None):
        raise InputError(
            "write: tetris scores, tetris scores backup FILE or tetris scores restore FILE"
        )
    payload = read_backup(path) if path and action == "restore" else b""
    with ExitStack() as held:
        if action == "restore":
            held.enter_context(locked_flash(folder))
        try:
            link = None if folder else held.enter_context(BoardLink(port))
            files = SaveFiles(port, folder, link, action == "restore")
        except ToolError as error:
            raise type(error)(f"{error}\nFor the simulator's saves, add --simulator.") from None
        held.callback(files.close)
        if path is None:
            show(files)
        elif action == "backup":
            back_up(files, path)
        else:
            restore(files, payload)

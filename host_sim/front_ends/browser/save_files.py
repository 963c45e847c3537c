"""Backs up, restores and merges the game's saves, with the firmware's own code."""

import json
from binascii import hexlify

from host_sim.errors import InputError
from host_sim.front_ends.browser.merging import merged
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Files = dict[str, bytes]


class _Payload:
    """A store for `load_saves` that holds one payload."""

    def __init__(self, payload: bytes) -> None:
        self._payload = payload

    def load(self) -> bytes:
        return self._payload


def _document(payload: bytes) -> "dict[str, Any]":
    try:
        document = json.loads(payload)
    except (ValueError, RuntimeError):  # the latter if it is nested too deeply
        return {}
    return document if isinstance(document, dict) else {}


class SaveFiles:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator

    def backup(self, files: "Files") -> "str | None":
        """In hex, the file that `tetris scores backup` would write."""
        for data in files.values():
            if self._is_from_later_release(data):
                return hexlify(data).decode()
        payload = self._payload_in(files)
        return hexlify(self._format().seal(payload, 0)).decode() if payload else None

    def payload_of_backup(self, data: bytes) -> bytes:
        """The errors go on from the name of the file."""
        copy = self._format().unseal(data)
        if not copy or len(copy[2]) > self._format().LARGEST_PAYLOAD:
            raise InputError("is damaged, or is not a backup from tetris scores")
        if self._is_from_later_release(data):
            raise InputError("is from a newer release")
        saves = self._loaded(copy[2])
        has_settings = saves.settings != self._loaded(b"").settings
        if not (any(saves.charts.values()) or saves.paused_game() or has_settings):
            raise InputError("holds no scores, settings or game")
        return bytes(copy[2])

    def restore(self, payload: bytes) -> None:
        flash = self._simulator.flash
        flash.in_memory = self._holding(flash.in_memory, payload)

    def merge(self, base: "Files", ours: "Files", theirs: "Files") -> "Files":
        files: Files = dict(merged(base, ours, theirs))
        if self._simulator.main:
            return files
        if any([self._is_from_later_release(data) for data in theirs.values()]):
            return theirs
        sides = [_document(self._payload_in(side)) for side in (base, ours, theirs)]
        # The first save writes out every default, which is no change.
        sides[0]["settings"] = self._loaded(self._payload_in(base)).settings
        if sides[1] == sides[0] or not sides[1]:
            return theirs
        document = merged(sides[0], sides[1], sides[2])
        saves = self._loaded(json.dumps(document).encode())  # which ranks the results
        if sides[2].get("game") not in (sides[0].get("game"), document.get("game")):
            # There is room for one paused game. As on a board, the other leaves its score.
            displaced = self._loaded(self._payload_in(theirs)).paused_game()
            if displaced:
                saves.record(displaced["rules"], displaced["result"])
        document["charts"] = saves.charts
        return self._holding(files, json.dumps(document).encode())

    def _holding(self, files: "Files", payload: bytes) -> "Files":
        """The same files, but with this payload as the only save."""
        names = self._format().SAVE_FILES
        files = {name: data for name, data in files.items() if name not in names}
        files[names[0]] = self._format().seal(payload, 0)
        return files

    def _payload_in(self, files: "Files") -> bytes:
        flash = self._simulator.flash
        own, flash.in_memory = flash.in_memory, files
        try:
            return bytes(self._format().SaveStore().load())
        finally:
            flash.in_memory = own

    def _is_from_later_release(self, data: bytes) -> bool:
        copy = self._format().unseal(data)
        return bool(copy and copy[1] > self._format().FORMAT_VERSION)

    def _loaded(self, payload: bytes) -> "Any":
        return self._simulator.loader.load("firmware.ui.saves_loader").load_saves(_Payload(payload))

    def _format(self) -> "Any":
        return self._simulator.loader.load("firmware.drivers.save_store")

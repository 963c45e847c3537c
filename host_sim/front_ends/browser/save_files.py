"""Backs up, restores and merges the files that hold saves, with the firmware's own code."""

import json
from binascii import hexlify

from host_sim.errors import InputError
from host_sim.front_ends.browser.merging import merged
from host_sim.front_ends.browser.ranking import SECTION
from host_sim.front_ends.browser.save_merge import merged_saves, saves_of
from host_sim.front_ends.browser.storage_merge import merged_storage
from host_sim.scripting.probe import Probe
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Document = dict[str, Any]
    Files = dict[str, bytes]
    Pair = tuple[str, str]  # the names of the two files that take turns


def _document(payload: bytes) -> "Document":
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
        payload = self._payload_in(files, self._format().SAVE_FILES)
        document = _document(payload)
        if document.pop(SECTION, None) is not None:  # a board has no use for it, and little room
            payload = json.dumps(document).encode()
        return hexlify(self._format().seal(payload, 0)).decode() if payload else None

    def payload_of_backup(self, data: bytes) -> bytes:
        """The errors go on from the name of the file."""
        copy = self._format().unseal(data)
        if not copy or len(copy[2]) > self._format().LARGEST_PAYLOAD:
            raise InputError("is damaged, or is not a backup of this game's saves")
        if self._is_from_later_release(data):
            raise InputError("is from a newer release")
        if not self.summary(copy[2]):
            raise InputError("holds no scores, settings or game")
        return bytes(copy[2])

    def summary(self, payload: bytes) -> "list[str]":
        """What a player would miss, in a few lines."""
        load = self._simulator.loader.load
        saves, lines = saves_of(self._simulator, _document(payload)), []
        for rules in load("firmware.game.rules").RULE_SETS:
            if rules.rival:
                totals = load("firmware.ui.matches.tallies").totals_of(saves, rules)
                results = ["%d won" % totals[0], "%d lost" % totals[1]] if any(totals) else []
            elif rules.goal_lines:
                results = ["%.2f s" % (result / 1000) for result in saves.charts[rules.name]]
            else:
                results = [str(result) for result in saves.charts[rules.name]]
            if results:
                lines.append("%s: %s" % (rules.name, ", ".join(results)))
        if saves.paused_game():
            lines.append("A paused game of %s" % saves.paused_game()["rules"])
        if saves.settings != saves_of(self._simulator, {}).settings:
            lines.append("Settings")
        return lines

    def summary_of(self, files: "Files") -> "list[str]":
        if any([self._is_from_later_release(data) for data in files.values()]):
            return ["The saves of a newer release"]
        return self.summary(self._payload_in(files, self._format().SAVE_FILES))

    def restore(self, payload: bytes) -> None:
        flash = self._simulator.flash
        flash.in_memory = self._holding(flash.in_memory, self._format().SAVE_FILES, payload)

    def merge(self, base: "Files", ours: "Files", theirs: "Files") -> "Files":
        if any([self._is_from_later_release(data) for data in theirs.values()]):
            return theirs
        files: Files = dict(merged(base, ours, theirs))
        storages = {name[:-6] for name in files if name[-6:] in ("_a.dat", "_b.dat")}
        pairs = [(name + "_a.dat", name + "_b.dat") for name in storages]
        if not self._simulator.main or Probe(self._simulator).app():
            pairs.append(self._format().SAVE_FILES)
        for pair in pairs:
            sides = [_document(self._payload_in(side, pair)) for side in (base, ours, theirs)]
            if not (sides[1] or sides[2]):
                continue  # a program may call any file so
            if pair == self._format().SAVE_FILES:
                document = merged_saves(self._simulator, *sides)
            else:
                document = merged_storage(*sides)
            files = self._holding(files, pair, json.dumps(document).encode())
        return files

    def _holding(self, files: "Files", pair: "Pair", payload: bytes) -> "Files":
        """The same files, but with this payload as the pair's only one."""
        files = {name: data for name, data in files.items() if name not in pair}
        files[pair[0]] = self._format().seal(payload, 0)
        return files

    def _payload_in(self, files: "Files", pair: "Pair") -> bytes:
        flash = self._simulator.flash
        own, flash.in_memory = flash.in_memory, files
        try:
            return bytes(self._format().SaveStore(("/" + pair[0], "/" + pair[1])).load())
        finally:
            flash.in_memory = own

    def _is_from_later_release(self, data: bytes) -> bool:
        copy = self._format().unseal(data)
        return bool(copy and copy[1] > self._format().FORMAT_VERSION)

    def _format(self) -> "Any":
        return self._simulator.loader.load("firmware.drivers.save_store")

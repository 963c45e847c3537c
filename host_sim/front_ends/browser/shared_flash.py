"""Keeps a board's flash in the browser's storage, which other tabs write to as well."""

from binascii import hexlify, unhexlify

from firmware.boards.names import CONFIG_FILE
from host_sim.stand_ins.flash import Flash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Files = dict[str, bytes]


def _as_text(files: "Files") -> "dict[str, str]":
    return {name: hexlify(data).decode() for name, data in files.items()}


def _as_bytes(files: "dict[str, str]") -> "Files":
    return {name: unhexlify(text) for name, text in files.items()}


class SharedFlash:
    """The page takes an offer only if the storage still holds what the offer expects.

    If another tab has written, `merge(base, ours, theirs)` adds this board's changes to that.
    """

    def __init__(
        self,
        flash: Flash,
        stored: "dict[str, str]",
        merge: "Callable[[Files, Files, Files], Files]",
    ) -> None:
        self._flash = flash
        self._merge = merge
        self._stored = _as_bytes(stored)
        self._base = self._stored  # this board's files, when their changes were last taken
        self._offered: Files | None = None
        flash.in_memory.update(self._stored)

    def files(self) -> "Files":
        files = dict(self._flash.in_memory)
        files.pop(CONFIG_FILE, None)
        return files

    def newest(self) -> "Files":
        """With the changes of all tabs."""
        if self._stored == self._base:
            return self.files()
        return self._merge(self._base, self.files(), self._stored)

    def offer(self) -> "dict[str, Any] | None":
        if self._offered is not None or self.files() == self._base:
            return None
        self._offered = self.files()
        return {"expected": _as_text(self._stored), "files": _as_text(self.newest())}

    def hear(self, stored: "dict[str, str]", accepted: "bool | None") -> None:
        """`accepted` answers the offer. It is None when another tab has written."""
        self._stored = _as_bytes(stored)
        if accepted is not None and self._offered is not None:
            if accepted:
                self._base = self._offered
            self._offered = None

    def is_settled(self) -> bool:
        return self._offered is None and self.files() == self._base

    def is_behind(self) -> bool:
        return self._stored != self._base and self.is_settled()

    def adopt(self) -> None:
        """Take what is stored. The board must then boot again."""
        self._base = self._stored
        self._flash.in_memory = dict(self._stored)

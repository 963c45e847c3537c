"""Imports the watcher from RAM, so that no file of the board is touched. The PC adds the calls."""

import binascii
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class InRam:
    """As much of a filesystem as `import` needs. For the two empty files, see stand_ins.py."""

    files = {"/_watch.mpy": b"", "/_machine.py": b"", "/_time.py": b""}

    def add(self, base64: bytes) -> None:
        self.files["/_watch.mpy"] += binascii.a2b_base64(base64)

    def load(self) -> None:
        """Leave only `_watching` behind, since a small heap needs every byte."""
        names: Any = globals()
        if "_feeder" in names:  # of watchdog.py. The program will feed its own
            names["_feeder"].deinit()
        os.mount(self, "/ram")
        sys.path.insert(0, "/ram")
        try:
            watching = __import__("_watch").watching
        finally:
            sys.path.pop(0)
            os.umount("/ram")
        for name in ("_watch", "_machine", "_time"):
            sys.modules.pop(name, None)
        self.files.clear()
        gc.threshold(-1)  # as at power-on
        names.clear()
        names.update(__name__="__main__", _watching=watching)

    def mount(self, *options: bool) -> None:
        pass

    umount = mount

    def stat(self, path: str) -> "tuple[int, ...]":
        if path not in self.files:
            raise OSError(2)
        return (0x8000,) + (0,) * 9

    def open(self, path: str, mode: str) -> "Any":
        return io.BytesIO(self.files[path])

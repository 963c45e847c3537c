"""A program's own values, kept in flash."""

import json

from micropython import const

from firmware.drivers.save_store import SaveStore
from firmware.system.guarded_store import GuardedStore
from firmware.system.kit import Kit

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_LONGEST_NAME = const(16)
_MOST_BYTES = const(4000)


class Storage:
    """Holds what JSON can, in two files of its own. A change is written after the picture."""

    def __init__(self, kit: Kit, name: str) -> None:
        """`name` is the program's, in small letters and digits."""
        if not 0 < len(name) <= _LONGEST_NAME or name.strip("abcdefghijklmnopqrstuvwxyz0123456789"):
            raise ValueError("a storage's name is 1 to 16 small letters and digits, not %r" % name)
        files = ("%s_a.dat" % name, "%s_b.dat" % name)
        self._store = GuardedStore(SaveStore(files), kit.hardware, kit.painter)
        try:
            self._values: dict[str, Any] = dict(json.loads(self._store.load()))
        except (ValueError, TypeError):
            self._values = {}
        self._written = self._payload = json.dumps(self._values).encode()
        kit.loop.jobs.append(self._write_changes)

    def get(self, key: str, default: "Any" = None) -> "Any":
        return self._values.get(key, default)

    def set(self, key: str, value: "Any") -> None:
        values = dict(self._values)
        values[key] = value
        try:
            payload = json.dumps(values).encode()
            values = json.loads(payload)  # MicroPython writes things that it cannot read
        except (ValueError, TypeError):
            raise ValueError("%r cannot be stored: use numbers, text, lists, dicts" % key) from None
        if len(payload) > _MOST_BYTES:
            raise ValueError("%r cannot be stored: all values have %d bytes" % (key, _MOST_BYTES))
        self._values, self._payload = values, payload

    def _write_changes(self) -> bool:
        if self._payload == self._written:
            return False
        self._written = self._payload  # even if it fails: the console says why, once
        self._store.save(self._payload)
        return True

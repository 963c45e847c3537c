"""The saves of an STM32F4: records added to the erased room in one file. See docs/saves.md."""

import os

from machine import SOFT_RESET, reset_cause
from micropython import const

from firmware.drivers.f4_flash import program
from firmware.drivers.log_record import RECORD_OVERHEAD, make_record
from firmware.drivers.save_files import LARGEST_PAYLOAD, LOG_BYTES, LOG_FILE, read_part, size_of
from firmware.drivers.save_store import SaveStore

_LOG_FILE_IN_FAT = b"SAVE_LOGBIN"
_RESERVE_BYTES = const(512)  # for the pauses and the end of one more game


class LogStore(SaveStore):
    """The two plain files, if there are any, are newer than the log, and `tidy` takes them in."""

    _payload = b""  # the log's last

    def load(self) -> bytes:
        self._payload = super().load()
        if reset_cause() == SOFT_RESET:
            self._append(bytes(4))  # a trial, so that a save need not be the one to fail
        return self._payload

    def would_erase(self, payload_size: int) -> bool:
        fits = 0 < self._log_end <= LOG_BYTES - RECORD_OVERHEAD - payload_size
        return not (fits or self._newer_format)

    def needs_tidying(self) -> bool:
        size = len(self._payload)
        is_tidy = 0 < self._log_end <= size + RECORD_OVERHEAD
        return self.would_erase(size + _RESERVE_BYTES) and not is_tidy

    def save(self, payload: bytes) -> bool:
        if self._may_keep(payload) and self._append(make_record(self._payload, payload)):
            self._payload = payload
            return True
        return self.tidy(payload)

    def tidy(self, payload: bytes) -> bool:
        try:
            if self._may_keep(payload) and self._begin_log(make_record(b"", payload)):
                self._remove_plain_files()
                self._payload = payload
                return True
        except OSError:
            pass
        self._log_end = 0
        return super().save(payload)  # which says what is wrong, if it fails too

    def _may_keep(self, payload: bytes) -> bool:
        return len(payload) <= LARGEST_PAYLOAD and not self._newer_format

    def _append(self, record: bytes) -> bool:
        start, size = self._log_end, len(record)
        self._log_end = 0
        if start and read_part(LOG_FILE, start, size) == b"\xff" * size:
            program(_LOG_FILE_IN_FAT, start, record)
            # This also fails while MicroPython keeps a copy of the sector in RAM, which it might
            # write back over the record. A write in a subfolder leaves it so, until a hard reset.
            if read_part(LOG_FILE, start, size) == record:
                self._log_end = start + size
        return self._log_end > 0

    def _begin_log(self, record: bytes) -> bool:
        exists = size_of(LOG_FILE) == LOG_BYTES
        if not exists and os.statvfs("/flash")[3] * 512 < LOG_BYTES:
            self._remove_plain_files()
        with open(LOG_FILE, "r+b" if exists else "wb") as file:
            file.seek(LOG_BYTES)  # takes all clusters at once, and not each with two erases
            file.flush()
            file.seek(0)
            file.write(record)
            for start in range(len(record), LOG_BYTES, 512):
                file.write(b"\xff" * min(512, LOG_BYTES - start))
        self._log_end = len(record)
        return read_part(LOG_FILE, 0, len(record)) == record

    def _remove_plain_files(self) -> None:
        for name in self._files[self._next_file], self._files[1 - self._next_file]:  # older first
            if size_of(name):
                os.remove(name)

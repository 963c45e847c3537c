"""Reads a file that a person has typed, however their editor has saved it."""

import codecs
import sys
from pathlib import Path

from host_sim.errors import InputError
from host_sim.pc_files import read_limited, within_limit

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors and web pages put in, and the end-of-file mark of DOS.
_PLAIN = str.maketrans(
    {"\u00a0": " ", "\u201c": '"', "\u201d": '"', "\u2018": "'", "\u2019": "'"}
    | dict.fromkeys("\ufeff\u200b\x1a", "")
)


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if data[1::2].count(0) > len(data) // 4:
        return "utf-16-le"
    return "utf-16-be" if data[::2].count(0) > len(data) // 4 else "utf-8"


def read_user_text(name: str, limit_kib: int) -> str:
    """The text of a file, or of standard input for "-", with plain line ends."""
    if name == "-":
        data = within_limit(sys.stdin.buffer.read(limit_kib * 1024 + 1), name, limit_kib)
    else:
        data = read_limited(Path(name), limit_kib)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise InputError(f"{name} is cut short or is not text; save it as UTF-8") from None
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{name} is not a text file")
    return text.translate(_PLAIN).replace("\r\n", "\n").replace("\r", "\n")

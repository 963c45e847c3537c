"""The list of a build's files. It is how a later flash knows which files are its own."""

import re
from collections.abc import Mapping

MANIFEST = "firmware/files.txt"

LINE = re.compile(r"^([0-9a-f]{8}) ((?:\w[\w .-]*/)*\w[\w .-]*\.\w+)\r?$", re.MULTILINE | re.ASCII)


def write_manifest(checksums: Mapping[str, int]) -> bytes:
    return "".join(f"{crc:08x} {path}\n" for path, crc in checksums.items()).encode()


def read_manifest(data: bytes) -> dict[str, int]:
    """From path to CRC-32. Damaged lines are passed over."""
    return {path: int(crc, 16) for crc, path in LINE.findall(data.decode(errors="replace"))}

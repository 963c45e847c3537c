"""Packs what the page fetches. `fetchPacked` in page/src/bytes.ts is the other end."""

import json
import zlib
from collections.abc import Mapping


def packed(value: object) -> bytes:
    return zlib.compress(json.dumps(value).encode(), 9)


def in_hex(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: data.hex() for path, data in files.items()}

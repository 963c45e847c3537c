"""Prepares MicroPython's WebAssembly build, so that a program can wait without blocking.

page/src/interpreter.ts says why, and is the other half.
"""

import sys
import zlib
from pathlib import Path

from filelock import FileLock

from tools.web import node

PACKAGE = "@micropython/micropython-webassembly-pyscript"
_FEATURES = ("bulk-memory", "bulk-memory-opt", "sign-ext", "nontrapping-float-to-int")
_OPTIONS = (
    *(f"--enable-{feature}" for feature in _FEATURES),
    "--optimize-level=1",
    "--asyncify",
    # call1 calls a JavaScript method with no arguments, and the others lie on the way there.
    "--pass-arg=asyncify-imports@env.call1,env.invoke_*",
)


def suspendable_interpreter(packages: Path) -> bytes:
    made = packages / f"micropython-{zlib.crc32(repr(_OPTIONS).encode()):08x}.wasm"
    with FileLock(packages / "interpreter.lock"):
        if not made.exists():
            print("Preparing the interpreter. This is done once.", file=sys.stderr)
            stock, partial = f"node_modules/{PACKAGE}/micropython.wasm", made.with_suffix(".part")
            node.run("wasm-opt", stock, *_OPTIONS, "-o", partial, folder=packages)
            partial.replace(made)
    return made.read_bytes()

"""Marks the methods of tools/building/native_functions.py, as they are, as fit for machine code.

Run tests/tools/test_native_code.py afterwards: viper gets some code wrong without a word.
"""

import json

from host_sim.loading.cpython_loader import root_folder
from tools.building.native import CHECKSUMS, checksums
from tools.building.sources import read_sources

if __name__ == "__main__":
    text = json.dumps(checksums(read_sources(root_folder())), indent=2) + "\n"
    CHECKSUMS.write_text(text, "utf-8", newline="\n")

"""Makes the files of the static site."""

import json
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from firmware.ui.art import tunes
from host_sim.errors import InputError
from host_sim.front_ends.keyboard import KEYS, KIT_KEYS
from host_sim.litter import paths_in
from tools.building.borrowed_tune import NOTICE, has_borrowed_tune
from tools.building.images.out_folder import earlier_checksums, may_replace, write_files
from tools.building.manifest import write_manifest
from tools.web import node
from tools.web.interpreter import suspendable_interpreter
from tools.web.lessons import lessons
from tools.web.python_sources import packed_sources

_BUNDLING = (
    "src/main.ts", "src/worker.ts", "src/style.css", "--outdir=site", "--bundle", "--minify",
    "--splitting", "--chunk-names=[name]", "--format=esm", "--target=es2022", "--log-level=warning",
    # Only Node imports these.
    "--external:node:*", "--external:fs", "--external:path", "--external:url",
)  # fmt: skip
_MANIFEST = "files.txt"
_BUILD_TOOLS = ("binaryen", "esbuild")


@contextmanager
def page_beside(packages: Path) -> Iterator[Path]:
    """A copy of the page's source, in a place from which Node finds the packages."""
    with tempfile.TemporaryDirectory(dir=packages) as folder:
        paths = filter(Path.is_file, paths_in(node.PAGE, "**/*"))
        files = {path.relative_to(node.PAGE).as_posix(): path.read_bytes() for path in paths}
        write_files(files, Path(folder))
        yield Path(folder)


def _index() -> bytes:
    facts = {"keys": [*KEYS, *KIT_KEYS], "lessons": list(lessons())}
    site = json.dumps(facts).replace("<", "\\u003c")  # or a lesson could end the script element
    return (node.PAGE / "index.html").read_text("utf-8").replace('"{site}"', site).encode()


def _licences(packages: Path) -> bytes:
    parts = []
    for name in json.loads((packages / "package.json").read_bytes())["dependencies"]:
        if name not in _BUILD_TOOLS:
            folder = packages / "node_modules" / name
            facts = json.loads((folder / "package.json").read_bytes())
            parts.append(f"{name} {facts['version']} ({facts['license']})\n")
            parts += [path.read_text("utf-8") for path in folder.glob("LICENSE*")]
    return "\n".join(parts).encode()


def make_site() -> dict[str, bytes]:
    packages = node.installed_packages()
    with page_beside(packages) as page:
        node.run("esbuild", *_BUNDLING, folder=page)
        bundles = {path.name: path.read_bytes() for path in paths_in(page / "site")}
    return bundles | {
        "index.html": _index(),
        "micropython.wasm": suspendable_interpreter(packages),
        "python.bin": packed_sources(),
        "licences.txt": _licences(packages),
    }


def write_site(folder: Path) -> None:
    """It replaces only what an earlier run wrote, and leaves all other files, such as .git."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder")
    files = make_site()
    listing = write_manifest({name: zlib.crc32(data) for name, data in files.items()})
    files = {_MANIFEST: listing} | files  # first, so that it names all that a cut leaves
    earlier = earlier_checksums(folder, _MANIFEST)
    present = [name for name in files if (folder / name).exists()]
    for name in present:
        if not may_replace(folder / name, earlier.get(name), files[name]):
            raise InputError(
                f"{folder / name} would be overwritten; move it, or name another folder"
            )
    for name in present[::-1]:  # the earlier list goes last, for the same reason
        (folder / name).unlink()
    write_files(files, folder)
    size = sum(map(len, files.values())) / 1e6
    print(f"The site is in {folder}, and takes {size:.2f} MB. Put it on any static host.")
    if has_borrowed_tune(vars(tunes).values()):
        print(NOTICE)

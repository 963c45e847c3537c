"""Starts `tetris` from the checkout that you are in, or else from where it was installed.

A wheel has this file as ak_tetris/__init__.py, and the project in ak_tetris/home. So it claims no
name as common as `tools`. It imports nothing of the project before it has chosen one.
"""

import sys

_INTERRUPTED = "tetris: interrupted"  # as tools/cli.py says, once it is loaded

try:
    import importlib
    import os
    import tomllib
    from pathlib import Path
except KeyboardInterrupt:
    sys.exit(_INTERRUPTED)

_PACKAGES = ("firmware", "host_sim", "tools")


def _has_our_code(folder: Path) -> bool:
    paths = [*(f"{package}/__init__.py" for package in _PACKAGES), "tools/cli.py"]
    return all(os.path.isfile(folder / path) for path in paths)


def _is_checkout(folder: Path) -> bool:
    try:
        settings = tomllib.loads((folder / "pyproject.toml").read_text("utf-8-sig"))
        return settings["project"]["name"] == "ak-tetris" and _has_our_code(folder)
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _is_the_users(folder: Path) -> bool:
    """Anyone can leave a checkout in a shared folder above yours, and using it runs its code."""
    if sys.platform == "win32":
        return True
    paths = (folder / name for name in ("pyproject.toml", *_PACKAGES))
    return all(path.lstat().st_uid in (os.getuid(), 0) for path in paths)


def project_folder(working_folder: Path, installed: Path | None) -> Path | None:
    for folder in (working_folder, *working_folder.parents):
        if _is_checkout(folder):
            if folder == installed or _is_the_users(folder):
                return folder
            print(
                f"tetris: the checkout {folder} belongs to another user, and is not used. "
                "To use it, run python -m tools in it.",
                file=sys.stderr,
            )
    return installed


def _run() -> int:
    # An editable install has no home, and has put its checkout on the path.
    places = (Path(__file__).parent / "home", *map(Path, filter(None, sys.path)))
    installed = next(filter(_has_our_code, places), None)
    try:
        folder = project_folder(Path.cwd(), installed)
    except FileNotFoundError:  # the working folder has been removed
        folder = installed
    if folder is None:
        sys.exit("tetris: the checkout that it was installed from is gone; install it again")
    sys.path.insert(0, str(folder))
    for name in [name for name in sys.modules if name.partition(".")[0] in _PACKAGES]:
        del sys.modules[name]
    status: int = importlib.import_module("tools.cli").main()
    return status


def main() -> int:
    try:
        return _run()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)

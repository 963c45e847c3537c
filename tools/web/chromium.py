"""Starts the system's Chromium, headless, for the tests and the benchmark."""

import importlib.util
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from host_sim.errors import ToolError
from tools.web import node

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = (
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
)  # fmt: skip


def _find() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


def what_is_missing() -> str | None:
    if not node.has_node():
        return f"Node.js: {node.HOW_TO_GET}"
    if not importlib.util.find_spec("playwright"):
        return 'Playwright: pip install -e ".[dev]"'
    return None if _find() else "Chromium: put chromium on PATH"


@contextmanager
def headless_chromium(*flags: str) -> Iterator["Browser"]:
    if missing := what_is_missing():
        raise ToolError(f"this needs {missing}")
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=_find(), args=_FLAGS + flags) as browser,
    ):
        yield browser

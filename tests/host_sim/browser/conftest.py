"""One build, one web server and one browser serve all these tests."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer

import pytest

from tests.support.browser_tab import DESKTOP, SEEN, Tab, stored_saves
from tests.support.web_host import WebHost
from tools.web.chromium import headless_chromium, what_is_missing
from tools.web.site import write_site

IN_FIREFOX = os.environ.get("TETRIS_BROWSER") == "firefox"


@contextmanager
def headless_firefox():
    from playwright.sync_api import sync_playwright

    path = shutil.which("firefox") or shutil.which("firefox-esr")
    with (
        sync_playwright() as driver,
        driver.firefox.launch(channel="moz-firefox", executable_path=path) as browser,
    ):
        yield browser


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    if missing := what_is_missing():
        pytest.skip(f"needs {missing}")
    folder = tmp_path_factory.mktemp("host") / "any" / "folder"
    write_site(folder)
    return folder


@pytest.fixture(scope="package")
def host(site):
    handler = partial(WebHost, directory=site.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        server.address = f"http://127.0.0.1:{server.server_port}"
        yield server
        server.shutdown()


@pytest.fixture(scope="package")
def browser(site):
    # A page lives too briefly here for optimised WebAssembly to pay.
    start = (
        headless_firefox if IN_FIREFOX else partial(headless_chromium, "--js-flags=--liftoff-only")
    )
    with start() as browser:
        yield browser


@pytest.fixture
def open_tab(browser, host):
    """All tabs of a test share their storage. None may fail, or ask for anything from elsewhere."""
    contexts, faults = [], []
    host.asked_for = []

    def note_request(request):
        if not request.url.startswith((f"{host.address}/any/", "data:", "blob:")):
            faults.append(request.url)

    def open_tab(device=DESKTOP, saves=SEEN, before="", kept=None, at="folder/?seed=7"):
        """`saves` and `kept` are what the browser holds when the first tab opens."""
        if IN_FIREFOX and "has_touch" in device:
            pytest.skip("Playwright cannot make a phone of this Firefox")
        is_first = not contexts
        if is_first:
            contexts.append(browser.new_context(**device))
        page = contexts[0].new_page()
        if is_first:
            page.goto(f"{host.address}/any/")
            page.evaluate(
                "all => all.forEach(([key, text]) => localStorage['ak-tetris/' + key] = text)",
                [
                    list(item)
                    for item in ({"flash/tetris": stored_saves(saves)} | (kept or {})).items()
                ],
            )
        page.on("request", note_request)
        page.on("pageerror", lambda error: faults.append(error))
        page.add_init_script(before)
        page.goto(f"{host.address}/any/{at}")
        return Tab(page)

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []

"""Measures the page in headless Chromium."""

from itertools import cycle
from statistics import median
from typing import TYPE_CHECKING, Any

from tools.bench.busy_programs import PROGRAMS, SECONDS, pace_line
from tools.web.chromium import headless_chromium
from tools.web.server import serving
from tools.web.site import make_site

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

LOADS = 5
SETTLING_MS = 2000  # Chromium is busy with a new window for a while
PLAY_MS = 10_000
KEY_EVERY_MS = 200
_MOVES = ("ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowRight")

_TIME_OF_LOADING = """async () => {
    await kit.state();
    const logo = performance.now();
    while ((await kit.state()).screen !== "menu") await new Promise((go) => setTimeout(go, 30));
    return [logo, performance.now()];
}"""
_COUNT_FRAMES = """() => {
    window.frameCount = 0;
    const count = () => { frameCount++; requestAnimationFrame(count); };
    requestAnimationFrame(count);
}"""
_COUNTERS = """async () =>
    [(await window.kit?.state())?.time_ms ?? 0, performance.now(), frameCount]"""


def _cpu_seconds(browser: "Browser") -> float:
    """Of all of Chromium's processes."""
    session = browser.new_browser_cdp_session()
    processes: list[dict[str, Any]] = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    return float(sum(process["cpuTime"] for process in processes))


def _press_keys(browser: "Browser", page: "Page") -> str:
    before, cpu_before = page.evaluate(_COUNTERS), _cpu_seconds(browser)
    for _, key in zip(range(PLAY_MS // KEY_EVERY_MS), cycle(_MOVES)):
        page.keyboard.press(key, delay=KEY_EVERY_MS // 4)
        page.wait_for_timeout(KEY_EVERY_MS * 3 // 4)
    cpu_s = _cpu_seconds(browser) - cpu_before
    board_ms, wall_ms, frames = (
        end - start for start, end in zip(before, page.evaluate(_COUNTERS), strict=True)
    )
    pace = f", the board at {board_ms / wall_ms:.1%} of real time" if board_ms else ""
    load = f"{1000 * cpu_s / wall_ms:.1%} of one core"
    return f"{1000 * frames / wall_ms:.1f} frames a second, {load}{pace}"


def _measure_loading(browser: "Browser", address: str, files: dict[str, bytes]) -> None:
    times, fetched = [], set()
    for _ in range(LOADS):
        with browser.new_context() as context:  # so nothing is cached
            context.on("request", lambda request: fetched.add(request.url.removeprefix(address)))
            page = context.new_page()
            page.wait_for_timeout(SETTLING_MS)
            cpu_before = _cpu_seconds(browser)
            page.goto(address)
            times.append(
                [*page.evaluate(_TIME_OF_LOADING), 1000 * (_cpu_seconds(browser) - cpu_before)]
            )
    size = sum(len(files.get(name or "index.html", b"")) for name in fetched)
    print(f"The first load: {size / 1e6:.2f} MB")
    names = ("Takes presses after", "Shows the Menu after", "CPU until then")
    for name, each in zip(names, zip(*times, strict=True), strict=True):
        print(f"{name}: {median(each):.0f} ms at the median, {max(each):.0f} at worst")


def _measure_play(browser: "Browser", address: str) -> None:
    page = browser.new_page()
    page.wait_for_timeout(SETTLING_MS)
    page.evaluate(_COUNT_FRAMES)
    print(f"An empty page: {_press_keys(browser, page)}")
    page.goto(address)
    page.evaluate(_COUNT_FRAMES)
    while page.evaluate("kit.state()")["piece"] is None:
        page.keyboard.press("Enter", delay=50)
        page.wait_for_timeout(500)
    print(f"In play: {_press_keys(browser, page)}")
    page.get_by_role("button", name="Inside").click()
    print(f"With Inside open: {_press_keys(browser, page)}")


def _measure_programs(browser: "Browser", address: str) -> None:
    page = browser.new_page()
    page.goto(address)
    page.evaluate(_COUNT_FRAMES)
    page.get_by_role("button", name="Lessons").click()
    for name, source in PROGRAMS.items():
        page.locator(".cm-content").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(source)
        page.get_by_role("button", name="Run", exact=True).click()
        page.wait_for_timeout(SETTLING_MS)
        before = page.evaluate(_COUNTERS)
        page.wait_for_timeout(SECONDS * 1000)
        after = page.evaluate(_COUNTERS)
        printed = page.locator("#output").text_content() or ""
        print(pace_line(name, after[0] - before[0], after[1] - before[1], printed))


def bench_page() -> None:
    files = make_site()
    print(f"The site: {sum(map(len, files.values())) / 1e6:.2f} MB")
    with serving(files, 0) as address, headless_chromium() as browser:
        _measure_loading(browser, address, files)
        _measure_play(browser, address)
        _measure_programs(browser, address)

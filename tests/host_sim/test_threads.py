"""`_thread`, as games use it to play a tune or to watch the buttons."""

import pytest

HEAD = "import _thread, time\nfrom machine import Pin\n"
WAYS = {
    "sleeping": "time.sleep_ms(100)",
    "polling": "while time.ticks_ms() < due: pass",
    "in asyncio": "import asyncio; asyncio.run(nap(asyncio))",
}


@pytest.mark.parametrize("way", WAYS)
def test_a_second_thread_keeps_its_own_time_and_ends_with_the_power(run, way):
    source = f"""
async def nap(asyncio):
    await asyncio.sleep_ms(100)
def tick(name):
    try:
        for due in range(100, 1000, 100):
            {WAYS[way]}
            print(name, time.ticks_ms(), _thread.get_ident() == main)
    finally:
        print("too late")
main = _thread.get_ident()
_thread.start_new_thread(tick, ("second",))
time.sleep_ms(150)
print("main", time.ticks_ms(), _thread.get_ident() == main)"""
    said, _ = run(HEAD + source, "wait 210; reboot; wait 50")
    assert said == "second 100 False\nmain 150 True\nsecond 200 False\n"


def test_threads_get_a_lock_in_turn(run):
    source = """
lock = _thread.allocate_lock()
def work(name):
    for _ in range(2):
        with lock:
            time.sleep_ms(10)
            print(name, lock.locked(), lock.acquire(0))
_thread.start_new_thread(work, ("b",))
work("a")"""
    assert run(HEAD + source, "wait 100")[0] == "a True False\nb True False\n" * 2


@pytest.mark.parametrize("board, refuses", [("pico", True), ("esp32", False)])
def test_a_pico_has_one_core_to_spare_and_an_error_ends_only_its_thread(run, board, refuses):
    source = """
_thread.start_new_thread(_thread.exit, ())
time.sleep_ms(1)
_thread.start_new_thread(lambda: 1 / 0, ())
time.sleep_ms(1)
print("went on")
for _ in range(2):
    _thread.start_new_thread(time.sleep, (1,))"""
    said, _ = run(HEAD + source, "wait 10", board)
    assert said.startswith("Unhandled exception in thread\nTraceback")
    assert "ZeroDivisionError" in said and "went on" in said
    assert said.endswith("OSError: core1 in use\n") == refuses

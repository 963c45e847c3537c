"""A tutorial's program on the page, whose MicroPython is another build than the tests'."""

import pytest

pytestmark = pytest.mark.xdist_group("browser")

PROGRAM = """import asyncio, json, ssd1306, sys
from machine import I2C, Pin
oled = ssd1306.SSD1306_I2C(128, 64, I2C(0))
flag = asyncio.ThreadSafeFlag()
Pin(10, Pin.IN, Pin.PULL_UP).irq(lambda pin: flag.set(), Pin.IRQ_FALLING)
async def main():
    await asyncio.sleep_ms(20)
    print("waiting")
    await flag.wait()
    with open("best.json", "w") as file:
        json.dump([sys.platform], file)
    print("saved", json.load(open("best.json")))
asyncio.run(main())
import _thread
"""


def test_the_usual_driver_asyncio_and_files_work_and_threads_say_that_they_do_not(open_tab):
    tab = open_tab()
    tab.click("Lessons")
    tab.run(PROGRAM)
    tab.wait_for_text("#output", "waiting")
    assert tab.state()["panel_on"]
    tab.key("ArrowLeft")
    tab.wait_for_text("#output", "the module '_thread' is not modelled")
    assert "saved ['rp2']" in tab.text("#output")

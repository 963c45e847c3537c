"""Lesson 1: a task and a timer. The board's LED blinks."""

from machine import Pin

from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
from firmware.system.loop import Loop

TASK_LED = 1
LED_TOGGLE = 100

led = Pin("LED", Pin.OUT)


def led_task(signal: int, value: int) -> None:
    if signal == LED_TOGGLE:
        led.value(not led.value())


kernel = Kernel()
timers = Timers(kernel)
kernel.add_task(TASK_LED, 0, led_task)
timers.set(TASK_LED, LED_TOGGLE, 0, 500)  # now, and then every 500 ms
Loop(kernel, timers).run()

"""Our asyncio takes its turns as MicroPython's own does, but in virtual time."""

import random
import subprocess

import pytest

from tests.support.programs import write_program

# No step depends on how long anything takes, so the real asyncio always gives the same order.
STORIES = """
import asyncio

async def never():
    await asyncio.sleep(1000)

async def turns(count, fails=False):
    try:
        for _ in range(count):
            await asyncio.sleep_ms(0)
    except asyncio.CancelledError:
        log.append("helper cancelled")
        raise
    if fails:
        raise KeyError
    return count

async def step(word, n, own):
    other = tasks[(own + 1 + n % (len(tasks) - 1)) % len(tasks)]
    if word == "sleep":
        await asyncio.sleep(0)
    elif word == "never":
        await never()
    elif word == "set":
        event.set()
    elif word == "clear":
        event.clear()
    elif word == "wait":
        return await event.wait()
    elif word == "lock":
        async with lock:
            log.append("%d locks" % own)
            await turns(n)
    elif word == "cancel":
        return other.cancel()
    elif word == "done":
        return other.done()
    elif word == "await":
        return await asyncio.create_task(turns(n, n == 2))
    elif word == "detach":
        asyncio.create_task(turns(n, True))
    elif word == "wait_for":
        return await asyncio.wait_for(turns(n, n == 2), 1000 if n else None)
    elif word == "gather":
        return await asyncio.gather(turns(n), turns(1, n == 2))
    elif word == "gather_all":
        results = await asyncio.gather(turns(n), turns(1, True), return_exceptions=True)
        return [type(each).__name__ for each in results]

async def actor(own, steps):
    for word, n in steps:
        try:
            log.append("%d %s %s" % (own, word, await step(word, n, own)))
        except (Exception, asyncio.CancelledError) as error:
            log.append("%d %s %s" % (own, word, type(error).__name__))
            if word == "wait_for" and isinstance(error, asyncio.CancelledError):
                return  # the real one would cancel this task a second time, by mistake

async def main(story):
    for own, steps in enumerate(story):
        tasks.append(asyncio.create_task(actor(own, steps)))
    await turns(60)

for story in STORY_LIST:
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda loop, context: log.append(context["message"]))
    log, tasks, event, lock = [], [], asyncio.Event(), asyncio.Lock()
    asyncio.run(main(story))
    print("; ".join(log))
"""
WORDS = "sleep sleep never set clear wait lock lock cancel cancel done await detach wait_for"
WORDS += " gather gather_all"

CORNERS = """
import uasyncio as asyncio

async def tell(awaitable):
    try:
        print(await awaitable)
    except BaseException as error:
        print(type(error).__name__, isinstance(error, OSError))

async def slow(last_word=None):
    try:
        await asyncio.sleep(1000)
    except asyncio.CancelledError:
        print("cancelled")
        if last_word:
            return last_word
        raise

async def call(function):
    return function()

async def main():
    await tell(asyncio.wait_for_ms(slow(), 5))
    await tell(asyncio.wait_for(slow("ignored"), 0.005))
    await tell(asyncio.gather())
    await tell(asyncio.gather(asyncio.sleep(0)))  # a sleep is no coroutine
    await tell(call(lambda: asyncio.current_task().cancel()))
    await tell(call(asyncio.Lock().release))
    await tell(call(lambda: asyncio.create_task(slow)))
    flag = asyncio.ThreadSafeFlag()
    flag.set()
    await tell(flag.wait())
    await tell(asyncio.wait_for_ms(flag.wait(), 5))
    task = asyncio.create_task(call(lambda: 7))
    await tell(task)
    await tell(task)
    print(task.cancel(), task.done())
    return "result"

print(asyncio.run(main()))

def old_style(loop):
    yield from asyncio.sleep_ms(1)
    print("a generator")
    loop.stop()

loop = asyncio.get_event_loop()
loop.create_task(old_style(loop))
loop.run_forever()
print(loop.run_until_complete(call(lambda: "again")), loop.close())
"""


def on_real_asyncio(micropython, folder, source):
    return subprocess.check_output([micropython, write_program(folder, source)], text=True)


def test_random_stories_unfold_as_on_the_real_one(run, micropython, tmp_path):
    chance = random.Random(1)

    def steps():
        return [(chance.choice(WORDS.split()), chance.randrange(4)) for _ in range(5)]

    source = f"STORY_LIST = {[[steps() for _ in range(3)] for _ in range(150)]}\n{STORIES}"
    real = on_real_asyncio(micropython, tmp_path, source).splitlines()
    assert run(source, "wait 20000")[0].splitlines() == real and len(real) == 150


def test_timeouts_mistakes_and_the_loops_old_calls_are_the_real_ones(run, micropython, tmp_path):
    assert run(CORNERS, "wait 100")[0] == on_real_asyncio(micropython, tmp_path, CORNERS)


def test_each_name_of_the_real_one_is_there_or_not_modelled(run, micropython, tmp_path):
    owners = "asyncio, asyncio.Loop, asyncio.Event(), asyncio.Lock(), asyncio.ThreadSafeFlag()"
    listing = f"import asyncio\nprint([dir(o) for o in ({owners})] + [list(asyncio._attrs)])"
    source = f"""
import asyncio
for owner, names in zip(({owners}, asyncio), {on_real_asyncio(micropython, tmp_path, listing)}):
    for name in names:
        try:
            name[0] == "_" or getattr(owner, name)
        except AttributeError as error:
            "not modelled" in str(error) or print(error)
print("checked")"""
    assert run(source, "wait 1")[0] == "checked\n"


def test_tasks_sleep_in_the_boards_time_and_an_interrupt_wakes_one_at_once(run):
    source = """
import asyncio, time
from machine import Pin
flag = asyncio.ThreadSafeFlag()
Pin(10, Pin.IN, Pin.PULL_UP).irq(lambda pin: flag.set(), Pin.IRQ_FALLING)
async def tick(name, period_ms):
    while True:
        await asyncio.sleep_ms(period_ms)
        print(name, time.ticks_ms())
async def main():
    asyncio.create_task(tick("hour", 3_600_000))
    await flag.wait()
    print("press", time.ticks_ms())
    try:
        await asyncio.wait_for(tick("short", 200), 0.5)
    except asyncio.TimeoutError:
        print("timeout", time.ticks_ms())
    await flag.wait()
asyncio.run(main())"""
    said, (state,) = run(source, "wait 123; tap left; wait 3600000; state")
    assert said == "press 123\nshort 323\nshort 523\ntimeout 623\nhour 3600000\n"
    assert state["program"] == "running"


@pytest.mark.parametrize("pause", ["await asyncio.sleep(0)", "await asyncio.sleep_ms(10)"])
def test_a_power_cut_ends_every_task_without_a_word(run, pause):
    source = f"""
import asyncio
async def main():
    print("up")
    try:
        while True:
            {pause}
    finally:
        print("a board with no power says nothing")
asyncio.run(main())"""
    assert run(source, "wait 50; reboot; wait 50")[0] == "up\nup\n"


def test_an_error_in_a_task_is_printed_and_fails_the_run(command):
    source = "import asyncio\nasync def bad(): 1 / 0\nasync def main():\n"
    source += "    asyncio.create_task(bad())\n    await asyncio.sleep(0.1)\n    print('went on')\n"
    status, _, errors = command(source + "asyncio.run(main())", "wait 200")
    assert status == 1 and errors.startswith("Task exception wasn't retrieved\n")
    assert 'main.py", line 2' in errors and "went on" in errors and "host_sim" not in errors

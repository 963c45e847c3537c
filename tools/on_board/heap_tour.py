"""Takes the place of the main loop: visits each screen and rule set, and weighs the heap."""

import gc
from time import sleep_ms, ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

stops: "Any" = ()  # of (screen, argument, milliseconds to stay)
ballast = b""


def read_stops() -> "Any":
    with open("stops") as file:
        return eval(file.read())


def prepare(used_before: int, heap_bytes: int) -> None:
    """Cut the heap down. What the tour itself takes is no part of the game's figure."""
    global stops, ballast
    stops = read_stops()
    gc.collect()
    own = gc.mem_alloc() - used_before
    ballast = bytes(gc.mem_alloc() + gc.mem_free() - own - heap_bytes)
    print("not_ours", own + len(ballast))

    import firmware.start  # isort: skip
    import firmware.app

    firmware.app.App.run = run  # type: ignore[method-assign, assignment]


def run(app: "Any") -> None:
    for name, argument, stay_ms in stops:
        app.ui.navigator.show(name, argument)
        app.step()
        arrived = ticks_ms()
        while app.step() or ticks_diff(ticks_ms(), arrived) < stay_ms:
            if not app.step():
                sleep_ms(10)
        gc.collect()
        print(name, gc.mem_alloc())
    raise SystemExit

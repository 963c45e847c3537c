"""Takes the place of the main loop: visits each screen and rule set, and weighs the heap."""

import gc
from time import sleep_ms, ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

stops: "Any" = ()  # of (screen, argument, milliseconds to stay)


def run(app: "Any") -> None:
    for name, argument, stay_ms in stops:
        app.ui.show(name, argument)
        app.step()
        arrived = ticks_ms()
        while app.step() or ticks_diff(ticks_ms(), arrived) < stay_ms:
            if not app.step():
                sleep_ms(10)
        gc.collect()
        print(name, gc.mem_alloc())
    raise SystemExit

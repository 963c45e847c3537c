"""Shows each class of the firmware to the taps as it is defined, before any object is made."""

import builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# By the name of a member: what to call with the class that has it.
taps: "dict[str, Callable[[Any], None]]" = {}
plain_build_class: "Any" = builtins.__build_class__


def build_class(*parts: "Any") -> "Any":
    """MicroPython calls `builtins.__build_class__` for each `class` statement."""
    made = plain_build_class(*parts)
    if getattr(made, "__module__", "firmware").startswith("firmware"):  # a linked one has none
        for name in taps:
            if name in made.__dict__:
                taps[name](made)
    return made

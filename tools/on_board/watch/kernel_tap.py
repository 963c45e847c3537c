"""Notes each dispatch, with the messages that still wait. From those the PC tells the senders."""

import builtins
import json
import os
from collections import deque
from time import ticks_diff, ticks_us

from tools.on_board.watch import class_hook, log
from tools.on_board.watch.choices import HOOKS_STAY, VITAL_TASKS
from tools.on_board.watch.protocol import BEGAN, CROWDED, TOOK, TOOK_LAST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_LISTED = 8  # of one queue, since listing takes time

is_in_handler = False
fullest = [0, 0, 0]
own_us = 0  # what the watcher has taken from the running handler
topics: "dict[int, str]" = {}  # by task << 8 | signal: what to `tell` the PC of before it
tell: "Any" = None
_began: "Any" = -1  # unless the running handler is in the log
tapped: "Any" = None  # the kernel's class
plain_run: "Any" = None
_kernel = None
_queues: "Any" = None
_queue_index: "Any" = None


def _attach(kernel_class: "Any") -> None:
    global tapped, plain_run
    tapped = kernel_class
    plain_run = kernel_class.run
    kernel_class.run = _run
    kernel_class.trace = staticmethod(_before_dispatch)


def _run(kernel: "Any") -> "Any":
    global is_in_handler
    if kernel is not _kernel:
        _meet(kernel)
    try:
        return plain_run(kernel)
    finally:
        if is_in_handler:
            _note_end(TOOK_LAST)
            is_in_handler = False


def _meet(kernel: "Any") -> None:
    """Behind a launcher, the folder tells the PC which program this is."""
    global _kernel, _queues, _queue_index
    _kernel = kernel
    if not HOOKS_STAY:  # the hook makes each `class` statement a call deeper
        builtins.__build_class__ = class_hook.plain_build_class
    log.write(json.dumps(("folder", os.getcwd())).encode(), True)
    for part in kernel.__dict__.values():
        if type(part) is list and part:
            if type(part[0]) is deque:
                _queues = part
            elif type(part[0]) is int:
                _queue_index = part


def _before_dispatch(task: int, signal: int, value: int) -> None:
    global is_in_handler, own_us, _began
    _note_end(TOOK)
    is_in_handler = True
    # A queue is at its fullest just before a message is taken, as one has been now.
    index = _queue_index[task]
    if len(_queues[index]) >= fullest[index]:
        fullest[index] = len(_queues[index]) + 1
    signal |= task << 8
    if signal in topics:
        tell(topics[signal])
    if log.admits(VITAL_TASKS >> task & 1):
        log.items.append((value << 12 | signal) << 1)
        if any(_queues):
            for index in range(3):
                _note_waiting(_queues[index])
        log.note(BEGAN, ticks_us())
        own_us = 0
        _began = ticks_us()


def _note_end(sort: int) -> None:
    global _began
    if _began >= 0:
        log.note(sort, max(ticks_diff(ticks_us(), _began) - own_us, 0))
        _began = -1


def _note_waiting(queue: "deque[int]") -> None:
    if len(queue) > _MOST_LISTED:
        log.note(CROWDED, 0)
        return
    for _ in range(len(queue)):  # the deque of MicroPython 1.22 cannot be looked into
        message = queue.popleft()
        queue.append(message)
        log.items.append(message << 1)


class_hook.taps["trace"] = _attach

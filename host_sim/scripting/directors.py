"""Wraps a director, to look at the boards on the way. It runs on MicroPython too."""

from host_sim.scripting.probe import Probe
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

FRAME_MS = 40


def in_frames(
    director: "Iterable[int]", at_frame: "Callable[[], object]", frame_ms: int = FRAME_MS
) -> "Iterator[int]":
    """The same director, with its waits cut at every frame. The game runs just as without."""
    to_next_frame = frame_ms
    for wait_ms in director:
        while wait_ms >= to_next_frame:
            yield to_next_frame
            wait_ms -= to_next_frame
            to_next_frame = frame_ms
            at_frame()
        to_next_frame -= max(wait_ms, 0)
        if wait_ms:
            yield wait_ms
    at_frame()


class CrashWatch:
    """Only a step of the script can end the crash screen, so none goes by unseen."""

    def __init__(self, boards: "list[Simulator]") -> None:
        self._boards = boards
        self._probes = [Probe(board) for board in boards]
        self._seen = False

    def over(self, director: "Iterator[int]") -> "Iterator[int]":
        self._look()
        for wait_ms in director:
            yield wait_ms
            self._look()

    def has_crashed(self) -> bool:
        self._look()
        return self._seen or any([board.uncaught for board in self._boards])

    def _look(self) -> None:
        self._seen = self._seen or any([probe.has_crashed() for probe in self._probes])

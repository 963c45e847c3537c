"""Films a running simulator as an animated GIF."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

from host_sim.front_ends.picture import enlarged, panel_picture
from host_sim.simulator import Simulator

FRAME_MS = 40
LONGEST_FRAME_MS = 600_000  # GIF's own limit is a little more
MOST_FRAMES = 3000


class Film:
    def __init__(self, simulator: Simulator, tinted: bool = False) -> None:
        self._simulator = simulator
        self._tinted = tinted
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []
        self.cut_short = False
        self._changes = -1

    def of(self, director: Iterator[int]) -> Iterator[int]:
        """The same director, with its waits cut at every frame. The game runs just as without."""
        to_next_frame = FRAME_MS
        for wait_ms in director:
            while wait_ms >= to_next_frame:
                yield to_next_frame
                wait_ms -= to_next_frame
                to_next_frame = FRAME_MS
                self._take_frame()
            to_next_frame -= max(wait_ms, 0)
            if wait_ms:
                yield wait_ms
        self._take_frame()

    def save(self, path: Path, scale: int) -> None:
        size = (max(f.width for f in self.frames), max(f.height for f in self.frames))
        first, *rest = (
            enlarged(
                ImageOps.expand(
                    frame, ((size[0] - frame.width) // 2, (size[1] - frame.height) // 2)
                ),
                scale,
            ).convert("P", palette=Image.Palette.ADAPTIVE)
            for frame in self.frames
        )
        first.save(path, "GIF", save_all=True, append_images=rest, duration=self.durations, loop=0)

    def _take_frame(self) -> None:
        if len(self.frames) >= MOST_FRAMES:
            self.cut_short = True
            return
        if self._changes != self._simulator.panel.changes:
            self._changes = self._simulator.panel.changes
            picture = panel_picture(self._simulator, self._tinted)
            if not self.frames or picture != self.frames[-1]:
                self.frames.append(picture)
                self.durations.append(0)
        self.durations[-1] = min(self.durations[-1] + FRAME_MS, LONGEST_FRAME_MS)

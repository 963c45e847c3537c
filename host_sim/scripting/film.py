"""Films a running simulator as an animated GIF, with one picture in memory at a time."""

import pickle
import tempfile
import weakref
import zlib
from collections.abc import Iterator
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops, ImageOps

from host_sim.front_ends.picture import enlarged, panel_picture, side_by_side
from host_sim.pc_files import naming_in_errors
from host_sim.scripting.directors import FRAME_MS as FRAME_MS
from host_sim.scripting.directors import in_frames
from host_sim.simulator import Simulator

LONGEST_FRAME_MS = 600_000  # GIF's own limit is a little more
MOST_FRAMES = 90_000  # an hour in which every one differs


class Film:
    """The film's size is known only at its end, so the frames wait in a temporary file."""

    def __init__(
        self, simulator: Simulator, tinted: bool = False, second: Simulator | None = None
    ) -> None:
        """A `second` board's panel is filmed beside the first."""
        self._boards = [simulator, second] if second else [simulator]
        self._tinted = tinted
        self.cut_short = False
        self._changes: list[int] = []
        self._reel = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the film)
        weakref.finalize(self, self._reel.close)
        self._count = 0  # of frames on the reel
        self._latest: Image.Image | None = None
        self._latest_ms = 0
        self._size = (0, 0)

    @property
    def frames(self) -> list[Image.Image]:
        return [frame for frame, _ in self._played_back()]

    @property
    def durations(self) -> list[int]:
        return [duration_ms for _, duration_ms in self._played_back()]

    def of(self, director: Iterator[int]) -> Iterator[int]:
        """The same director, filmed."""
        return in_frames(director, self.take_frame)

    def save(self, path: Path, scale: int) -> None:
        """Pillow's own `save` keeps every frame, so its pieces are written one by one."""
        width, height = self._size
        before = None
        with naming_in_errors(path), open(path, "wb") as file:
            for frame, duration_ms in self._played_back():
                border = ((width - frame.width) // 2, (height - frame.height) // 2)
                frame = ImageOps.expand(frame, border)
                box = (0, 0, width, height)
                if before is not None:
                    box = ImageChops.difference(frame, before).getbbox() or (0, 0, 1, 1)
                patch = frame.crop(box).convert("P", palette=Image.Palette.ADAPTIVE)
                patch = enlarged(patch, scale)
                if before is None:
                    file.writelines(GifImagePlugin.getheader(patch, info={"loop": 0})[0])
                corner = (box[0] * scale, box[1] * scale)
                pieces = GifImagePlugin.getdata(
                    patch, corner, duration=duration_ms, include_color_table=True
                )
                file.writelines(pieces)
                pieces.clear()  # some releases of Pillow keep this list
                before = frame
            file.write(b";")

    def take_frame(self) -> None:
        if self._count + 1 >= MOST_FRAMES:
            self.cut_short = True
            return
        changes = [board.panel.changes for board in self._boards]
        if self._changes != changes:
            self._changes = changes
            picture = side_by_side([panel_picture(each, self._tinted) for each in self._boards])
            if picture != self._latest:
                self._wind_on()
                self._latest, self._latest_ms = picture, 0
                self._size = (max(self._size[0], picture.width), max(self._size[1], picture.height))
        self._latest_ms = min(self._latest_ms + FRAME_MS, LONGEST_FRAME_MS)

    def _wind_on(self) -> None:
        if self._latest is not None:
            pixels = zlib.compress(self._latest.tobytes(), 1)
            self._reel.seek(0, 2)
            pickle.dump((self._latest.size, pixels, self._latest_ms), self._reel)
            self._count += 1

    def _played_back(self) -> Iterator[tuple[Image.Image, int]]:
        self._reel.seek(0)
        for _ in range(self._count):
            size, pixels, duration_ms = pickle.load(self._reel)
            yield Image.frombytes("RGB", size, zlib.decompress(pixels)), duration_ms
        if self._latest is not None:
            yield self._latest, self._latest_ms

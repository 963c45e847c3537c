"""What an STM32's own flash makes of files: erases that stall the chip, and words to program.

The files' contents stay in `FlashContents`. This knows where in the FAT each would lie.
"""

import struct

from host_sim.hardware.circuit import Circuit, Line
from host_sim.hardware.clock import PowerCut
from host_sim.stand_ins.error_numbers import os_error
from host_sim.stand_ins.flash_contents import FlashContents
from host_sim.stand_ins.unmodelled import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

BLOCK = 512
_ENOSPC = 28
_START = 0x08004000
_FOLDER_SECTOR = 0  # sectors are counted from the filesystem's start
_BLOCKS_BEFORE_FILES = 34
_WORD_US = 16
_KEY_REGISTER, _STATUS_REGISTER, _CONTROL_REGISTER = 0x40023C04, 0x40023C0C, 0x40023C10
_KEYS = [0x45670123, 0xCDEF89AB]
_LOCK, _PROGRAM_WORDS = 1 << 31, 0x201
_SOFT_RESET = 0


class FlashFault(BaseException):
    """The firmware did what would stop a chip or spoil its flash. It cannot catch this."""


def _fat_name(name: str) -> bytes:
    stem, _, ending = name.upper().partition(".")
    return ("%-8s%-3s" % (stem[:8], ending[:3])).encode()


class _Uctypes(StandIn):
    _title = "uctypes"
    _unmodelled = "addressof bytes_at sizeof struct"

    def __init__(self, bytearray_at: "Callable[[int, int], bytearray]") -> None:
        self.bytearray_at = bytearray_at


class Stm32Flash:
    """It is also `machine.mem32`."""

    def __init__(
        self, flash: FlashContents, circuit: Circuit, board_modules: "dict[str, Any]"
    ) -> None:
        self._flash = flash
        self._circuit = circuit
        self._is_f4 = "STM32F4" in circuit.board.machine
        self._block_count = circuit.board.room // BLOCK
        self._blocks: dict[str, list[int]] = {}  # of the files that were used since power-on
        self._control = _LOCK
        self._keys: list[int] = []
        self.error_flags = 0  # of the status register
        self._is_counted = False  # the words after one look at the FAT count as one write
        self.stale: dict[str, bytes] = {}  # files as MicroPython's RAM copy of a sector has them
        for name in flash.cached_at_reset:
            self.note(name)
            self.stale[name] = flash.get(name)
        flash.cached_at_reset = []
        machine = board_modules["machine"]
        machine.SOFT_RESET = _SOFT_RESET
        if self.stale:
            machine.reset_cause = lambda: _SOFT_RESET
        if self._is_f4:
            machine.mem32 = self
            board_modules["uctypes"] = _Uctypes(self._bytearray_at)

    def free_blocks(self) -> "list[int]":
        """The game's own files come first, so the others are placed from the end."""
        taken = [block for blocks in self._blocks.values() for block in blocks]
        first = self._flash.code_bytes // BLOCK
        return [block for block in range(first, self._block_count) if block not in taken]

    def note(self, name: str) -> None:
        """Give a place to a file that was there at power-on."""
        if name not in self._blocks and self._flash.exists(name):
            self._blocks[name] = []
            self._resize(name, min(len(self._flash.get(name)), len(self.free_blocks()) * BLOCK))

    def write(self, name: str, size: int, in_place: bool, reserved: int) -> None:
        """Do the erases of a write. `reserved` bytes were taken at once, by a seek."""
        had = len(self._blocks.setdefault(name, [])) if in_place else 0
        self._resize(name, size)
        sectors = []
        for index, block in enumerate(self._blocks[name]):
            if index >= had and (index == had or index * BLOCK >= reserved):
                sectors.append(_FOLDER_SECTOR)  # the table, which gets another cluster
            if sectors[-1:] != [self._sector_of(block)]:
                sectors.append(self._sector_of(block))
        for sector in sectors + [_FOLDER_SECTOR]:
            self._rewrite(sector)

    def remove(self, name: str) -> None:
        self._rewrite(_FOLDER_SECTOR)
        self._blocks.pop(name, None)

    def _resize(self, name: str, size: int) -> None:
        blocks, free = self._blocks.get(name, []), self.free_blocks()
        count = -(-size // BLOCK)
        if count > len(blocks) + len(free):
            raise os_error(_ENOSPC)
        self._blocks[name] = (blocks + free[len(free) + len(blocks) - count :])[:count]

    def _sector_of(self, block: int) -> int:
        offset = (_BLOCKS_BEFORE_FILES + block) * BLOCK
        return min(offset // 16384, 3) if self._is_f4 else offset // 2048

    def _rewrite(self, sector: int) -> None:
        """MicroPython erases the sector, and programs it again from its copy in RAM."""
        inside = [n for n, blocks in self._blocks.items() if sector in map(self._sector_of, blocks)]
        for name in inside:
            if name in self.stale:
                self._flash.put(name, self.stale[name])
        self.stale = {}
        self._flash.erases += 1
        try:
            self._stall((615_000 if sector == 3 else 315_000) if self._is_f4 else 45_000)
        except PowerCut:
            if self._flash.folder is None:  # saves on the PC are real ones, and are spared
                for name in filter(self._flash.exists, inside):
                    self._flash.put(name, b"\xff" * len(self._flash.get(name)))
                if sector == _FOLDER_SECTOR:
                    self._flash.in_memory.clear()
            raise

    def _stall(self, duration_us: int) -> None:
        """Interrupts wait too, so all the edges of a pin become one."""
        handlers = {line: line.handler for line in self._circuit.lines.values() if line.handler}
        pending: set[Line] = set()

        def latch(line: Line) -> "Callable[[Any], None]":
            return lambda argument: pending.add(line)

        for line in handlers:
            line.handler = latch(line)
        try:
            self._circuit.clock.spend(duration_us)
        finally:
            for line, handler in handlers.items():
                line.handler = handler
        for line, handler in handlers.items():
            if line in pending:
                handler(line.handler_argument)

    def _bytearray_at(self, address: int, count: int) -> bytearray:
        """A copy from the FAT's first block, its table or its folder."""
        self._is_counted = False
        total = _BLOCKS_BEFORE_FILES + self._block_count
        image = bytearray(_BLOCKS_BEFORE_FILES * BLOCK)
        struct.pack_into("<HBHBHH", image, 11, BLOCK, 1, 1, 1, 512, total)
        table = 0
        struct.pack_into("11sB", image, 2 * BLOCK, b"PYBFLASH   ", 8)
        for index, (name, blocks) in enumerate(self._blocks.items(), 1):
            clusters = [block + 2 for block in blocks] + [0xFFF]
            for place in range(len(blocks)):
                table |= clusters[place + 1] << 12 * clusters[place]
            entry = 2 * BLOCK + 32 * index
            struct.pack_into("11s", image, entry, _fat_name(name))
            struct.pack_into("<HI", image, entry + 26, clusters[0], len(blocks) * BLOCK)
        image[BLOCK : 2 * BLOCK] = table.to_bytes(BLOCK, "little")
        if not 0 <= address - _START <= len(image) - count:
            raise FlashFault("the simulator has no memory at 0x%08x" % address)
        return image[address - _START : address - _START + count]

    def __getitem__(self, address: int) -> int:
        if address not in (_STATUS_REGISTER, _CONTROL_REGISTER):
            raise FlashFault("the simulator has no register at 0x%08x" % address)
        return self._control if address == _CONTROL_REGISTER else self.error_flags

    def __setitem__(self, address: int, word: int) -> None:
        if address == _KEY_REGISTER:
            self._keys.append(word)
            if not self._control & _LOCK or self._keys != _KEYS[: len(self._keys)]:
                raise FlashFault("the flash's keys are wrong, or it was not locked")
            if self._keys == _KEYS:
                self._control, self._keys = 0, []
        elif address == _STATUS_REGISTER:
            self.error_flags &= ~word
        elif address != _CONTROL_REGISTER:
            self._program(address, struct.pack("<I", word))
        elif not self._control & _LOCK:
            self._control = word

    def _program(self, address: int, word: bytes) -> None:
        if self._control != _PROGRAM_WORDS or address % 4:
            raise FlashFault("the flash is not set up for a word at 0x%08x" % address)
        block, offset = divmod(address - _START - _BLOCKS_BEFORE_FILES * BLOCK, BLOCK)
        for name, blocks in self._blocks.items():
            if block in blocks:
                offset += blocks.index(block) * BLOCK
                if self._flash.get(name)[offset : offset + 4] != b"\xff" * 4:
                    raise FlashFault("the word at 0x%08x is not erased" % address)
                if self._circuit.clock.interrupts_on:  # USB's and the cache's write to flash too
                    raise FlashFault("a word is programmed while interrupts are on")
                if self.error_flags:
                    raise FlashFault("the error flags of an earlier write were not cleared")
                self._flash.writes += not self._is_counted
                self._is_counted = True
                self._flash.before_word()
                self._circuit.clock.spend(_WORD_US)
                self._flash.patch(name, offset, word)
                return
        raise FlashFault("0x%08x lies in no file" % address)

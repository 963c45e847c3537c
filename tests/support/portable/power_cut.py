"""Cuts the power at every write and erase of a save, on real littlefs and FAT."""

import os
import random

from firmware.drivers.save_store import SaveStore

try:
    import vfs
except ImportError:  # before 1.23
    vfs = os


class Device:
    """Notes what a cut just before, or halfway through, each operation would leave."""

    def __init__(self, data, block_size):
        self.data = bytearray(data)
        self.block_size = block_size
        self.remains = None

    def readblocks(self, block, buffer, offset=0):
        start = block * self.block_size + offset
        buffer[:] = self.data[start : start + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        start = block * self.block_size + offset
        for length in (0, random.randint(1, len(buffer)), len(buffer)):
            self.data[start : start + length] = buffer[:length]
            if self.remains is not None and length < len(buffer):
                self.remains.append(bytes(self.data))

    def ioctl(self, operation, block):
        if operation == 6:
            self.writeblocks(block, b"\xff" * self.block_size)
        return {4: len(self.data) // self.block_size, 5: self.block_size}.get(operation, 0)


def boot(filesystem, device):
    os.chdir("/")
    try:
        vfs.umount("/board")
    except OSError:
        pass
    vfs.mount(filesystem(device), "/board")
    os.chdir("/board")
    store = SaveStore()
    return store, store.load()


def cut_everywhere(name, block_size, saves):
    """Return how often a cut left the old saves, the new ones, or something else."""
    random.seed(1)
    filesystem = getattr(vfs, name)
    device = Device(b"\xff" * 49152, block_size)
    filesystem.mkfs(device)
    outcomes = {"old": 0, "new": 0, "other": 0}
    for number in range(saves):
        store, old = boot(filesystem, device)
        new = bytes([65 + number]) * random.randint(200, 1400)
        device.remains = []
        assert store.save(new)
        for remains in device.remains + [device.data]:
            store, found = boot(filesystem, Device(remains, block_size))
            outcomes["old" if found == old else "new" if found == new else "other"] += 1
            assert store.save(b"later") and SaveStore().load() == b"later"
        device.remains = None
    return outcomes


def fill_up(name, block_size):
    """Return whether a save on a full filesystem worked, and what is found afterwards."""
    filesystem = getattr(vfs, name)
    device = Device(b"\xff" * 49152, block_size)
    filesystem.mkfs(device)
    store, _ = boot(filesystem, device)
    store.save(b"kept")
    try:
        for number in range(200):
            with open("filler%d" % number, "wb") as file:
                file.write(bytes(block_size))
    except OSError:
        pass
    return store.save(bytes(1400)), boot(filesystem, device)[1].decode()

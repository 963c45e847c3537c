"""A board's flash, kept in a file, under MicroPython's own FAT or littlefs."""

import os


class FlashChip:
    """Like an STM32F4's, it holds one sector in RAM, and erases it to write it back."""

    def __init__(self, home, block, count):
        self.home, self.block, self.count = home, block, count
        self.file = open(home + "flash.bin", "r+b")  # noqa: SIM115
        self.dirty_sector = None

    def ioctl(self, request, argument):
        if request == 3:
            self.sync()
        return {4: self.count, 5: self.block}.get(request, 0)

    def readblocks(self, number, buffer, offset=0):
        self.file.seek(number * self.block + offset)
        self.file.readinto(buffer)

    def writeblocks(self, number, buffer, offset=0):
        sector = number * self.block // 16384
        if self.block == 512 and sector != self.dirty_sector:
            self.sync()
            self.dirty_sector = sector
            open(self.home + "dirty", "w").close()
        self.file.seek(number * self.block + offset)
        self.file.write(buffer)

    def sync(self):
        if self.dirty_sector is not None:
            with open(self.home + "erases", "a") as file:
                file.write("x")
            os.remove(self.home + "dirty")
            self.dirty_sector = None


def mount(home, kind, count, make=False):
    chip = FlashChip(home, 512 if kind == "fat" else 4096, count)
    filesystem, options = (os.VfsFat, {}) if kind == "fat" else (os.VfsLfs2, {"progsize": 256})
    if make:
        filesystem.mkfs(chip, **options)
    place = "/flash" if kind == "fat" else "/pico"
    os.mount(filesystem(chip, **options), place)
    os.chdir(place)
    return chip


def copy_tree(source, target):
    for name, kind, *_ in list(os.ilistdir(source)):
        if kind & 0x4000:
            os.mkdir(target + "/" + name)
            copy_tree(source + "/" + name, target + "/" + name)
        else:
            with open(source + "/" + name, "rb") as old, open(target + "/" + name, "wb") as new:
                new.write(old.read())


def pack(folder, kind, count, free):
    """Make the filesystem from a folder, and fill it up until `free` blocks are left."""
    mount(folder + "/../", kind, count, make=True)
    copy_tree(folder, os.getcwd())
    while free is not None and os.statvfs(os.getcwd())[4] > free:
        left = os.statvfs(os.getcwd())[4] - free
        with open("photo%d.jpg" % len(os.listdir()), "wb") as file:
            file.write(bytes(4000 * left))


def unpack(folder, kind, count):
    mount(folder + "/../", kind, count)
    copy_tree(os.getcwd(), folder)

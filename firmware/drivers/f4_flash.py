"""Writes into the erased part of a file in an STM32F4's own flash, with no erase.

MicroPython would erase and rewrite a whole sector, and then the sector of the folder. But erased
flash takes a word at any time. stores.py has checked that the filesystem has the shape below.
"""

import os
import struct

from machine import disable_irq, enable_irq, mem32
from micropython import const
from uctypes import bytearray_at

_TABLE = const(0x08004200)  # of FAT12; the root folder follows it
_FIRST_CLUSTER = const(0x08008400)  # whose number is 2
_CLUSTER_BYTES = const(512)
_ENTRY_BYTES = const(32)
_END_OF_CHAIN = const(0xFF8)

_KEY_REGISTER = const(0x40023C04)
_STATUS_REGISTER = const(0x40023C0C)
_CONTROL_REGISTER = const(0x40023C10)
_FLAGS = const(0xF3)  # the end and the errors of an earlier write
_BUSY = const(1 << 16)
_PROGRAM_WORDS = const(0x201)
_LOCK = const(1 << 31)


def _clusters_of(fat_name: bytes) -> "list[int]":
    """Their addresses. They are looked up each time, since the file may have moved."""
    table_and_folder = bytearray_at(_TABLE, _FIRST_CLUSTER - _TABLE)
    entry = table_and_folder.find(fat_name)
    addresses: list[int] = []
    if entry % _ENTRY_BYTES == 0:
        cluster, size = struct.unpack_from("<HI", table_and_folder, entry + 26)
        while 2 <= cluster < _END_OF_CHAIN and len(addresses) * _CLUSTER_BYTES < size:
            addresses.append(_FIRST_CLUSTER + (cluster - 2) * _CLUSTER_BYTES)
            pair = struct.unpack_from("<H", table_and_folder, cluster * 3 // 2)[0]
            cluster = pair >> 4 if cluster & 1 else pair & 0xFFF
    return addresses


def program(fat_name: bytes, start: int, words: bytes) -> None:
    """Write whole words from `start` on, or nothing if the file does not reach that far.

    `fat_name` is the name as the folder holds it: eight and three capitals, with no dot.
    """
    os.sync()  # or MicroPython might write to the flash in between
    clusters = _clusters_of(fat_name)
    if start + len(words) > len(clusters) * _CLUSTER_BYTES:
        return
    for word in struct.unpack("<%dI" % (len(words) // 4), words):
        _program_word(clusters[start // _CLUSTER_BYTES] + start % _CLUSTER_BYTES, word)
        start += 4


def _program_word(address: int, word: int) -> None:
    interrupts = disable_irq()  # the USB drive writes to the flash from an interrupt
    try:
        if mem32[_CONTROL_REGISTER] & _LOCK:
            mem32[_KEY_REGISTER] = 0x45670123
            mem32[_KEY_REGISTER] = 0xCDEF89AB
        mem32[_STATUS_REGISTER] = _FLAGS  # a 1 clears each
        mem32[_CONTROL_REGISTER] = _PROGRAM_WORDS
        mem32[address] = word
        while mem32[_STATUS_REGISTER] & _BUSY:
            pass
    finally:
        mem32[_CONTROL_REGISTER] = _LOCK
        enable_irq(interrupts)

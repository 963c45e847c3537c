"""The attributes of MicroPython's own objects, on the rp2 and stm32 ports.

The linker cannot tell whose `write` is meant in `thing.write()`, so it leaves all of these as
they are. A module's own functions need no entry: `os.sync` is told by the `os`.
"""

_STREAM = "close flush ioctl read readinto readline readlines seek tell write"
_FILESYSTEM = """
    chdir getcwd ilistdir listdir mkdir mkfs mount open readblocks remove rename rmdir stat statvfs
    umount writeblocks machine nodename release sysname version
"""
_DEVICES = """
    af af_list alarm alarm_cancel alarm_left any atten board calibration callback cancel capture
    channel compare counter cpu datetime debug deinit dict disable drive duty duty_ns duty_u16
    enable feed flags freq gpio high id index info init intensity invert irq is_ready line low
    mapper mem_read mem_write mode name names off on period pin port prescaler pull pulse_width
    pulse_width_percent read_timed read_u16 read_uv readchar readfrom readfrom_into readfrom_mem
    readfrom_mem_into recv reg scan send send_recv sendbreak shift source_freq start stop swint
    toggle trigger txdone type unique_id value wakeup width write_readinto write_timed writechar
    writeto writeto_mem writevto isconnected setinterrupt speed angle noise triangle tilt
    filtered_xyz read_channel read_core_temp read_core_vbat read_core_vref read_vref power present
    read_timed_multi x y z
"""

ATTRIBUTES = {
    module: frozenset(names.split())
    for module, names in {
        "builtins": f"""{_STREAM}
            add append args center clear copy count decode deleter difference difference_update
            discard encode endswith errno extend find format from_bytes fromhex fromkeys get getter
            hex imag index indices insert intersection intersection_update isalpha isdigit
            isdisjoint islower isspace issubset issuperset isupper items itemsize join keys lower
            lstrip partition pend_throw pop popitem real remove replace reverse rfind rindex
            rpartition rsplit rstrip send setdefault setter sort split splitlines start startswith
            step stop strip symmetric_difference symmetric_difference_update throw to_bytes union
            update upper value values
        """,
        "array": "",
        "binascii": "",
        "collections": "appendleft popleft _asdict",
        "deflate": "",
        "errno": "",
        "framebuf": "blit ellipse fill fill_rect hline line pixel poly rect scroll text vline",
        "gc": "",
        "hashlib": "digest",
        "heapq": "",
        "io": "getvalue",
        "json": "",
        "machine": _DEVICES,
        "math": "",
        "micropython": "",
        "os": _FILESYSTEM,
        "pyb": _DEVICES,
        "random": "",
        "re": "end group groups match search span sub",
        "select": "ipoll modify poll register unregister",
        "stm": "",
        "struct": "",
        "sys": "buffer name version _build _machine _mpy _thread",
        "time": "",
        "uctypes": "",
        "vfs": _FILESYSTEM,
    }.items()
}

# On an object of ours that it takes for a stream, a filesystem, a device, a pin or a generator.
CALLED_BY_MICROPYTHON = frozenset(f"{_STREAM} {_FILESYSTEM} keys send throw value".split())

# Those that share a name with one of CPython's, and whose attributes are not listed above.
OTHER_MODULES = ("asyncio", "cmath", "platform", "socket", "ssl", "_thread")

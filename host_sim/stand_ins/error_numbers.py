"""The module `errno`. A board's numbers are not the PC's, and differ between the ports."""

import sys

from host_sim.stand_ins.unmodelled import StandIn

# CPython would turn a plain OSError into one of its own kinds, such as FileNotFoundError.
_BoardError = type("OSError", (OSError,), {"__module__": "builtins"})
_NAMES = {
    2: "ENOENT", 5: "EIO", 19: "ENODEV", 21: "EISDIR", 28: "ENOSPC", 30: "EROFS",
    110: "ETIMEDOUT", 116: "ETIMEDOUT",
}  # fmt: skip


def os_error(number: int) -> OSError:
    """It prints as on a board, where the interpreter adds the number's name."""
    if sys.implementation.name == "micropython":
        return OSError(number)
    error: OSError = _BoardError(number, _NAMES[number])
    return error


def timed_out(port: str) -> int:
    """ESP32 has the numbers of its C library, and the others have MicroPython's own."""
    return 116 if port == "esp32" else 110


class Errno(StandIn):
    _title = "errno"
    _unmodelled = (
        "EADDRINUSE EALREADY ECONNABORTED ECONNREFUSED ECONNRESET EHOSTUNREACH EINPROGRESS "
        "ENOBUFS ENOTCONN ENOTSUP EOPNOTSUPP"
    )
    EPERM, ENOENT, EIO, EBADF, EAGAIN, ENOMEM = 1, 2, 5, 9, 11, 12
    EACCES, EEXIST, ENODEV, EISDIR, EINVAL = 13, 17, 19, 21, 22

    def __init__(self, port: str) -> None:
        self.ETIMEDOUT = timed_out(port)
        self.errorcode = {getattr(self, name): name for name in dir(Errno) if name[0] == "E"}
        self.errorcode[self.ETIMEDOUT] = "ETIMEDOUT"

"""The module `errno`. A board's numbers are not the PC's, and differ between the ports."""

from host_sim.stand_ins.unmodelled import StandIn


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

"""What `sys` says of the board, on either interpreter."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Implementation:
    def __init__(self, version: "tuple[Any, ...]", machine: str) -> None:
        self.name, self.version, self._machine = "micropython", version, machine

    def __getitem__(self, index: int) -> object:
        return (self.name, self.version, self._machine)[index]

    def __repr__(self) -> str:
        return "(name=%r, version=%r, _machine=%r)" % (self.name, self.version, self._machine)


def sys_facts(uname: "Any") -> "dict[str, Any]":
    version = tuple([int(part) for part in uname.release.split(".")]) + ("",)
    folders = ["/flash", "/flash/lib"] if uname.sysname == "pyboard" else ["/lib"]
    return {
        "argv": [],
        "byteorder": "little",
        "implementation": Implementation(version, uname.machine),
        "maxsize": (1 << 31) - 1,
        "path": ["", ".frozen"] + folders,
        "platform": uname.sysname,
        "version": "3.4.0; MicroPython v" + uname.release,
        "version_info": (3, 4, 0),
    }

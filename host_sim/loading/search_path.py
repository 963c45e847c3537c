"""Where on the PC a board's `sys.path` leads."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# Our own ssd1306.py and sh1106.py.
DRIVERS = __file__[: -len("host_sim/loading/search_path.py")] + "lib"


def folder_of(path: str) -> str:
    return path[: max(path.rfind("/"), path.rfind("\\")) + 1] or "./"


def in_filesystem(path: str) -> str:
    """A path on the board, from the top of its filesystem."""
    parts = [part for part in path.split("/") if part not in ("", ".")]
    return "/".join(parts[1:] if (path + "/").startswith("/flash/") else parts)


def program_folders(main: str, board_path: "Iterable[str]") -> "list[str]":
    """The program's folder stands for the board's filesystem. Its own drivers come first."""
    inside = [in_filesystem(entry) for entry in board_path if entry != ".frozen"]
    return [(folder_of(main) + each).rstrip("/") or "/" for each in inside] + [DRIVERS]

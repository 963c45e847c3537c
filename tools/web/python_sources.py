"""The Python that the page runs: the firmware, the simulator and the usual drivers, as source."""

from host_sim.litter import paths_in
from host_sim.loading.cpython_loader import root_folder, startup_file
from tools.web.game import Game, find_game
from tools.web.packing import in_hex, packed

_CRASH_SCREEN = "firmware/system/crash.py"
# A board's sends its reader to a command, which a visitor does not have.
_CRASH_LINES = {'b"FOR DETAILS RUN"': 'b"THE PAGE SHOWS"', 'b"TETRIS CHECK"': 'b"THE DETAILS"'}


def packed_sources(game: Game | None = None) -> bytes:
    game = game or find_game()
    root = root_folder()
    folders = ("firmware", "host_sim", "lib")
    paths = [path for folder in folders for path in paths_in(root, f"{folder}/**/*.py")]
    files = {path.relative_to(root).as_posix(): path for path in paths}
    files |= {name: startup_file(name) for name in ("boot.py", "main.py")}
    sources = {name: path.read_text("utf-8") for name, path in files.items() if game.needs(name)}
    sources |= dict.fromkeys(game.empty_packages(), "")
    for line, on_the_page in _CRASH_LINES.items():
        sources[_CRASH_SCREEN] = sources[_CRASH_SCREEN].replace(line, on_the_page)
    if game.main:
        return packed({"sources": sources, "program": in_hex(game.files)})
    sources |= {path: text.decode() for path, text in game.files.items()}
    return packed({"sources": sources, "program": None})

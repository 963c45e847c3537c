"""What `tetris watch` costs the emulated Pico, and how far the PC's picture lags."""

from pathlib import Path
from statistics import median

from host_sim.errors import ToolError
from host_sim.hardware.boards import BOARDS
from host_sim.scripting.signal_names import SignalNames
from host_sim.scripting.trace_report import TraceReport
from host_sim.simulator import default_wiring
from tools.bench.booting import boot, paused_game, reach_menu
from tools.bench.emulator import EmulatedPico
from tools.bench.presses import steer
from tools.bench.rig import HALF_FULL
from tools.bench.session import Session
from tools.watch import session as watch
from tools.watch.bundle import WATCHING, loading_programs
from tools.watch.starting import watcher_for

_USB_FRAME_MS = 1
_COUNTDOWN_MS = 1700
_TARGET = watch.Target("", default_wiring(BOARDS[0]), {"": SignalNames({})})


class _Pc:
    """Answers the board once in each USB frame, and compares the two panels byte by byte."""

    def __init__(self, pico: EmulatedPico) -> None:
        self._pico = pico
        self.session = watch.Session(pico, _TARGET, TraceReport(printed=False))
        self._wrong_since: dict[int, float] = {}
        self._worst_ms = 0.0
        self._alarm = pico.clock.create_alarm(self._look)
        self._alarm.schedule(1)

    def take_worst_lag_ms(self) -> float:
        """The longest that any byte has been wrong, since this was last asked."""
        worst_ms, self._worst_ms = self._worst_ms, 0
        return worst_ms

    def _look(self) -> None:
        self._alarm.schedule(_USB_FRAME_MS * 1e6)
        self.session.exchange()
        now_ms, real = self._pico.now_ms(), self._pico.panel
        oldest_ms = min(self._wrong_since.values(), default=now_ms)
        self._worst_ms = max(self._worst_ms, now_ms - oldest_ms)
        shown = self.session.panel.chip().ram
        places = range(len(shown)) if real.is_lit() and shown != real.ram else ()
        self._wrong_since = {
            place: self._wrong_since.get(place, now_ms)
            for place in places
            if shown[place] != real.ram[place]
        }


class _Game(Session):
    """Only buttons set its scene, since a watched board has no REPL."""

    def __init__(self, image: Path, is_watched: bool, upright: bool) -> None:
        code = watcher_for(_TARGET, True, records=True)
        prologue = "\n".join([*loading_programs(code), f"{WATCHING}.__enter__()\n"]) * is_watched
        self.pico = boot(image, False, paused_game(HALF_FULL, turns=int(upright)), prologue)
        self.pico.chip.pio = []
        self.pc = _Pc(self.pico) if is_watched else None

    def take_worst_lag_ms(self) -> float:
        return self.pc.take_worst_lag_ms() if self.pc else 0


def under_watch(image: Path, baseline: bool) -> dict[str, float]:
    """The `baseline` is the same board with no watcher."""
    figures: dict[str, float] = {}
    lags_in_play, other_lags = [], []
    for view in ("Wide", "Tall"):
        game = _Game(image, not baseline, view == "Tall")
        reach_menu(game.pico)
        game.pico.tap("rotate", 40, _COUNTDOWN_MS)
        other_lags.append(game.take_worst_lag_ms())
        times = steer(game)["move"]
        lags_in_play.append(game.take_worst_lag_ms())
        figures |= {f"{view}, move, median": median(times), f"{view}, move, worst": max(times)}
        if game.pc and game.pc.session.figures.presses.count < len(times):
            raise ToolError("the watcher did not report the presses")
    return figures | {
        "The PC's picture is behind in play, worst": max(lags_in_play),
        "The PC's picture is behind from power-on to play": max(other_lags),
    }

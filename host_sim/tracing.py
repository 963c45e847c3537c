"""Attaches the kernel's trace to a simulated board."""

from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def trace_to(simulator: Simulator, write: "Callable[[str], object]") -> None:
    """Report every dispatch, from the next boot on."""

    def attach() -> None:
        load = simulator.loader.load
        signals = (load("firmware.game.signals"), load("firmware.ui.signals"))
        report = load("firmware.kernel.trace").tracer(signals, write)
        load("firmware.kernel.kernel").Kernel.trace = staticmethod(report)

    simulator.before_boot.append(attach)

"""The `rp2` module. A kit's library may define a PIO program for parts that go unused."""

from host_sim.stand_ins.unmodelled import StandIn, not_modelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class PIO(StandIn):
    _title = "rp2.PIO"
    _unmodelled = "*"
    IN_LOW, IN_HIGH, OUT_LOW, OUT_HIGH = 0, 1, 2, 3
    SHIFT_LEFT, SHIFT_RIGHT = 0, 1
    JOIN_NONE, JOIN_TX, JOIN_RX = 0, 1, 2

    def __init__(self, id: int) -> None:
        raise NotImplementedError(not_modelled(self._title))


class Rp2(StandIn):
    _title = "rp2"
    _unmodelled = "DMA* Flash PIOASM* StateMachine asm_pio_encode country"
    PIO = PIO

    def asm_pio(self, **settings: object) -> "Callable[[object], object]":
        """Nothing is assembled, since no state machine could run it."""
        return lambda function: function

    def bootsel_button(self) -> int:
        """No key presses it."""
        return 0

"""The parts of `machine` that the STM32 port has in a way of its own."""

from host_sim.hardware.boards import STM32_TIMERS
from host_sim.hardware.circuit import PULL_UP
from host_sim.stand_ins import analog, pins, timing


class Pin(pins.Pin):
    _unmodelled = pins.Pin._unmodelled + " AF* af af_list debug dict gpio mapper names pin port"
    OPEN_DRAIN, ALT, OUT_PP, OUT_OD, PULL_NONE = 17, 2, 1, 17, 0
    IRQ_FALLING, IRQ_RISING = 0x10210000, 0x10110000
    _keywords = "af alt"

    def __repr__(self) -> str:
        line = self.line
        text = "Pin(Pin.cpu.%s, mode=Pin.%s" % (self.name(), self._mode_name())
        if line.pull:
            text += ", pull=Pin.PULL_UP" if line.pull == PULL_UP else ", pull=Pin.PULL_DOWN"
        return text + ")"

    def name(self) -> str:
        return self.line.name[1:]


class ADC(analog.ADC):
    CORE_TEMP = 257


class PWM(pins.PWM):
    def __repr__(self) -> str:
        return "<PWM TIM%d_CH%d>" % STM32_TIMERS[self._line.name]


class Timer(timing.MachineTimer):
    """It is no part of the chip, and counts whole milliseconds."""

    ONE_SHOT, PERIODIC = 1, 2
    _step_us, _usual_period_us = 1000, 1_000_000

    def __repr__(self) -> str:
        return "Timer(mode=%s, period=%d)" % (self._mode_name(), self._period_us // 1000)

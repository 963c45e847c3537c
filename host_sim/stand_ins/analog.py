"""machine.ADC. `Circuit.set_analog` gives it something to read."""

from host_sim.hardware.circuit import Circuit, Line
from host_sim.stand_ins.pins import find_line
from host_sim.stand_ins.unmodelled import StandIn, not_modelled, refuse_keywords

_RP2_THERMOMETER = 4
_AT_27_CELSIUS = 14021  # 0.706 V of 3.3


class ADC(StandIn):
    _title = "machine.ADC"
    _unmodelled = "ATTN_* CORE_VBAT CORE_VREF VREF WIDTH_* atten read width"
    CORE_TEMP = _RP2_THERMOMETER
    circuit: Circuit

    def __init__(self, source: object, **others: object) -> None:
        refuse_keywords(self._title, others)
        board = self.circuit.board
        if isinstance(source, int):
            if board.port == "stm32":
                raise NotImplementedError(not_modelled("machine.ADC by channel number"))
            if source == _RP2_THERMOMETER:
                self._line = Line("")
                self._line.analog = _AT_27_CELSIUS
                return
            if 0 <= source < len(board.adc_pins):
                source = board.pin_id(board.adc_pins[source])
        self._line = find_line(self.circuit, source)
        if self._line.name not in board.adc_pins:
            raise ValueError("Pin doesn't have ADC capabilities")

    def __repr__(self) -> str:
        board, name = self.circuit.board, self._line.name
        if board.port == "stm32":
            return "<ADC1 channel=%d>" % ({"A": 0, "B": 8, "C": 10}[name[1]] + int(name[2:]))
        return "<ADC channel=%d>" % (board.adc_pins.index(name) if name else _RP2_THERMOMETER)

    def read_u16(self) -> int:
        self.circuit.clock.spin()
        analog = self._line.analog
        reading = (65535 * self._line.level() if analog is None else analog) >> 4  # 12 bits
        return reading << 4 | reading >> 8

"""What a program has tried to do with its pins. wiring_advice.py compares that with the kit."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Usage:
    """Pins go by their port names."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.is_wanted = False  # the game plays with the heap locked, where no note can be kept
        self.clear()

    def clear(self) -> None:
        self.inputs: list[str] = []  # in the order in which they were set up
        self.watched: set[str] = set()  # read, or given a handler
        self.pitches: dict[str, set[int]] = {}  # two of each PWM pin's, if it has had so many
        self.pulsed: set[str] = set()  # PWM pins that have had a duty
        self.i2c: tuple[str, str] | None = None  # the SDA and SCL of a bus that led nowhere
        self.unanswered: set[int] = set()  # addresses
        self.too_slow_hertz = 0  # of a bus whose transfer has timed out
        self.spi: tuple[str, str] | None = None  # the SCK and MOSI of a bus that led nowhere
        self.levels: dict[str, set[int]] = {}  # of each output, while that bus was sending
        self.has_esp32_call = False  # one that this port refuses
        self.absent_pin: object = None  # as the program named it

    def note_input(self, pin: str) -> None:
        if pin not in self.inputs:
            self.inputs.append(pin)
            self.on_change()

    def note_watch(self, pin: str) -> None:
        if self.is_wanted:
            self.watched.add(pin)
            self.on_change()

    def note_pitch(self, pin: str, hertz: int) -> None:
        if self.is_wanted and len(self.pitches.get(pin, ())) < 2:
            self.pitches.setdefault(pin, set()).add(hertz)
            self.on_change()

    def note_pulses(self, pin: str) -> None:
        if self.is_wanted:
            self.pulsed.add(pin)
            self.on_change()

    def note_i2c(self, sda: str, scl: str) -> None:
        self.i2c = self.i2c or (sda, scl)
        self.on_change()

    def note_silence(self, address: int) -> None:
        self.unanswered.add(address)
        self.on_change()

    def note_spi(self, sck: str, mosi: str, outputs: "dict[str, int]") -> None:
        self.spi = self.spi or (sck, mosi)
        for pin, level in outputs.items():
            self.levels.setdefault(pin, set()).add(level)
        self.on_change()

"""All that a port's published stubs name either works here, or says that it is not modelled."""

import ast
from array import array

import pytest

from host_sim.simulator import Simulator
from scripts.lint import stubs_of
from tests.support.programs import write_program

BOARDS = {"rp2": "pico", "stm32": "pyboard", "esp32": "esp32"}
PINS = {  # for the panel's bus, for SPI and a UART, and one that can do everything else
    "rp2": dict(scl=5, sda=4, sck=10, mosi=11, miso=12, tx=8, rx=9, pin=26),
    "stm32": dict(scl="B6", sda="B7", sck="A5", mosi="A7", miso="A6", tx="B6", rx="B7", pin="A0"),
    "esp32": dict(scl=22, sda=21, sck=14, mosi=13, miso=12, tx=17, rx=16, pin=32),
}
# The stubs describe some arguments for all ports at once. These errors are a port's own.
REFUSED_ON_A_BOARD = (
    "explicit choice of",  # stm32's buses have fixed pins
    "I2C operation not supported",  # only SoftI2C sends single bits
    "hard Timers are not implemented",
    "'mode' argument required",  # by stm32's Pin.init
    "'baudrate' argument required",  # and by its UART.init
)
# Every port's stubs have these under an old name with a u, though the port has no such module.
LACKING = {"rp2": "zlib", "esp32": "zlib", "stm32": "zlib bluetooth cryptolib ssl websocket"}


def is_public(name):
    return name[0] != "_" or name in ("__init__", "__call__")


class Port:
    def __init__(self, port, folder):
        self.name = port
        self.stubs = stubs_of(port) or pytest.skip(f"the stubs of {port} could not be installed")
        self.simulator = Simulator(BOARDS[port], main=write_program(folder, ""))
        self.simulator.run(iter([1]))
        self.load = self.simulator.loader.load
        self.faults, self.checks = [], 0

    def stub(self, module):
        return ast.parse((self.stubs / f"{module}.pyi").read_text("utf-8")).body

    def attempt(self, what, action, *arguments, **keywords):
        """The result, or None if it has failed."""
        self.checks += 1
        try:
            return action(*arguments, **keywords)
        except Exception as error:
            if not any(text in str(error) for text in ("not modelled", *REFUSED_ON_A_BOARD)):
                self.faults.append(f"{what}: {error!r}")
            return None

    def samples(self, kind):
        """A value that a board would take, for each name of an argument."""
        pin_class, framebuf = self.load("machine").Pin, self.load("framebuf")
        pins = {role: pin_class(number) for role, number in PINS[self.name].items()}
        pin, name = pins["pin"], kind.__name__
        picture = framebuf.FrameBuffer(bytearray(8), 8, 8, 0)
        date = (2030, 1, 2, 3, 4, 5, 6, 0)
        numbers = dict(
            addr=0x3C, addrsize=8, baudrate=9600, bits=12 if name == "ADC" else 8, bpp=3, format=0,
            freq=400_000 if "I2C" in name else 100, rxbuf=256, txbuf=256, timeout=1000, stride=8,
            width=8, height=8, firstbit=getattr(kind, "MSB", 0), tick_hz=1000,
            trigger=pin_class.IRQ_RISING, pull=pin_class.PULL_UP,
            mode=getattr(kind, "PWM", getattr(kind, "PERIODIC", pin_class.OUT)),
            value=100, channel=1,
        )  # fmt: skip
        ids = {"Pin": PINS[self.name]["pin"], "ADC": pin, "Signal": PINS[self.name]["pin"]}
        ids |= {"RTC": 0, "WDT": 0, "I2C": int(self.name == "stm32")}
        ids["UART"] = 2 if self.name == "esp32" else 1
        ids["Timer"] = 2 if hasattr(kind, "PWM") else 0 if self.name == "esp32" else -1
        return pins | numbers | dict(
            id=ids.get(name, 1), dest=pin, pin_obj=pin, buf=bytearray(2), buffer=bytearray(8),
            vector=[b"\0"], handler=print, callback=print, parity=None, s="a", fbuf=picture,
            palette=picture, coords=array("h", [0] * 6), v=(1, 2, 3), datetime=date,
            datetimetuple=date,
        )  # fmt: skip

    def calls(self, function, samples):
        """The shortest call, and then one for each further argument."""
        signature = function.args
        by_place = [each.arg for each in signature.posonlyargs + signature.args][1:]
        needed = max(len(by_place) - len(signature.defaults), by_place[:1] == ["id"])
        keywords = list(zip(signature.kwonlyargs, signature.kw_defaults, strict=True))
        required = [each.arg for each, default in keywords if default is None]
        if function.name == "__init__" and samples.get("soft_spi"):
            required += ["sck", "mosi", "miso"]  # though the stub gives them defaults

        def call(count, names):
            places = [samples.get(name, 1) for name in by_place[:count]]
            return places, {name: samples.get(name, 1) for name in names}

        for count in range(needed, len(by_place) + 1):
            yield call(count, required)
        for each, _ in keywords:
            yield call(len(by_place), [*required, each.arg])

    def check_names(self, title, body, thing):
        for node in body:
            for name in filter(is_public, names_of(node)):
                value = self.attempt(f"{title}.{name}", getattr, thing, name)
                match node:
                    case ast.AnnAssign(value=ast.Constant(int(number))) if isinstance(value, int):
                        if value != number:
                            self.faults.append(f"{title}.{name} is {value}, and not {number}")

    def check_class(self, title, node, kind):
        samples = self.samples(kind) | {"soft_spi": node.name == "SoftSPI"}
        functions = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        makers = [each for each in functions if each.name == "__init__"]
        working = None  # the fullest call that makes one
        for arguments, keywords in (call for each in makers for call in self.calls(each, samples)):
            what = f"{title}{arguments}{list(keywords)}"
            if self.attempt(what, kind, *arguments, **keywords) is not None:
                working = working if working and len(working[0]) >= len(arguments) else None
                working = working or (arguments, keywords)
        assert working, f"no {title} could be made: {self.faults}"
        if node.name == "I2C" and self.name == "esp32":
            working[1].update(scl=samples["scl"], sda=samples["sda"])
        self.check_names(title, node.body, kind(*working[0], **working[1]))
        for function in functions:
            if is_public(function.name) and function not in makers and not function.args.vararg:
                for arguments, keywords in self.calls(function, samples):
                    thing = kind(*working[0], **working[1])
                    if method := getattr(thing, function.name, None):
                        what = f"{title}.{function.name}{arguments}{list(keywords)}"
                        self.attempt(what, method, *arguments, **keywords)


def names_of(node):
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.AnnAssign(ast.Name(name), annotation) if "TypeAlias" not in ast.unparse(
            annotation
        ):
            return [name]
    return []


@pytest.fixture(params=BOARDS)
def port(request, tmp_path):
    return Port(request.param, tmp_path)


def test_each_module_and_each_name_in_it(port):
    for path in sorted(port.stubs.glob("[a-z]*.pyi")):
        if path.stem[0] == "u" and path.stem[1:] in LACKING[port.name].split():
            continue
        module = port.attempt(f"import {path.stem}", port.load, path.stem)
        if module:
            port.check_names(path.stem, port.stub(path.stem), module)
    assert not port.faults and port.checks > 200, "\n".join(port.faults)


def test_each_method_argument_and_constant_of_a_modelled_class(port):
    for name in ("machine", "framebuf", "pyb" if port.name == "stm32" else "neopixel"):
        module = port.load(name)
        for node in port.stub(name):
            if isinstance(node, ast.ClassDef) and hasattr(module, node.name):
                port.check_class(f"{name}.{node.name}", node, getattr(module, node.name))
    assert not port.faults and port.checks > 400, "\n".join(port.faults)

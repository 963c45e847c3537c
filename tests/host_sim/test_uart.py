"""The stand-in for machine.UART, and the link's pins in profiles and configs."""

import pytest

from firmware.boards.names import BUTTON_NAMES
from host_sim.errors import InputError
from host_sim.hardware.boards import BOARD_NAMES, board_named
from host_sim.hardware.cable import link_lines
from host_sim.hardware.config import load_config, parse_config
from host_sim.hardware.uart_facts import uart_on
from host_sim.simulator import Simulator, default_wiring
from tests.support.linked_boards import LinkedBoards


class Bench:
    """A board that runs nothing, with its link's TX wired to its RX."""

    def __init__(self, board="pico"):
        self.simulator = Simulator(board)
        self.simulator.power_on()
        self.clock, self.machine = self.simulator.clock, self.simulator.board_modules["machine"]
        self.clock.director = iter(lambda: 10**6, None)
        tx, rx = link_lines(self.simulator)
        tx.connect(rx)

    def open_link(self):
        driver = self.simulator.loader.load("firmware.drivers.serial_link")
        return driver.open_serial_link(default_wiring(self.simulator.board))


@pytest.mark.parametrize(
    "board, number, keywords, error",
    [
        ("pico", 2, {}, r"UART\(2\) doesn't exist"),
        ("pico", 0, {"tx": 4, "rx": 1}, "bad TX pin"),
        ("pico", 0, {"tx": 0, "rx": 3}, "bad RX pin"),
        ("pico2", 1, {"tx": 2, "rx": 3}, "bad TX pin"),
        ("pico", 0, {"rxbuf": 40_000}, "rxbuf too large"),
        ("pico", 0, {"parity": 0}, "not modelled"),
        ("blackpill", 6, {}, r"UART\(6\) doesn't exist"),
        ("blackpill", 2, {"tx": "A2"}, "extra keyword"),
        ("nucleo-f411re", 2, {}, "console"),
        ("esp32", 1, {}, "flash chip"),
        ("esp32", 1, {"tx": 34, "rx": 13}, "ESP_FAIL"),
        ("esp32", 2, {"rxbuf": 64}, "ESP_FAIL"),
        ("esp32-c3", 2, {}, r"UART\(2\) doesn't exist"),
    ],
)
def test_it_refuses_what_the_port_refuses(board, number, keywords, error):
    with pytest.raises(Exception, match=error):
        Bench(board).machine.UART(number, 115_200, **keywords)


@pytest.mark.parametrize("board, write_us", [("pico", 0), ("esp32", 0), ("pyboard", 870)])
def test_bytes_take_their_time_and_only_stm32_waits_for_them(board, write_us):
    bench = Bench(board)
    uart = bench.open_link()
    assert (uart.write(b"0123456789"), bench.clock.now_us) == (10, write_us)
    if not write_us:
        assert (uart.any(), uart.read(), uart.txdone()) == (0, None, False)
        bench.clock.spend(450)
        assert uart.any() == 5
    uart.flush()
    assert uart.read() == b"0123456789"


@pytest.mark.parametrize("board, room", [("pico", 288), ("blackpill", 256), ("esp32", 384)])
def test_what_does_not_fit_in_the_receive_buffer_is_lost(board, room):
    uart, data = Bench(board).open_link(), bytes(range(250)) * 2
    uart.write(data)
    uart.flush()
    assert uart.read() == data[:room]


def test_a_read_waits_for_its_timeout_and_a_line_ends_at_its_newline():
    bench = Bench()
    uart = bench.machine.UART(0, 9600, timeout=20)
    assert (uart.read(1), bench.clock.now_us) == (None, 20_000)
    uart.write("one\ntwo")
    assert [uart.readline(), uart.readline()] == [b"one\n", b"two"]


def test_another_baud_rate_garbles_and_a_closed_uart_cannot_be_used():
    bench = Bench()
    bench.simulator.circuit.lines["GP0"].connect(bench.simulator.circuit.lines["GP9"])
    listener = bench.machine.UART(1, 9600, tx=8, rx=9, timeout=5)
    bench.open_link().write(b"a")
    assert listener.read() not in (b"a", None)
    listener.deinit()
    with pytest.raises(OSError, match="not initialised"):
        listener.any()


def test_each_board_has_its_own_id_in_every_run():
    def ids():
        boards = LinkedBoards()
        boards.clock.close()
        return [each.board_modules["machine"].unique_id() for each in boards.simulators]

    one, two = ids()
    assert one != two and ids() == [one, two]


@pytest.mark.parametrize("name", BOARD_NAMES)
def test_each_profile_has_a_link_that_the_simulators_buttons_leave_free(name):
    board, simulator = board_named(name), Simulator(name)
    wiring, (tx, rx) = default_wiring(board), link_lines(simulator)
    assert uart_on(board, tx.name, rx.name) == wiring["uart"]
    assert [board.pin_id(line.name) for line in (tx, rx)] == [wiring["tx"], wiring["rx"]]
    assert not {tx.name, rx.name} & set(board.reserved)
    assert all(simulator.circuit.wire(button) for button in BUTTON_NAMES)


@pytest.mark.parametrize(
    "board, text, config",
    [
        ("pico", "tx = GP8\nrx = GP9", {"uart": 1, "tx": 8, "rx": 9}),
        ("pico", "rx = 13", {"rx": 13}),
        ("pico2", "tx = 2\nrx = 3", {"tx": 2, "rx": 3}),
        ("pyboard", "tx = y1\nrx = PC7", {"uart": 6, "tx": "Y1", "rx": "Y2"}),
        ("esp32", "tx = 4\nrx = 35", {"tx": 4, "rx": 35}),
        ("pico", "tx = none", {"uart": None, "tx": None, "rx": None}),
    ],
)
def test_a_config_moves_the_link(board, text, config):
    assert parse_config("[link]\n" + text, board_named(board)) == config


@pytest.mark.parametrize(
    "board, text, error",
    [
        ("pico", "tx = 1\nrx = 0", "TX GP1 and RX GP0 are not the pins of a free UART; swap them"),
        ("pico", "tx = 8", "use, for one, tx = GP8 with rx = GP9"),
        ("pico", "tx = 12\nrx = 13", "GP12 is used twice, for rotate and for tx"),
        ("pico", "tx = 0\n[buttons]\nhold = 1", "GP1 is used twice, for hold and for rx"),
        ("pico", "tx = none\nrx = 1", "needs both"),
        ("blackpill", "tx = A9\nrx = A10", "use, for one, tx = A2 with rx = A3"),
        ("esp32", "tx = 35", "swap them"),
    ],
)
def test_a_link_that_cannot_work_is_refused(board, text, error):
    with pytest.raises(InputError, match=error):
        parse_config("[link]\n" + text, board_named(board))


@pytest.mark.parametrize(
    "config",
    [
        {"left": 0},  # as release 1.0 left it on a board
        parse_config("[panel]\nbus = spi\nsck = 2\nmosi = 3", board_named("pico")),  # MISO is GP0
        load_config("picoboy", board_named("pico")),
    ],
)
def test_a_part_on_the_links_usual_pins_keeps_them(make_handheld, config):
    handheld = make_handheld(config=config).start("versus")
    assert handheld.app.ui.match.news()[0] == b"NO LINK PINS"
    assert handheld.start("kit", "O").tap("left").column == 3
    with pytest.raises(InputError, match=r"under \[link\]"):
        link_lines(handheld.simulator)

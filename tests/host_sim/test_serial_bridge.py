"""`tetris play --link`: a simulated board whose link is a serial port of the PC."""

import os
import select
import sys
import threading

import pytest

from host_sim.front_ends.serial_bridge import SerialBridge
from host_sim.simulator import Simulator
from tests.conftest import ROOT
from tests.support.save_files import sealed

terminal_rig = pytest.importorskip("tests.support.terminal_rig", exc_type=ImportError)
tty = pytest.importorskip("tty")


class NullModem:
    """Two ptys, each of which gives out what the other is given."""

    def __init__(self):
        self._masters, self._slaves = zip(os.openpty(), os.openpty(), strict=True)
        self.ports = [os.ttyname(slave) for slave in self._slaves]
        for slave in self._slaves:
            tty.setraw(slave)
        for master in self._masters:
            os.set_blocking(master, False)
        self._plugged = True
        self._thread = threading.Thread(target=self._copy)
        self._thread.start()

    def _copy(self):
        while self._plugged:
            for master in select.select(self._masters, [], [], 0.05)[0]:
                os.write(self._masters[master == self._masters[0]], os.read(master, 4096))

    def unplug(self):
        if self._plugged:
            self._plugged = False
            self._thread.join()
            for descriptor in self._masters + self._slaves:
                os.close(descriptor)


@pytest.fixture
def modem():
    modem = NullModem()
    yield modem
    modem.unplug()


def play(folder, port):
    folder.mkdir()
    (folder / "save_a.bin").write_bytes(sealed({"settings": {"rules": "versus"}}, 0))
    command = [sys.executable, "-m", "tools", "play", "--terminal", "--colour", "--flash", folder]
    return terminal_rig.InTerminal([*command, "--link", port], cwd=ROOT)


def shows_a_piece(terminal):
    return any(line[65].fg != "default" for line in terminal.screen.buffer.values())


def test_two_processes_play_a_match_and_then_their_ports_go_away(modem, tmp_path):
    def has_saved(name, tally):
        return any(tally in path.read_bytes() for path in (tmp_path / name).glob("save_*"))

    with play(tmp_path / "1", modem.ports[0]) as one, play(tmp_path / "2", modem.ports[1]) as two:
        for terminal in (one, two):
            terminal.wait_for(lambda shown=terminal: shown.shows("Q quit"))
            terminal.type("c\r")  # a key that ends the logo and that the Menu ignores, and Play
        one.wait_for(lambda: (two.read(0), shows_a_piece(one))[1])

        def drop_until_decided():
            two.read(0)
            one.type(" ")
            return has_saved("1", b"[[0, 1]]") and has_saved("2", b"[[1, 0]]")

        one.wait_for(drop_until_decided)
        modem.unplug()
        for terminal, port in zip((one, two), modem.ports, strict=True):
            assert terminal.finish() == 1
            assert f"port {port} has gone away".encode() in terminal.output
            assert b"Traceback" not in terminal.output


def test_a_url_works_and_the_port_follows_the_boards_baud_rate():
    simulator = Simulator()
    simulator.power_on()
    bridge = SerialBridge(simulator, "loop://")
    uart = simulator.board_modules["machine"].UART(0, 57_600)
    uart.write(b"echo")
    bridge.exchange()
    bridge.close()
    assert uart.read() == b"echo"


@pytest.mark.parametrize(
    "options, error",
    [
        (["missing-port"], "cannot open missing-port for the link: No such file"),
        (["nonsense://1"], "nonsense://1 is no serial port or pyserial URL"),
        (["loop://", "--boards", "2"], "--link does not go with --boards 2"),
        (["loop://", "--record", "a.txt"], "--link does not go with --record"),
    ],
)
def test_a_link_that_cannot_be_made_is_named(tetris, monkeypatch, tmp_path, options, error):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    status, _, errors = tetris("play", "--flash", tmp_path, "--link", *options)
    assert status and error in errors

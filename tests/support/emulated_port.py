"""Plugs an emulated Pico into the tools. Their time-outs then count its time, not the PC's."""

from tools.bench.emulator import EmulatedPico


class EmulatedPort:
    """As much of mpremote's transport, and of its serial port, as the tools use."""

    def __init__(self, image, filesystem, monkeypatch):
        self.serial = self
        self.pico = EmulatedPico(image, filesystem)
        self.has_reset = False
        self.pico.chip.watchdog.on_watchdog_trigger = lambda: setattr(self, "has_reset", True)
        self._unsent = b""
        monkeypatch.setattr("tools.board.raw_repl.SerialTransport", lambda port: self)
        for module in ("tools.board.raw_repl", "tools.watch.watch"):
            monkeypatch.setattr(f"{module}.monotonic", lambda: self.pico.now_ms() / 1000)
        monkeypatch.setattr("tools.board.raw_repl.sleep", lambda seconds: self._run(seconds * 1000))

    @property
    def in_waiting(self):
        return len(self.pico.console)

    def read(self, size):
        if self.has_reset:
            raise OSError("the port has gone")
        if not self.pico.console:
            self._run(1)
        data = bytes(self.pico.console[:size])
        del self.pico.console[:size]
        return data

    def write(self, data):
        self._unsent += data

    def close(self):
        pass

    def _run(self, duration_ms):
        if self.pico._usb.tx_fifo.empty and self._unsent:
            self.pico._send(self._unsent[:256])
            self._unsent = self._unsent[256:]
        self.pico.run(duration_ms)

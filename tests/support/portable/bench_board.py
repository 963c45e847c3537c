"""Makes a Unix MicroPython stand for a wired board: `micropython -i bench_board.py ROOT JSON`."""


def set_up():
    import gc
    import json
    import os
    import sys
    from time import sleep_ms

    home = os.getcwd() + "/../"
    options = json.loads(sys.argv[2])
    sys.path[:] = [sys.argv[1]]
    from host_sim.hardware.oled_chip import OledChip
    from host_sim.simulator import Simulator
    from host_sim.stand_ins.flash import Uname
    from host_sim.stand_ins.modules import Machine, Time

    flash = None
    if "filesystem" in options:
        from tests.support.portable.flash_chip import mount

        flash = mount(home, *options["filesystem"])
    panel = None if options.get("pace") else OledChip(options.get("chip", "ssd1306"))
    simulator = Simulator(options.get("board", "pico"), panel, options.get("wiring"))
    circuit, panel = simulator.circuit, simulator.panel
    panel.plugged = options.get("plugged", True)
    circuit.bus_shorted = options.get("shorted", False)
    for pin, reading in options.get("analog", ()):
        circuit.set_analog(pin, reading)

    def person():
        for button in options.get("stuck", ()):
            circuit.set_button(button, True)
        while options.get("pace"):  # so many times as fast as real time, at most
            yield options["pace"]
            sleep_ms(1)
        while True:
            for button in options.get("presses", ()):
                for pressed in (True, False):
                    yield 100
                    circuit.set_button(button, pressed)
            yield 100

    def note_restart():
        with open(home + "restarts", "a") as file:
            file.write("x")

    class BoardOs:
        def __getattr__(self, name):
            return getattr(os, name)

        def uname(self):
            return Uname(simulator.board, (1, 29))

        def sync(self):
            if flash:
                flash.sync()

    class Pyb:
        def Flash(self, start):
            return flash

    class Gc:
        def __getattr__(self, name):
            return getattr(gc, name)

        def mem_free(self):
            return options.get("free_heap", 80_000)

    def wait():
        """For boot.py and main.py: real time passes, and Ctrl-C strikes."""
        sleep_ms(10)
        try:
            os.remove(home + "ctrl_c")
        except OSError:
            return
        raise KeyboardInterrupt

    circuit.clock.director = person()
    machine, time = Machine(circuit, (1, 29)), Time(circuit.clock, 0)
    machine.reset = note_restart
    for name in list(sys.modules):
        del sys.modules[name]
    sys.modules.update({"machine": machine, "time": time, "os": BoardOs()})
    if flash:
        sys.modules.update({"pyb": Pyb(), "gc": Gc()})
    sys.path[:] = [""]
    globals().clear()
    globals()["__name__"] = "__main__"
    print("powered on")
    for name in () if options.get("safe_mode") else options.get("runs", ()):
        if name in os.listdir():
            with open(name) as file:
                globals()["wait"] = wait
                exec(file.read(), globals())


set_up()

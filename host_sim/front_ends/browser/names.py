"""Names a program's tasks and signals where there is no parser, as on MicroPython."""

from host_sim.simulator import Simulator

_SIGNS_OF_A_SIGNAL = ("signal", ".post", ".set(")


def _constants(names: "dict[str, object]") -> "dict[str, int]":
    return {
        name: value
        for name, value in names.items()
        if type(value) is int and name.isupper() and name[0] != "_"
    }


def _used_as_signals(source: str) -> "set[str]":
    """The words on the lines that post, set a timer or look at a signal."""
    text = " ".join(
        [line for line in source.split("\n") if any([sign in line for sign in _SIGNS_OF_A_SIGNAL])]
    )
    return set(
        "".join([c if c.isalpha() or c.isdigit() or c == "_" else " " for c in text]).split()
    )


class Names:
    """From the modules called `signals`, and from the constants of a program of one's own."""

    def __init__(self, simulator: Simulator, source: str) -> None:
        self._loader = simulator.loader
        self._own_signals = _used_as_signals(source)
        self._tasks: dict[int, str] = {}
        self._signals: dict[int, str] = {}

    def task(self, task: int) -> str:
        if task not in self._tasks:
            self._look()
        return self._tasks.setdefault(task, str(task))

    def signal(self, signal: int) -> str:
        if signal not in self._signals:
            self._look()
        return self._signals.setdefault(signal, str(signal))

    def phase(self, phase: int) -> str:
        constants = _constants(self._loader.load("firmware.game.phases").__dict__)
        return [name for name in constants if constants[name] == phase][0]

    def _look(self) -> None:
        for name, module in list(self._loader.modules.items()):
            # What stands in for a moved module has no __name__.
            if name.endswith(".signals") and hasattr(module, "__name__"):
                self._learn(_constants(module.__dict__))
        own = _constants(self._loader.program_names)
        self._learn({n: own[n] for n in own if n.startswith("TASK_") or n in self._own_signals})

    def _learn(self, constants: "dict[str, int]") -> None:
        for name, number in constants.items():
            if name.startswith("TASK_"):
                self._tasks[number] = name[5:].lower()
            else:
                self._signals[number] = name

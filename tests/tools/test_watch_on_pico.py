"""Games of random presses on the emulated Pico are recorded, and replayed on the simulator."""

import json
import random
import signal

import pytest

from tests.support.emulated_port import EmulatedPort
from tests.support.save_files import sealed
from tools.bench.booting import paused_game
from tools.bench.emulator import filesystem_image

WELL = "/".join(["xxx....xxx"] * 16)
DIP = "/".join(["xxx....xxx"] * 2 + [".xxxxxxxxx"] * 14)
LAST_GAME = "import firmware.start as s; print(s.app.ui.keeper.last_game[2:])"


def new_game(**settings):
    return {"save_a.bin": sealed({"settings": {"seen_controls": 1, **settings}}, 0)}


GAMES = {
    "continued, with a pause": lambda: paused_game(WELL, "modern", "IIOIOT"),
    "continued, at level 15": lambda: paused_game(DIP, "modern", "IIOIOL", first_level=15),
    "continued, in the tall view": lambda: paused_game(DIP, "kit", "IIOIOJ", turns=1),
    "a fast, narrow field": lambda: new_game(rules="custom", width=5, height=10, speed=5),
    "dig": lambda: new_game(rules="dig"),
}


def person(pico, chance, pauses, is_over):
    """Yields milliseconds. No two presses are alike, and some are held until they repeat."""

    def press(*buttons, ms):
        for is_down in (True, False):
            for button in buttons:
                pico.set_button(button, is_down)
                yield chance.uniform(0, 25)
            yield ms * chance.uniform(0.7, 1.3) if is_down else chance.uniform(20, 120)

    yield 3000
    yield from press("rotate", ms=70)
    yield 1300
    for piece in range(100):
        for _ in range(chance.randint(0, min(piece, 2))):
            button = chance.choice(("left", "right", "rotate"))
            yield from press(button, ms=chance.choice((60, 60, 60, 300)))
        if pauses and piece == 2:
            yield from press("rotate", ms=1250)
            yield 300
            yield from press("rotate", ms=70)
            yield 1300
        yield from press("left", "right", ms=chance.choice((80, 80, 80, 400)))
        if is_over():
            break
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_on_the_pico_replays_to_the_same_end(
    image, built, tetris, monkeypatch, tmp_path, name
):
    port = EmulatedPort(image, filesystem_image(built | GAMES[name]()), monkeypatch)
    pico, recording = port.pico, tmp_path / "game.txt"
    pico.chip.pio = []
    presses = person(
        pico,
        random.Random(name),
        "pause" in name,
        lambda: "wait 1500\nstate" in recording.read_text(),
    )

    def act():
        wait_ms = next(presses, None) if recording.exists() else 10
        if wait_ms is not None:
            alarm.schedule(wait_ms * 1e6 + 1)

    alarm = pico.clock.create_alarm(act)
    act()
    status, table, errors = tetris(
        "watch", "--port", "emulated", "--seconds", 90, "--record", recording
    )
    assert status == 0 and "Dropped: 0 records" in table, errors
    status, output, errors = tetris("run", recording)
    assert status == 0, errors  # which has compared the stack, the lines and the score
    state = json.loads(output)
    port._run(200)
    assert (state["score"], state["level"], state["lines"]) == pico.ask(LAST_GAME)
    assert state["status"] == "GAME_OVER"
    assert recording.read_text().count("expect") == 1 + ("pause" in name)
    print(table, output)

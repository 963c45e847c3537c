"""`tetris play` in a window, on SDL's dummy drivers and with no waiting."""

import json

import pygame
import pytest

from host_sim.front_ends.kit_picture import BUTTONS, LED_CENTRE, LED_DARK, LED_LIT, SIZE
from host_sim.front_ends.picture import enlarged, panel_mask
from host_sim.front_ends.window import Window
from tests.support.programs import write_program
from tests.support.save_files import sealed


def key(name, down=True):
    return pygame.event.Event(
        pygame.KEYDOWN if down else pygame.KEYUP, key=pygame.key.key_code(name)
    )


def frames(count):
    yield from [None] * count


def tap(*names):
    for name in names:
        for down in (True, False):
            yield key(name, down)
            yield from frames(3)


def into_a_game():
    yield from tap("return", "return", "return")
    yield from frames(110)


@pytest.fixture
def play(tetris, monkeypatch, tmp_path):
    """`person(live)` yields each frame's event, events or None. Then the window is closed."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("host_sim.front_ends.live.time.sleep", lambda seconds: None)

    def run(person, *options):
        windows, events, run_window = [], [], Window.run

        def get():
            if not events:
                events.append(person(windows[0]._live))
            event = next(events[0], pygame.event.Event(pygame.QUIT))
            return event if isinstance(event, list) else [event] if event else []

        with monkeypatch.context() as patch:
            patch.setattr(Window, "run", lambda self: windows.append(self) or run_window(self))
            patch.setattr(pygame.event, "get", get)
            assert tetris("play", "--flash", tmp_path / "flash", *options) == (0, "", "")
        assert next(events[0], "done") == "done"

    return run


@pytest.mark.parametrize(
    "names, signal",
    [
        ("left a", "BLOCK_MOVE_LEFT"),
        ("right d", "BLOCK_MOVE_RIGHT"),
        ("up w", "BLOCK_ROTATE"),
        ("down s", "BLOCK_SOFT_DROP"),
        ("space", "BLOCK_HARD_DROP"),
        ("c", "BLOCK_HOLD"),
        ("z", "BLOCK_ROTATE_CCW"),
        ("p", "STATE_PAUSE"),
        ("escape", "STATE_PAUSE"),
    ],
)
def test_keys(play, names, signal):
    def person(live):
        yield from into_a_game()
        for name in names.split():
            seen = []
            live.probe.app().kernel.trace = lambda task, number, value, seen=seen: seen.append(
                number
            )
            yield from tap(name)
            assert live.probe.find(f"TT_GAME_{signal}") in seen

    play(person)


@pytest.mark.parametrize("overlap", [0, 2, 8, 30])
def test_rolling_over_the_arrows_moves_both_ways_and_never_drops(play, overlap):
    def person(live):
        yield from into_a_game()
        seen = []
        live.probe.app().kernel.trace = lambda task, number, value: seen.append(number)
        for gap in (0, 1, 2, 3, 6):
            if gap:
                yield key("left")
                yield from frames(gap - 1)
            yield [key("right")] if gap else [key("left"), key("right")]
            yield from frames(overlap)
            yield from (key("left", False), None, key("right", False), *frames(4))
        names = ("MOVE_LEFT", "MOVE_RIGHT", "UNDO_MOVE", "HARD_DROP", "SOFT_DROP")
        left, right, *chords = (seen.count(live.probe.find(f"TT_GAME_BLOCK_{n}")) for n in names)
        assert (left, chords) == (5, [0, 0, 0]) and right >= 5

    play(person)


def test_the_kits_own_keys_make_a_chord(play):
    def person(live):
        yield from into_a_game()
        yield from (key("j"), *frames(5), key("k"), *frames(8), key("j", False), key("k", False))
        yield from frames(3)
        assert live.probe.state()["stack"][-1] != ".........."

    play(person)


def test_in_menus_up_and_down_move_space_confirms_and_escape_goes_back(play):
    def person(live):
        yield from tap("space", "down", "down", "up", "space")
        assert live.probe.screen() == "setting"
        yield from tap("down", "down", "down", "return")
        for screen in ("field_size", "setting", "menu", "menu"):
            assert live.probe.screen() == screen
            yield from tap("escape")

    play(person)


def test_the_buttons_can_be_clicked_and_the_panel_is_crisp(play):
    def person(live):
        for name in ("rotate", "right", "right", "rotate"):
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                yield pygame.event.Event(kind, button=1, pos=BUTTONS[name][0].center)
                yield from frames(5)
        assert live.probe.screen() == "charts"
        glass = pygame.display.get_surface().subsurface((60, 94, 640, 320))
        shown = bytes(255 * (blue > 0) for blue in pygame.image.tobytes(glass, "RGB")[2::3])
        assert shown == enlarged(panel_mask(live.simulator, turned=True), 5).tobytes()

    play(person)


def test_losing_focus_pauses_and_closing_keeps_the_game(play):
    def first(live):
        yield from into_a_game()
        yield pygame.event.Event(pygame.WINDOWFOCUSLOST)
        yield from frames(3)
        assert live.probe.screen() == "pause"
        yield from tap("return")
        yield from frames(130)
        yield from tap("space")
        yield key("q")

    def second(live):
        yield from tap("return", "return")
        assert live.probe.state()["stack"][-1] != ".........."

    play(first)
    play(second)


def test_the_buzzer_is_heard_and_without_audio_the_game_still_plays(play, monkeypatch):
    def listener(live):
        yield from frames(2)
        assert pygame.mixer.Channel(0).get_busy()
        yield from frames(70)
        assert not pygame.mixer.Channel(0).get_busy()

    def deaf(live):
        yield from into_a_game()
        assert not pygame.mixer.get_init() and live.probe.state()["piece"]

    play(listener)
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    play(deaf)


def test_a_recording_replays_exactly_even_with_earlier_saves(play, tetris, tmp_path):
    endings = []

    def person(live):
        yield from into_a_game()
        yield from tap(*["a", "w", "space", "d", "d", "s", "space", "z", "a", "a", "space"], "p")
        yield from tap("down", "space", "escape")
        endings.append(live.probe.state())

    for _ in range(2):
        play(person, "--record", tmp_path / "game.txt")
        replayed = json.loads(tetris("run", tmp_path / "game.txt")[1])
        for name in ("stack", "piece", "next", "score", "settings", "bus_bytes"):
            assert replayed[name] == endings[-1][name]
    assert endings[0]["stack"] != endings[1]["stack"]
    assert (tmp_path / "game.txt").read_text().split("\n")[1] == "# Recording format 2"


def test_the_led_is_shown(play, tmp_path):
    def person(live):
        for down, colour in ((True, LED_LIT), (False, LED_DARK)):
            yield key("left", down)
            yield from frames(3)
            assert pygame.display.get_surface().get_at(LED_CENTRE) == colour

    source = """
        from machine import Pin
        led, button = Pin("LED", Pin.OUT), Pin(10, Pin.IN, Pin.PULL_UP)
        while True:
            led.value(not button.value())
    """
    play(person, "--main", write_program(tmp_path, source))


def test_a_recording_of_another_program_has_its_files_and_its_luck(play, tetris, tmp_path):
    source = """
        import random, time
        from machine import I2C, Pin
        with open("my count") as file:
            count = int(file.read())
        with open("my count", "w") as file:
            file.write(str(count + 1))
        while Pin(10, Pin.IN, Pin.PULL_UP).value():
            time.sleep_ms(5)
        for _ in range(count):
            I2C(0).writeto(0x3C, bytes(random.randrange(200)))
    """
    main, endings = write_program(tmp_path, source), []
    (tmp_path / "flash").mkdir()
    (tmp_path / "flash" / "my count").write_text("9")

    def person(live):
        yield from frames(2)
        yield from tap("left")
        endings.append(live.simulator.circuit.bus_bytes)

    play(person, "--main", main, "--record", tmp_path / "run.txt")
    status, output, _ = tetris("run", tmp_path / "run.txt", "--main", main)
    assert (status, json.loads(output)["bus_bytes"]) == (0, endings[0]) and endings[0] > 9


def test_a_second_window_on_the_same_saves_is_refused(play, tetris, tmp_path):
    def person(live):
        yield None
        status, _, errors = tetris("play", "--flash", tmp_path / "flash")
        assert status == 1 and "another simulator" in errors

    play(person)


def test_with_no_display_and_no_terminal_it_says_what_to_do(tetris, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    status, _, errors = tetris("play", "--flash", tmp_path)
    assert status == 1 and "no display" in errors and "tetris run" in errors


def test_two_people_share_the_window_and_their_match_is_replayed_exactly(play, tetris, tmp_path):
    for turns, folder in enumerate(("flash", "flash/board-2")):
        (tmp_path / folder).mkdir()
        saves = sealed({"settings": {"rules": "versus", "turns": turns}}, 0)
        (tmp_path / folder / "save_a.bin").write_bytes(saves)
    endings = []

    def people(live):
        def each(name):
            return [board.probe.state()[name] for board in live.boards]

        yield from frames(2)
        assert pygame.mixer.Channel(0).get_busy() and pygame.mixer.Channel(1).get_busy()
        yield from tap("space", "space", "return")
        assert each("screen") == ["link", "menu"]
        x, y = BUTTONS["rotate"][0].center
        scale = pygame.display.get_surface().get_width() / (2 * SIZE[0])
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            yield pygame.event.Event(kind, button=1, pos=((SIZE[0] + x) * scale, y * scale))
            yield from frames(70)
        yield from tap("q", "e", "a", "right", "k", "return")
        assert [held is None for held in each("hold")] == [False, True]
        assert [stack[-1] == "." * 10 for stack in each("stack")] == [True, False]
        yield pygame.event.Event(pygame.WINDOWFOCUSLOST)
        yield from frames(90)
        assert each("screen") == ["pause", "pause"]
        yield from tap("backspace")
        yield from frames(130)
        yield from tap("space", "l")
        assert each("screen") == ["game", "game"]
        endings.extend(live.boards)

    play(people, "--boards", 2, "--record", tmp_path / "match.txt")
    assert (tmp_path / "match.txt").read_text().split("\n")[0].endswith("--boards 2")
    output = tetris("run", tmp_path / "match.txt", "--boards", 2)[1]
    for line, board in zip(output.splitlines(), endings, strict=True):
        replayed, played = json.loads(line), board.probe.state()
        assert played["piece"] and {name: replayed[name] for name in played} == played


def test_two_people_cannot_share_a_terminal(tetris, tmp_path):
    status, _, errors = tetris("play", "--flash", tmp_path, "--boards", 2, "--terminal")
    assert status and "two people cannot share it" in errors

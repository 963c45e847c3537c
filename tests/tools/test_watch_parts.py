"""The PC's half of `tetris watch`, and the replay of what it records."""

import json
import struct

import pytest

from tools.on_board.watch import protocol
from tools.watch.frames import Frames
from tools.watch.recording import Recording
from tools.watch.words import OUTSIDE, TIMER, UNKNOWN, Began, BoardClock, Message, WordReader

SCREEN, BLOCK, GESTURES = 0, 1, 8
NAMES = {11: "SPAWN_BLOCK", 18: "BLOCK_MOVE_DOWN", 20: "BLOCK_HARD_DROP"}


def frame(number, text):
    body = struct.pack("<3H56s", protocol.SYNC, number, protocol.PRINTED, text)
    return body + struct.pack("<H", sum(struct.unpack("<31H", body)) & 0xFFFF)


def test_frames_are_found_among_noise_and_plain_lines_and_none_counts_twice():
    lines = []
    frames = Frames(lambda data: None, lines.append)
    damaged = frame(1, b"two").replace(b"two", b"twx")
    stream = b"\xf5\x00" + frame(0, b"one") + b"said\r\n" + damaged + frame(2, b"early")
    stream += frame(0, b"one") + frame(1, b"two")
    found = [each for byte in stream for each in frames.take(bytes([byte]))]
    assert [payload.rstrip(b"\0") for _, payload in found] == [b"one", b"two"]
    assert (lines, frames.noise_bytes) == (["said\n"], 2 + len(damaged))


def word(sort, number=0):
    return number << 4 | sort << 1 | 1


def dispatch(*signals):
    return [*((2 << 8 | signal) << 1 for signal in signals), word(protocol.BEGAN)]


def test_a_message_is_from_whoever_ran_before_it_first_waited():
    words = [word(protocol.FIRED, 2 << 8 | 1), *dispatch(1, 2), *dispatch(2, 3)]
    words += [word(protocol.CROWDED), *dispatch(3), *dispatch(4)]
    words += [word(protocol.TOOK_LAST), *dispatch(5), word(protocol.DROPPED), *dispatch(6)]
    reader = WordReader(BoardClock(), True, ())
    events = [event for each in words for event in reader.read(each)]
    senders = [event.sender for event in events if isinstance(event, Began)]
    assert senders == [TIMER, OUTSIDE, 2, UNKNOWN, OUTSIDE, UNKNOWN]


def test_the_boards_time_goes_on_where_its_counter_wraps():
    clock, last = BoardClock(), protocol.NUMBER_MASK
    assert [clock.read(each) for each in (last - 9, 10, last, 30)] == [0, 20, 9, 40]


def recorded(path, *presses):
    """A piece locks by itself. Then come hard drops: when, and whether the board took it."""

    def send(time_ms, signal, locks=False):
        message = Message(BLOCK, signal, 0)
        recording.take_dispatch(Began(time_ms * 1000, message, SCREEN, [], None))
        if locks:
            recording.take_dispatch(Began(time_ms * 1000, Message(BLOCK, 22, 0), BLOCK, [], BLOCK))

    with path.open("wb") as file:
        recording = Recording(
            file, "", lambda m, _: f"block TT_GAME_{NAMES[m.signal]} 0 from screen"
        )
        recording.take_news("new", ["kit", 1, {}])
        send(1020, 11)
        for row in range(19):
            send(1100 + 50 * row, 18)
        for after_ms, is_taken in presses:
            send(2000 + after_ms, 20, is_taken)
        unclosed = path.read_text()
        recording.close(True)
    return unclosed


@pytest.mark.parametrize("after_ms, is_taken, cells", [(199, True, 8), (205, False, 4)])
def test_a_late_hard_drop_does_what_it_did_on_the_board(
    tetris, tmp_path, after_ms, is_taken, cells
):
    recorded(tmp_path / "game.txt", (after_ms, is_taken))
    status, output, _ = tetris("run", tmp_path / "game.txt")
    assert status == 0 and len("".join(json.loads(output)["stack"]).replace(".", "")) == cells


def test_the_recording_of_a_killed_command_replays_and_says_that_it_is_not_whole(tetris, tmp_path):
    (tmp_path / "killed.txt").write_text(recorded(tmp_path / "game.txt"))
    status, output, errors = tetris("run", tmp_path / "killed.txt")
    assert status == 1 and "is not whole: the watch was cut off" in errors
    assert json.loads(output)["piece"]


@pytest.mark.parametrize(
    "line, words",
    [
        ("signal block", "is not TASK SIGNAL VALUE from SENDER"),
        ("signal sound GAME_END 0 from timer", "not to sound"),
        ("signal block JUMP 0 from timer", "has no signal JUMP"),
        ("signal block GAME_END 0 from me", "not me"),
        ("signal state GAME_RESTORE 0 from screen", "no paused game"),
        ("expect 1", "expect takes a score"),
    ],
)
def test_a_bad_step_is_named(tetris, tmp_path, line, words):
    (tmp_path / "bad.txt").write_text(line)
    status, _, errors = tetris("run", tmp_path / "bad.txt")
    assert status == 2 and "line 1" in errors and words in errors

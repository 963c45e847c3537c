"""Writes the games that are played on the board as a script. host_sim/scripting/replay.py plays it.

What decides a game is how it began, and what its three tasks were sent from elsewhere, in order.
"""

import json
from collections.abc import Callable
from typing import Any, BinaryIO

from host_sim.scripting.replay import without_empty_rows
from host_sim.scripting.script import RECORDING_FORMAT, RECORDING_HEADER, SCRIPT_LIMIT_KIB
from host_sim.simulator import load_firmware
from tools.watch.words import UNKNOWN, Began, Message

GAME_TASKS = (1, 2, 3)
CUT_OFF = "the watch was cut off"
# The game ignores a hard drop that comes just after a piece has locked by itself. One that it took
# is replayed this much later, so that rounding cannot make it too early.
_DROP_MARGIN_MS = 3
_GAME_OVER_MS = 1500  # for a film to show the end
_ROOM_BYTES = (SCRIPT_LIMIT_KIB - 16) * 1024

WordsFor = Callable[[Message, int], str]  # a message and its sender, as the trace writes them


class Recording:
    def __init__(self, file: BinaryIO, board: str, words_for: WordsFor) -> None:
        self._file = file
        self._words_for = words_for
        self._signals = load_firmware("firmware.game.signals")
        self._screen = ""
        self._is_playing = False  # a game is being written
        self._had_demo = False  # since that game was paused
        self._now_ms = self._written_ms = 0
        self._batch: list[tuple[Message, int]] = []  # what reached the game's queue together
        self._batch_ms = 0
        self._has_locked = False  # in the wake of that batch
        self.games = 0
        self.gaps: list[str] = []
        self._write(f"{RECORDING_HEADER}\n{RECORDING_FORMAT}\n# Played on {board}")

    def take_dispatch(self, began: Began) -> None:
        self._now_ms = began.time_us // 1000
        if began.message.task not in GAME_TASKS:
            self._write_batch()
        elif began.follows in GAME_TASKS:  # the game's own doing, or part of the batch
            self._has_locked |= began.message.signal == self._signals.TT_GAME_BLOCK_LOCK
        elif self._screen == "standby":
            self._had_demo = True
        else:
            self._write_batch()
            messages = [(began.message, began.sender), *began.waiting]
            self._batch = [each for each in messages if each[0].task in GAME_TASKS]
            self._batch_ms, self._has_locked = self._now_ms, False

    def take_news(self, topic: str, facts: Any) -> None:
        self._write_batch()
        if topic == "screen":
            self._screen = facts
            if facts == "game" and self._is_playing:
                self._step("replay paused")
        elif self._screen == "standby" and topic != "left":
            return
        elif topic == "new":
            self._begin_new(*facts)
        elif topic == "saved":
            self._bring_back(*facts)
        elif self._is_playing:
            if self._screen != "standby" and not self._had_demo:
                self._expect(*facts)
            if topic != "paused":
                self._end(_GAME_OVER_MS if topic == "over" else 0)

    def take_crash(self) -> None:
        self._write_batch(takes_every_drop=True)
        self._step("# The board crashed here.")
        self._end(_GAME_OVER_MS)

    def note_gap(self, reason: str) -> None:
        """The game that is being written ends here, since its rest would be another game."""
        self._batch = []
        self._end()
        if reason not in self.gaps:
            self.gaps.append(reason)
        self._write(f"gap {reason}")

    def close(self, has_everything: bool) -> None:
        self._write_batch()
        if not has_everything:
            self.note_gap(CUT_OFF)
        self._end()
        if not (self.games or self.gaps):
            self._write("gap no game for one player was played")
        self._file.truncate()

    def _begin_new(self, rules: str, seed: int, settings: dict[str, Any]) -> None:
        if self._begin(rules, {"settings": settings}):
            self._write(f"seed {seed}\nreplay {rules}")

    def _bring_back(self, game: dict[str, Any], settings: dict[str, Any]) -> None:
        """GAME_RESTORE follows. If that game was paused under our eyes, the replay has it too."""
        if not self._is_playing:
            self._begin(game["rules"], {"settings": settings, "game": game})
        elif self._had_demo:  # which has made the block task forget the presses that it kept
            self._step("signal block TT_GAME_BLOCK_RESET 0 from screen")
        self._had_demo = False

    def _begin(self, rules: str, saves: dict[str, Any]) -> bool:
        self._end()
        if load_firmware("firmware.game.rules").rules_named(rules).rival:
            self._write(f"# A match of {rules} was played here. Matches are not recorded.")
        elif self._file.tell() < _ROOM_BYTES:
            saves["settings"]["seen_controls"] = 1
            payload = json.dumps(saves, separators=(",", ":")).encode()
            seal = load_firmware("firmware.drivers.save_store").seal
            self._write(f"\nsaves {seal(payload, 0).hex()}")
            self._is_playing, self._had_demo, self._written_ms = True, False, self._now_ms
            self.games += 1
        return self._is_playing

    def _end(self, wait_ms: int = 0) -> None:
        if self._is_playing:
            self._is_playing = False
            self._write(f"wait {max(wait_ms, 1)}\nstate")

    def _expect(self, score: int, lines: int, cells: list[str]) -> None:
        letters = load_firmware("firmware.game.pieces").LETTERS
        rows = ["".join(letters[kind] for kind in bytes.fromhex(row)) for row in cells]
        self._step(f"expect {score} {lines} {without_empty_rows(rows)}".rstrip())

    def _write_batch(self, takes_every_drop: bool = False) -> None:
        batch, self._batch = self._batch, []
        signals = [message.signal for message, _ in batch]
        if not self._is_playing:
            return
        if self._signals.GAME_QUIT in signals or self._signals.TT_GAME_BOARD_SETUP in signals:
            self._end()
            return
        time_ms = self._batch_ms
        if self._signals.TT_GAME_BLOCK_HARD_DROP in signals:
            time_ms += _DROP_MARGIN_MS
            if not (self._has_locked or takes_every_drop):
                del batch[signals.index(self._signals.TT_GAME_BLOCK_HARD_DROP)]
                self._write("# A hard drop came at the wrong moment, and did nothing.")
        if batch:
            # Only the trace of a replay shows the sender, so a guess does no harm.
            parts = [self._words_for(each, 0 if by == UNKNOWN else by) for each, by in batch]
            self._step(f"signal {', '.join(parts)}", time_ms)
        if self._file.tell() > _ROOM_BYTES:
            self.note_gap(f"a script holds {SCRIPT_LIMIT_KIB} KiB")

    def _step(self, line: str, time_ms: int | None = None) -> None:
        if self._is_playing:
            wait_ms = max((self._now_ms if time_ms is None else time_ms) - self._written_ms, 0)
            self._written_ms += wait_ms
            self._write(f"wait {wait_ms}\n{line}" if wait_ms else line)

    def _write(self, lines: str) -> None:
        """Until `close`, the file ends as it should if this command were killed now."""
        ending = f"wait 1\nstate\ngap {CUT_OFF}\n".encode()
        self._file.write(lines.encode() + b"\n" + ending)
        self._file.seek(-len(ending), 1)
        self._file.flush()

"""The link task: finds the other board, and keeps a match the same on both. See docs/link.md."""

from micropython import const

from firmware.game.dealer import nth_seed
from firmware.game.manager import Manager
from firmware.game.signals import GAME_ATTACK, LINK_BEAT, LINK_HEARD, RIVAL_NEWS, TASK_LINK
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
from firmware.match.link_field import FieldExchange
from firmware.match.link_frames import FIELD, HELLO, STATUS, Frames, number_at, put_number
from firmware.match.link_round import OUT, PLAYING, SURVIVED, Round

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.match.ports import SerialPort

VERSION = const(1)

# What is known of the other end.
NOBODY = const(0)
ECHO = const(1)  # this board hears itself
OTHER_VERSION = const(2)
LINKED = const(3)
SILENT = const(4)  # it was linked, and now one of the two hears nothing
LEFT = const(5)
RESTARTED = const(6)  # in the middle of a round, which is void
RETURNED = const(7)  # after a result, it searches anew

_PRIORITY = const(0)  # below the person's presses
_BEAT_MS = const(25)
_SILENT_BEATS = const(28)

# The flags of a STATUS frame, above its two bits of stage.
_WAS_OUT = const(4)
_DEAF = const(8)
_LEAVING = const(16)
_HIGHER_ID = const(32)
_MIXES_SEEDS = const(64)


class LinkTask:
    """Add `frames` to the loop's sources. `host_task` gets RIVAL_NEWS when there is any."""

    def __init__(
        self, kernel: Kernel, timers: Timers, port: "SerialPort", manager: Manager, host_task: int
    ) -> None:
        self._post = kernel.post
        self._timers = timers
        self._manager = manager
        self._host_task = host_task
        self.frames = Frames(kernel, port, TASK_LINK)
        self.fields = FieldExchange(self.frames, manager)
        kernel.add_task(TASK_LINK, _PRIORITY, self.handle)

    def open(self, own_id: int, seed: int) -> None:
        """The id must differ from the other board's, and from the last one of this board."""
        self._id = own_id % 0x3FFF + 1
        self._own_seed = self._seed = seed & 0x1FFFFF
        self._rival_id = self._quiet_beats = self._told = 0
        self._leaving = self._rival_has_hello = self._rival_mixes_seeds = False
        self.contact = NOBODY
        self.round = Round(0, False)
        self.rival_wants_rematch = False
        self._timers.set(TASK_LINK, LINK_BEAT, 0, _BEAT_MS)

    def close(self) -> None:
        self._timers.remove_all(TASK_LINK)

    def seed(self) -> int:
        """For this round's pieces. Both boards have the same."""
        if self._rival_mixes_seeds:
            return nth_seed(self._seed, self.round.number)
        return self._seed + self.round.number  # as the rival does

    def is_held(self) -> bool:
        return self.contact != LINKED or self.round.pauses & 1 == 1

    def rematch(self) -> None:
        if self.round.outcome():
            self.round = Round(self.round.number + 1 & 0x7F, self.round.stage == OUT)
            self.rival_wants_rematch = False

    def leave(self) -> None:
        """Give up the round, if one is on. Keep the link open a little, for the rival to hear."""
        self.round.go_out()
        self._leaving = True

    def handle(self, signal: int, value: int) -> None:
        if signal == LINK_BEAT:
            self._beat()
        elif signal == GAME_ATTACK:
            self.round.attack(value)
        elif signal == LINK_HEARD and value == HELLO:
            self._hear_hello(self.frames.heard)
        elif signal == LINK_HEARD and value == STATUS:
            self._hear_status(self.frames.heard)
        elif signal == LINK_HEARD and value == FIELD and self._rival_has_hello:
            self.fields.take(self.frames.heard)
        self._tell_host()

    def _tell_host(self) -> None:
        now = self.round
        news = self.contact | now.stage << 3 | now.rival_stage << 5 | now.pauses << 7
        news |= self.rival_wants_rematch << 14 | now.number << 15
        if news != self._told:
            self._told = news
            self._post(self._host_task, RIVAL_NEWS)

    def _beat(self) -> None:
        self._quiet_beats = min(self._quiet_beats + 1, _SILENT_BEATS)
        if self._quiet_beats == _SILENT_BEATS:
            if self.contact == LINKED:
                self.contact = SILENT
            elif self.contact == ECHO or self.contact == OTHER_VERSION:
                self.contact = NOBODY
            elif self.contact == RETURNED:
                self.contact = LEFT
        if self.contact == RESTARTED:
            return
        if not (self._rival_has_hello or self._leaving):
            self._send_hello()
        if self._rival_id:
            self._send_status()
        if self._rival_has_hello and self.round.stage == PLAYING:
            self.fields.send()

    def _send_hello(self) -> None:
        frame = self.frames.outgoing[HELLO]
        frame[1] = VERSION
        put_number(frame, 2, 2, self._id)
        put_number(frame, 4, 3, self._own_seed)
        self.frames.send(HELLO)

    def _hear_hello(self, frame: bytearray) -> None:
        sender = number_at(frame, 2, 2)
        if sender == self._rival_id or self._leaving or self.contact == RESTARTED:
            return
        if frame[1] != VERSION or sender == self._id:
            if not self._rival_has_hello or self.contact == LEFT:
                self.contact = ECHO if frame[1] == VERSION else OTHER_VERSION
                self._quiet_beats = 0
        elif self._rival_has_hello and self.round.stage and not self.round.outcome():
            self.contact = RESTARTED
        elif not self.round.outcome():
            self._meet(sender, number_at(frame, 4, 3))
        else:  # the result stays on show until this board searches too
            self.contact = RETURNED
            self._quiet_beats = 0

    def _meet(self, rival_id: int, seed: int) -> None:
        self._rival_id = rival_id
        self._rival_has_hello = False
        self._seed = seed if rival_id > self._id else self._own_seed
        self.round = Round(0, False)
        self.contact = NOBODY

    def _send_status(self) -> None:
        frame, now = self.frames.outgoing[STATUS], self.round
        put_number(frame, 1, 2, self._id ^ self._rival_id)
        frame[3] = now.number
        frame[4] = now.stage | _WAS_OUT * now.was_out | _LEAVING * self._leaving
        frame[4] |= _DEAF * (self._quiet_beats == _SILENT_BEATS)
        frame[4] |= _HIGHER_ID * (self._id > self._rival_id) | _MIXES_SEEDS
        frame[5] = now.pauses
        frame[6] = now.sent << 3 | now.received
        frame[7] = now.sending
        self.frames.send(STATUS)

    def _hear_status(self, frame: bytearray) -> None:
        flags, now = frame[4], self.round
        is_rivals = bool(flags & _HIGHER_ID) == (self._rival_id > self._id)
        if not (
            is_rivals and self._rival_id and number_at(frame, 1, 2) == self._id ^ self._rival_id
        ):
            return
        self._quiet_beats = 0
        self._rival_has_hello = True
        self._rival_mixes_seeds = bool(flags & _MIXES_SEEDS)
        self.contact = LEFT if flags & _LEAVING else SILENT if flags & _DEAF else LINKED
        if frame[3] == now.number + 1 & 0x7F:
            self.rival_wants_rematch = True
            now.hear_stage(OUT if flags & _WAS_OUT else SURVIVED)
        elif frame[3] == now.number and (now.stage or self.contact == LINKED and not self._leaving):
            if now.stage == PLAYING:  # and not READY, when the game is yet to be set up
                now.hear_pauses(frame[5])
                rows = now.hear_attacks(frame[6] >> 3, frame[6] & 7, frame[7])
                if rows:
                    self._post(self._manager.board_task, GAME_ATTACK, rows)
            now.hear_stage(flags & 3)

"""Versus: the rival is another board. This keeps the screens in step with the link's news."""

from micropython import const

from firmware.game.rules import RULE_SETS, Rules
from firmware.game.signals import RIVAL_NEWS, TASK_LINK
from firmware.match.link_round import PLAYING
from firmware.match.link_task import LEFT, LINKED, RESTARTED, RETURNED, LinkTask
from firmware.match.outline import Outline
from firmware.ui.matches.match import Match
from firmware.ui.signals import MATCH_HANG_UP, PAUSED_GAME, TASK_MATCH

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.match.ports import SerialPort
    from firmware.ui.matches.ports import Host

_LINGER_MS = const(1000)  # for the rival to hear that this board has left

# By the link's `contact`.
_NEWS = (
    (b"NO RIVAL YET", b"CHOOSE VERSUS ON THE OTHER BOARD"),
    (b"I HEAR MYSELF", b"TX GOES TO THE OTHER BOARD'S RX"),
    (b"OTHER VERSION", b"FLASH THE SAME RELEASE ON BOTH"),
    (b"RIVAL FOUND", b"WAITING FOR THE RIVAL"),
    (b"NO CONTACT", b"CHECK THE WIRES AND ITS POWER"),
    (b"RIVAL LEFT", b"IT IS NO LONGER IN VERSUS"),
    (b"RIVAL RESTARTED", b"THIS ROUND DOES NOT COUNT"),
    (b"RIVAL IS READY", b""),
)


class Versus(Match):
    pause_screen = "versus_pause"
    paused_here = False  # and not by the rival, or by the wire

    def __init__(self, ui: "Host", rules: Rules) -> None:
        super().__init__(ui, rules)
        self._port: SerialPort | None = None
        self._idle_screen = ui.navigator.idle_screen

    def open(self) -> None:
        super().open()
        ui = self.ui
        ui.navigator.idle_screen = ""  # Standby's demo would take the game's place
        self._is_open = True
        self._port = ui.devices.open_link()
        if self._port:
            self.link = LinkTask(ui.kernel, ui.timers, self._port, ui.game.manager, TASK_MATCH)
            ui.sources.append(self.link.frames)
            self._search()

    def close(self) -> None:
        super().close()
        self._is_open = False
        self.ui.navigator.idle_screen = self._idle_screen
        if self._port:
            self.link.leave()
            self.ui.timers.set(TASK_MATCH, MATCH_HANG_UP, _LINGER_MS)
        else:
            self.let_go()

    def finish_closing(self) -> None:
        if self._port:
            self.link.close()
            self.ui.sources.remove(self.link.frames)
            self._port.deinit()
            self._port = None
        self.let_go(TASK_LINK)

    def handle(self, signal: int, value: int) -> None:
        if signal == RIVAL_NEWS and self._port:
            self._follow_link()
        elif signal == MATCH_HANG_UP:
            self.finish_closing()

    def get_ready(self) -> bool:
        if not self._port:
            return False
        link = self.link
        if self.in_play or link.round.stage > PLAYING:
            self.in_play = False
            if link.round.outcome() and link.contact != LEFT and link.contact != RETURNED:
                link.rematch()
            else:
                self._search()
        self.outcome = None
        return link.round.stage == PLAYING

    def seed(self) -> int:
        return self.link.seed()

    def set_up(self) -> None:
        super().set_up()
        self.ui.game.manager.rival_task = TASK_LINK
        self.ui.kernel.post(TASK_MATCH, RIVAL_NEWS)  # there may have been some meanwhile

    def paused(self) -> None:
        self.paused_here = not self.link.is_held()
        if self.paused_here:
            self.link.round.set_paused(True)

    def resume(self) -> None:
        """Play goes on as soon as the wire allows."""
        self.link.round.set_paused(False)
        self._follow_link()

    def ended(self) -> None:
        super().ended()
        self.link.round.go_out()

    def rival(self) -> Outline:
        return self.link.fields.rival

    def news(self) -> "tuple[bytes, bytes]":
        if not self._port:
            return b"NO LINK PINS", b"NAME THEM IN THE CONFIG: LINK"
        if self.link.contact == LINKED and (self.in_play or self.outcome):
            return (b"RIVAL IS READY" if self.link.rival_wants_rematch else b""), b""
        return _NEWS[self.link.contact]

    def _search(self) -> None:
        self.link.open(self.ui.devices.link_id(), self.ui.seeds.new_seed())

    def _follow_link(self) -> None:
        link, navigator = self.link, self.ui.navigator
        outcome = link.round.outcome()
        if outcome:
            self.decide(outcome)
        if not self._is_open:
            return
        if navigator.name != "game":
            navigator.current.dirty = True
        if navigator.name == "link" and link.round.stage:
            self._begin_round()
        elif not self.in_play:
            return
        elif outcome or link.contact == LEFT or link.contact == RESTARTED:
            self.finish()
        elif link.is_held() and navigator.name == "game":
            self.ui.game.pause()
        elif not link.is_held() and navigator.name != "game":
            navigator.show("game", PAUSED_GAME)

    def _begin_round(self) -> None:
        if self.link.round.stage == PLAYING:
            self.ui.navigator.show("game", RULE_SETS.index(self.rules))
        else:  # the rival has given up already
            self.ui.navigator.show("game_over")

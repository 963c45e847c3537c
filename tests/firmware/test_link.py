"""The link's protocol, between two link tasks and over bad wires."""

import random
from itertools import pairwise

import pytest

from host_sim.simulator import Simulator, load_firmware
from tests.support.wires import Port, Wire

STEP_MS = 5


class End:
    """A board with nothing but a link task, and a list of the attacks that reach its game."""

    def __init__(self, port, own_id):
        simulator = Simulator()
        simulator.power_on()
        self.clock, load = simulator.clock, simulator.loader.load
        self.names = load("firmware.match.link_task")
        self.kernel = load("firmware.kernel.kernel").Kernel()
        timers = load("firmware.kernel.timers").Timers(self.kernel)
        self.loop = load("firmware.system.loop").Loop(self.kernel, timers)
        self.manager = load("firmware.game.manager").Manager()
        self.attacked_with = []
        self.kernel.add_task(
            self.manager.board_task, 2, lambda _, rows: self.attacked_with.append(rows)
        )
        self.kernel.add_task(0, 1, lambda signal, value: None)
        self.link = self.names.LinkTask(self.kernel, timers, port, self.manager, 0)
        self.link.open(own_id, seed=own_id * 1000)
        self.loop.sources.append(self.link.frames)

    def attack(self, rows):
        self.kernel.post(self.names.TASK_LINK, self.names.GAME_ATTACK, rows)

    @property
    def contact(self):
        names = ["NOBODY", "ECHO", "OTHER_VERSION", "LINKED", "SILENT", "LEFT", "RESTARTED"]
        return next(name for name in names if getattr(self.names, name) == self.link.contact)

    @property
    def is_playing(self):
        return self.link.round.stage == self.names.PLAYING

    @property
    def outcome(self):
        return self.link.round.outcome()


class Pair:
    def __init__(self, seed=1, faults=0.0):
        self.chance = random.Random(seed)
        self.wires = [Wire(self.chance, faults), Wire(self.chance, faults)]
        self.ports = [Port(*self.wires), Port(*self.wires[::-1])]
        self.ends = [End(port, 100 + index) for index, port in enumerate(self.ports)]

    def wait(self, duration_ms):
        for _ in range(duration_ms // STEP_MS):
            for wire in self.wires:
                wire.now_ms += STEP_MS
            for end in self.ends:
                end.clock.now_us += STEP_MS * 1000
                while not end.loop.step():
                    pass
        return self

    def wait_for(self, condition, limit_ms=10_000):
        for _ in range(limit_ms // STEP_MS):
            if all(map(condition, self.ends)):
                return self
            self.wait(STEP_MS)
        raise AssertionError("it never happened")

    def playing(self):
        return self.wait_for(lambda end: end.is_playing)

    def plug(self, *plugged):
        for wire, each in zip(self.wires, plugged, strict=True):
            wire.plugged = each
        return self

    def each(self, name):
        return [getattr(end, name) for end in self.ends]


@pytest.mark.parametrize("seed", range(8))
def test_over_bad_wires_each_attack_arrives_once_and_the_results_agree(seed):
    pair = Pair(seed, faults=0.1)
    chance = pair.chance
    for _ in range(3):
        one, two = pair.playing().ends
        assert one.link.seed() == two.link.seed()
        sent = ([], [])
        for _ in range(12):
            side, rows = chance.randrange(2), chance.randint(1, 21)
            pair.ends[side].attack(rows)
            sent[side].append(rows)
            pair.plug(chance.random() < 0.9, chance.random() < 0.9).wait(
                chance.choice((0, 30, 300))
            )
        pair.plug(True, True).wait_for(lambda end: not end.link.round.sending)
        assert (two.attacked_with, one.attacked_with) == sent

        for end in chance.sample(pair.ends, chance.randint(1, 2)):
            end.link.round.go_out()
            pair.wait(chance.choice((0, 0, 20, 100)))
        results = {}
        for _ in range(2000):  # whoever knows the result asks for a rematch at once
            for end in pair.wait(STEP_MS).ends:
                if end not in results and end.outcome:
                    results[end] = end.outcome
                    end.attacked_with.clear()
                    end.link.rematch()
            if len(results) == 2:
                break
        assert sorted(results.values()) in (["lost", "won"], ["draw", "draw"])


def test_both_out_at_once_is_a_draw():
    pair = Pair().playing()
    for end in pair.ends:
        end.link.round.go_out()
    assert pair.wait(100).each("outcome") == ["draw", "draw"]


def test_noise_alone_is_no_rival_and_changes_nothing_in_a_match():
    pair = Pair().plug(False, False)
    noise = random.Random(2)
    pair.ports[0]._received += noise.randbytes(30_000)
    assert pair.wait(100).each("contact") == ["NOBODY", "NOBODY"]
    pair.plug(True, True).playing().ports[0]._received += noise.randbytes(30_000)
    assert pair.wait(100).each("is_playing") == [True, True]
    assert pair.each("attacked_with") == [[], []] and not pair.ends[0].link.is_held()


@pytest.mark.parametrize("plugged", [(False, False), (True, False)], ids=["both", "one"])
def test_a_pulled_wire_holds_both_within_a_second_until_it_is_back(plugged):
    pair = Pair().playing().plug(*plugged)
    assert pair.wait(800).each("contact") == ["SILENT", "SILENT"]
    assert pair.plug(True, True).wait(100).each("contact") == ["LINKED", "LINKED"]


def test_either_pauses_and_resumes_both_and_two_pauses_at_once_are_one():
    pair = Pair(faults=0.1).playing()
    one, two = (end.link for end in pair.ends)
    for pausing, resuming in (([one], two), ([two], two), ([one, two], one)):
        for link in pausing:
            link.round.set_paused(True)
        pair.wait_for(lambda end: end.link.round.pauses & 1)
        resuming.round.set_paused(False)
        pair.wait_for(lambda end: not end.link.is_held())


def test_a_board_that_hears_itself_has_no_rival():
    pair = Pair()
    pair.ports[0].inward = pair.wires[0]
    pair.ports[1].inward = pair.wires[1] = Wire(pair.chance)
    assert pair.wait(2000).ends[0].contact == "ECHO" and not pair.ends[0].is_playing


def test_another_version_is_named_by_both():
    pair = Pair()
    pair.ends[1].names.VERSION = 2
    assert pair.wait(2000).each("contact") == ["OTHER_VERSION"] * 2
    assert pair.each("is_playing") == [False, False]


def test_a_rival_that_restarts_voids_the_round_and_can_be_met_again():
    pair = Pair().playing()
    pair.ends[1] = End(pair.ports[1], 777)
    assert pair.wait(300).each("contact") == ["RESTARTED", "NOBODY"]
    assert pair.each("outcome") == [None, None]
    pair.ends[0].link.open(555, 1)
    pair.playing()


def test_leaving_in_play_loses_and_leaving_before_it_does_not():
    pair = Pair().playing()
    pair.ends[0].link.leave()
    assert pair.wait(100).each("outcome") == ["lost", "won"] and pair.ends[1].contact == "LEFT"
    pair = Pair().playing()
    pair.ends[0].link.round.go_out()
    one, two = pair.wait(100).ends
    one.link.rematch()
    one.link.leave()
    two.link.rematch()
    assert pair.wait(300).each("is_playing") == [False, False] and two.contact == "LEFT"


def test_the_rivals_field_arrives_whole_over_a_bad_wire():
    pair = Pair(faults=0.1).playing()
    board = pair.ends[0].manager.board
    for row in range(4, 24):
        board.put(row * 32 + row % 10, 1)
    seen = pair.wait(8000).ends[1].link.fields.rival
    assert seen.rows == [1 << row % 10 for row in range(4, 24)]


def test_a_frame_is_what_the_docs_say():
    """The checksum is worked out here bit by bit."""
    pair = Pair()
    sent = bytearray()
    pair.ports[0].write = sent.extend
    pair.wait(STEP_MS)
    crc = 0x1FFFFF
    for bit in "".join(f"{byte:08b}" for byte in sent[:7]):
        crc = (crc << 1 ^ (0x102899 if crc >> 20 != int(bit) else 0)) & 0x1FFFFF
    numbers = [(101, 2), (100_000, 3), (crc, 3)]
    assert list(sent) == [0x80, 1] + [
        n >> 7 * at & 127 for n, size in numbers for at in range(size)
    ]


def test_a_rematch_opens_independently_of_the_round_before():
    one, two = (end.link for end in Pair().playing().ends)
    assert one.seed() == 101_000  # the first round has the seed as it was given
    dealer, firsts = load_firmware("firmware.game.dealer").Dealer, []
    for one.round.number in range(61):
        two.round.number = one.round.number
        assert one.seed() == two.seed()
        firsts.append(dealer(one.seed(), True).deal())
    assert len(set(pairwise(firsts))) >= 27  # chance gives about 35


def test_a_rival_that_does_not_mix_seeds_gets_the_same_pieces():
    pair = Pair()
    pair.ends[1].names._MIXES_SEEDS = 0  # as in release 1.1, which neither sends nor reads it
    for end in pair.playing().ends:
        end.link.round.number = 5
        assert end.link.seed() == 101_005


def test_the_boards_agree_on_a_pause_when_its_count_wraps():
    pair = Pair().playing()
    for count in range(1, 135):
        paused = count % 2
        pair.ends[count // 3 % 2].link.round.set_paused(paused)
        assert [each.round.pauses for each in pair.wait(60).each("link")] == [count % 128] * 2

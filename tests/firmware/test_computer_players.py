"""The computer players find a move on any stack. test_garbage.py has whole duels."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from host_sim.simulator import Simulator

SIMULATOR = Simulator()
SIMULATOR.power_on()
# Each column as a number whose bits are its cells, from the floor up to the top hidden row.
COLUMNS = st.integers(0, 24).flatmap(lambda height: st.integers(2**height // 2, 2**height - 1))
STACKS = st.lists(COLUMNS, min_size=10, max_size=10)


def firmware(module):
    return SIMULATOR.loader.load(f"firmware.{module}")


def manager_with(stack):
    manager = firmware("game.manager").Manager()
    manager.block.setup(firmware("game.rules").rules_named("duel"), 1)
    for column, bits in enumerate(stack):
        for height in range(24):
            if bits >> height & 1:
                manager.board.put((23 - height) * 32 + column, 8)
    return manager


@settings(max_examples=60)
@given(STACKS, st.booleans())
@example([2**24 - 1] + [0] * 9, False)
@example([0] * 9 + [2**24 - 1], False)
def test_the_judge_gives_every_place_a_cost(stack, wants_fours):
    manager, judging = manager_with(stack), firmware("match.judge")
    judge = judging.Judge(manager.board)
    judge.survey(wants_fours)
    for shapes in manager.block.shapes:
        for profile in judging.profiles_of(shapes):
            for left in range(11 - len(profile[2])):
                assert abs(judge.cost(profile, left)) < 10_000


@settings(max_examples=40)
@given(STACKS, st.integers(1, 7))
def test_the_demo_player_makes_up_its_mind_and_leaves_the_stack_alone(stack, kind):
    manager = manager_with(stack)
    manager.block.spawn(kind)
    before, player = bytes(manager.board.cells), firmware("match.demo_player").DemoPlayer(manager)
    assert not all(player.think() for _ in range(60))
    assert bytes(manager.board.cells) == before

"""Matches between the computer's strengths, in virtual time and with no screen."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from host_sim.simulator import Simulator, load_firmware

_HOST_TASK = 0
_TASKS = ((4, 5, 6, 7), (12, 13, 14, 15))


class Result(NamedTuple):
    winner: int  # 0 or 1
    seconds: int
    fours: tuple[int, ...]
    holds: tuple[bool, ...]


def play_match(strengths: tuple[int, int], seed: int) -> Result:
    simulator = Simulator()
    simulator.power_on()

    def make(module: str, name: str, *arguments: object) -> Any:
        return getattr(simulator.loader.load(f"firmware.{module}"), name)(*arguments)

    kernel = make("kernel.kernel", "Kernel")
    timers = make("kernel.timers", "Timers", kernel)
    loop = make("system.loop", "Loop", kernel, timers)
    ends: list[int] = []
    kernel.add_task(_HOST_TASK, 1, lambda signal, value: ends.append(signal))
    managers = [make("game.manager", "Manager", *tasks) for tasks in _TASKS]
    for manager, other, strength in zip(managers, managers[::-1], strengths, strict=True):
        manager.rival_task = other.board_task
        game = make("game.game", "Game", kernel, timers, manager)
        player = make("match.computer_player", "ComputerPlayer", kernel, timers, game, _HOST_TASK)
        game.start(make("game.rules", "rules_named", "duel"), seed)
        game.spawn()
        player.play(strength, make("game.dealer", "nth_seed", seed, strength))
        loop.jobs.append(player.think)
    while not ends:
        simulator.clock.now_us += 1000 * loop.step()
    return Result(
        int(not managers[0].state.clock_running),
        simulator.clock.now_us // 1_000_000,
        tuple(manager.state.fours for manager in managers),
        tuple(bool(manager.block.held) for manager in managers),
    )


def ladder(matches: int = 40) -> Iterator[str]:
    nth_seed = load_firmware("firmware.game.dealer").nth_seed
    for lower in range(1, 5):
        results = [play_match((lower, lower + 1), nth_seed(1, n)) for n in range(matches)]
        wins = sum(result.winner for result in results)
        seconds = sorted(result.seconds for result in results)[matches // 2]
        fours = sum(result.fours[1] for result in results) / matches
        yield (
            f"Strength {lower + 1} beats {lower} in {wins} of {matches} matches, "
            f"of {seconds} s at the median and with {fours:.1f} fours each"
        )

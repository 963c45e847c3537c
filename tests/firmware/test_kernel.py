from types import SimpleNamespace

import pytest

from host_sim.simulator import Simulator


@pytest.fixture(params=[0, 2**30 - 700], ids=["early", "across the tick wrap"])
def rig(request):
    simulator = Simulator()
    simulator.first_tick_ms = request.param
    simulator.power_on()
    kernel = simulator.loader.load("firmware.kernel.kernel").Kernel()
    timers = simulator.loader.load("firmware.kernel.timers").Timers(kernel)
    got, times = [], []

    def handler_of(task):
        def handle(signal, value):
            got.append((task, signal, value))
            times.append(simulator.clock.now_us // 1000)

        return handle

    for task, priority in enumerate((0, 1, 1, 2)):
        kernel.add_task(task, priority, handler_of(task))

    def run(duration_ms, step_ms=1, dispatch=True):
        for _ in range(duration_ms // step_ms):
            simulator.clock.now_us += step_ms * 1000
            timers.post_due()
            if dispatch:
                kernel.run()

    return SimpleNamespace(kernel=kernel, timers=timers, got=got, times=times, run=run)


def test_highest_priority_first_then_in_order_of_posting(rig):
    for task, signal in ((0, 1), (2, 2), (1, 3), (3, 4), (2, 5)):
        rig.kernel.post(task, signal)
    rig.kernel.run()
    assert [signal for _, signal, _ in rig.got] == [4, 2, 3, 5, 1]


def test_a_handler_runs_to_completion(rig):
    def slow(signal, value):
        rig.kernel.post(3, 9)
        rig.got.append("finished")

    rig.kernel.add_task(5, 0, slow)
    rig.kernel.post(5, 1)
    rig.kernel.run()
    assert rig.got == ["finished", (3, 9, 0)]


@pytest.mark.parametrize("value", [-(2**17), -1, 0, 2**17])
def test_a_value_arrives_unchanged(rig, value):
    rig.kernel.post(1, 255, value)
    rig.kernel.run()
    assert rig.got == [(1, 255, value)]


def test_a_flood_drops_and_counts_input_but_loses_no_signal(rig):
    for number in range(100):
        rig.kernel.post_input(1, 1, number)
    for number in range(100):
        rig.kernel.post(1, 2, number)
    rig.kernel.run()
    assert [value for _, signal, value in rig.got if signal == 1] == list(range(16))
    assert [value for _, signal, value in rig.got if signal == 2] == list(range(100))
    assert (rig.kernel.dropped_input, rig.kernel.fullest) == (84, 116)


def test_a_signal_to_no_task_is_named(rig):
    rig.kernel.post(7, 42)
    with pytest.raises(ValueError, match="signal 42"):
        rig.kernel.run()


def test_a_one_shot_fires_once(rig):
    rig.timers.set(1, 1, 900)
    rig.run(3000)
    assert rig.times == [900]


def test_a_periodic_timer_does_not_drift_when_served_late(rig):
    rig.timers.set(1, 1, 500, 500)
    rig.run(500_010, step_ms=7)
    assert len(rig.times) == 1000
    assert all(0 <= time - 500 * beat < 7 for beat, time in enumerate(rig.times, 1))


def test_a_stall_brings_no_burst_and_keeps_the_beat(rig):
    rig.timers.set(1, 1, 100, 100)
    rig.run(1050, step_ms=1050)
    rig.run(150)
    assert rig.times == [1050, 1100, 1200]


def test_setting_a_timer_again_changes_its_period(rig):
    rig.timers.set(1, 1, 500, 500)
    rig.run(600)
    rig.timers.set(1, 1, 100, 100)
    rig.run(400)
    assert rig.times == [500, 700, 800, 900, 1000]


def test_removing_a_timer_takes_back_only_its_own_messages(rig):
    for task, signal in ((1, 1), (1, 2), (2, 1)):
        rig.timers.set(task, signal, 10, 1000)
    rig.run(20, dispatch=False)
    rig.timers.remove(1, 1)
    rig.run(1000)
    assert rig.got == [(1, 2, 0), (2, 1, 0)] * 2


def test_too_many_timers_are_named(rig):
    with pytest.raises(RuntimeError, match="more than 12 timers"):
        for signal in range(1, 14):
            rig.timers.set(1, signal, 10)


@pytest.mark.parametrize(
    "task, signal, named",
    [
        (0, 300, "signal 300"),
        (0, 0, "signal 0"),
        (0, -1, "signal -1"),
        (16, 1, "task 16"),
        (-1, 1, "task -1"),
    ],
)
def test_a_task_or_signal_out_of_range_is_refused_and_reaches_nobody(rig, task, signal, named):
    for send in (rig.kernel.post, rig.kernel.post_input, rig.timers.set):
        with pytest.raises(ValueError, match=named):
            send(task, signal, 1)
    rig.run(10)
    assert rig.got == []


def test_a_signal_out_of_range_removes_no_other_timer(rig):
    rig.timers.set(1, 44, 5)
    with pytest.raises(ValueError, match="signal 300"):
        rig.timers.remove(0, 300)
    rig.run(10)
    assert rig.got == [(1, 44, 0)]

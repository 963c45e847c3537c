"""`--trace`: names, senders, filters and diagrams."""

import re
from itertools import pairwise

import pytest

from host_sim.scripting.tracing import watch
from tests.conftest import ROOT
from tests.support.programs import firmware_source, write_program
from tools.unix_port import call

PROGRAM = """
    import time
    from firmware.kernel.kernel import Kernel
    from firmware.kernel.timers import Timers
    import words

    PRIORITY = 1
    TASK_COUNT = 2
    TASK_LAMP, TASK_BELL = 1, 2
    TICK = 1
    STRIKE = 1
    _HUSH = 3
    LIVES = 3
    COLOURS = [1, 2]

    def lamp(event, value):
        if event == TICK and LIVES:
            kernel.post(TASK_BELL, STRIKE, -5)
            kernel.post(TASK_BELL, words.RING)

    def bell(what, value):
        if what in (_HUSH,):
            kernel.post(TASK_LAMP, 99)

    kernel = Kernel()
    timers = Timers(kernel)
    kernel.add_task(TASK_LAMP, PRIORITY, lamp)
    kernel.add_task(TASK_BELL, PRIORITY, bell)
    timers.set(TASK_LAMP, TICK, 10, 10)
    kernel.post(TASK_LAMP, TICK)
    kernel.discard(TASK_LAMP)
    while True:
        time.sleep_ms(1)
        timers.post_due()
        kernel.run()
        if time.ticks_ms() == 12:
            kernel.post_input(2, 1 + 2, 7)
"""
WORDS = "VOLUME = 2\nRING = 2"
TRACE = [
    "10 lamp TICK 0 from timer",
    "10 bell STRIKE -5 from lamp",
    "10 bell RING 0 from lamp",
    "13 bell _HUSH 7 from outside",
    "13 lamp 99 0 from bell",
]


@pytest.fixture
def run(tetris, tmp_path):
    def run_traced(*options, wait_ms=15):
        (tmp_path / "script.txt").write_text(f"wait {wait_ms}")
        main = write_program(tmp_path, PROGRAM, words=WORDS)
        status, _, errors = tetris("run", tmp_path / "script.txt", "--main", main, *options)
        return status, [" ".join(line.split()) for line in errors.splitlines()]

    return run_traced


def test_a_programs_own_names_and_senders_are_told_from_other_constants(run):
    assert run("--trace") == (0, TRACE)


def test_the_probes_trace_has_the_names_and_no_sender(make_handheld, tmp_path):
    handheld = make_handheld(main=write_program(tmp_path, PROGRAM, words=WORDS)).wait(11)
    assert handheld.trace[:2] == [["10", "lamp", "TICK"], ["10", "bell", "STRIKE", "-5"]]


@pytest.mark.parametrize(
    "options, kept",
    [
        (("--only", "tick, R*"), (0, 2)),
        (("--only", "timer", "--only", "outside"), (0, 3)),
        (("--only", "bell"), (1, 2, 3, 4)),
        (("--only", "bell:*", "--skip", "ring"), (1, 3)),
        (("--trace", "--skip", "lamp"), (3,)),
    ],
)
def test_filters(run, options, kept):
    assert run(*options) == (0, [TRACE[index] for index in kept])


def test_a_filter_that_matches_nothing_or_is_malformed_is_named(run):
    assert run("--only", "lump") == (0, ["no task or signal in this run matches 'lump'"])
    status, (message,) = run("--skip", "lamp:")
    assert status == 2 and "'lamp:' is no filter" in message


def test_a_diagram_draws_a_repeated_arrow_once(run, tmp_path):
    assert run("--mermaid", tmp_path / "a.md", "--only", "TICK,_HUSH", wait_ms=45) == (0, [])
    assert [line.strip() for line in (tmp_path / "a.md").read_text().splitlines()] == [
        "```mermaid",
        "sequenceDiagram",
        "participant P1 as timer",
        "participant P2 as outside",
        "participant P3 as lamp",
        "participant P4 as bell",
        "P1->>P3: TICK",
        "P2->>P4: _HUSH 7",
        "loop 3 times",
        "P1->>P3: TICK",
        "end",
        "```",
    ]


def test_a_long_diagram_is_cut_short_with_a_word(run, tmp_path):
    _, (message,) = run("--mermaid", tmp_path / "a.mmd", wait_ms=2000)
    assert "ends after 500 arrows" in message
    assert (tmp_path / "a.mmd").read_text().count("->>") == 500


def test_a_diagram_never_overwrites_the_program(run, tmp_path):
    assert run("--mermaid", tmp_path / "main.py")[0] == 2
    assert "TASK_LAMP" in (tmp_path / "main.py").read_text()


def test_a_board_traces_itself_and_stops_again(micropython, tmp_path):
    source = """
        import signals
        from firmware.kernel.kernel import Kernel
        from firmware.kernel.timers import Timers
        from firmware.kernel.trace import follow, tracer

        def handle(signal, value):
            if signal == signals.TICK:
                kernel.post(signals.TASK_LAMP, signals.FLASH, value=4)

        kernel = Kernel()
        timers = Timers(kernel)
        kernel.add_task(signals.TASK_LAMP, 0, handle)
        Kernel.trace = staticmethod(tracer((signals,), lambda line: print("plain", line)))
        trace = follow((signals,))
        for _ in range(2):
            timers.set(signals.TASK_LAMP, signals.TICK, 0)
            timers.post_due()
            kernel.run()
            trace.stop()
    """
    main = write_program(tmp_path, source, signals="TASK_LAMP = 1\nTICK = 1\nFLASH = 2\nALL = []")
    name = "tests.support.portable.own_program.run_program"
    said, _ = call(micropython, firmware_source(), name, str(main), [])
    plain = ["plain 0 lamp TICK", "plain 0 lamp FLASH 4"]
    assert [" ".join(line.split()) for line in said.splitlines()] == [
        "0 lamp TICK 0 from timer",
        plain[0],
        "0 lamp FLASH 4 from lamp",
        plain[1],
        *plain,
    ]


def arrows_in_the_docs():
    """(sender, task, signal), with None wherever a loop or a branch begins or ends."""
    diagram = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("sequenceDiagram\n")[1]
    names = dict(re.findall(r"participant (\w+) as (\w+)", diagram))
    for line in diagram.split("```")[0].splitlines():
        arrow = re.match(r" *(\w+)->>(\w+): (\w+)", line)
        yield arrow and (names[arrow[1]], names[arrow[2]], arrow[3])


def test_the_diagram_in_the_docs_is_what_a_game_does(handheld):
    seen = []
    watch(handheld.simulator, seen.append)
    handheld.do("reboot").start(pieces="I", stack="xxx....xxx")
    seen.clear()  # of what a script does in place of the player
    handheld.wait(11_000).do("reboot").to_menu()
    handheld.settings["seen_controls"] = 1
    handheld.tap("rotate").wait(1500).tap("left")
    handheld.wait_for(lambda: handheld.screen == "game_over", 200_000, 2000)

    def short(dispatch):
        return dispatch.sender, dispatch.task, dispatch.signal.removeprefix("TT_GAME_")

    drawn = list(arrows_in_the_docs())
    trace = [short(each) for each in seen if short(each) in drawn]
    assert set(trace) == set(filter(None, drawn))
    assert {short(each) for each in seen if each.signal.startswith("TT_GAME_")} <= set(drawn)
    for first, second in pairwise(drawn):
        if first and second and second[0] not in ("timer", "outside"):
            assert (first, second) in pairwise(trace)

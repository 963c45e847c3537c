import itertools

import pytest

from host_sim.simulator import load_firmware
from tests.support.games import scored

TUNES = load_firmware("firmware.ui.art.tunes")
MUSIC = load_firmware("firmware.ui.art.music").TUNE_KOROBEINIKI


def notes_of(tune):
    return [(tune[at] | tune[at + 1] << 8, tune[at + 2] * 10) for at in range(0, len(tune), 3)]


def pitches_of(tune):
    return [hertz for hertz, _ in itertools.groupby(hertz for hertz, _ in notes_of(tune)) if hertz]


def listen(handheld, duration_ms):
    return [handheld.wait(1).circuit.buzzer_hertz() for _ in range(duration_ms)]


def pitches(samples):
    return [hertz for hertz, _ in itertools.groupby(samples) if hertz]


def test_the_startup_tune_has_its_pitches_and_lengths(handheld):
    heard = [
        (hertz, len(list(run))) for hertz, run in itertools.groupby(listen(handheld.wait(2), 600))
    ]
    assert [hertz for hertz, _ in heard] == [2000, 0, 3000, 0, 4000, 0, 1200, 0, 4500, 0]
    assert [ms for _, ms in heard[1:-1]] == pytest.approx([30, 30, 30, 30, 30, 40, 60, 60], abs=1)


def test_a_button_clicks(handheld):
    assert pitches(listen(handheld.to_menu().set("right", True), 100)) == [2000]


def test_a_game_opens_with_its_tune_and_then_loops_the_music(handheld):
    expected = pitches_of(TUNES.TUNE_GAME_START) + pitches_of(MUSIC) + pitches_of(MUSIC)[:5]
    handheld.start("modern").app.ui.game.halt()  # or pieces would be heard landing
    assert pitches(listen(handheld, 38_000))[: len(expected)] == expected


def test_music_off_silences_the_start_theme_too_but_not_the_effects(handheld):
    assert not pitches(listen(handheld.start("modern", music=0), 6000))
    assert pitches(listen(handheld.set("left", True), 50)) == [2000]


T_SLOT = "xxxx...... xxx...xxxx xxxx.xxxxx"


@pytest.mark.parametrize(
    "piece, stack, lines, moves, tunes",
    [
        ("O", "", 0, "", "HARD_DROP"),
        ("I", "xxx....xxx", 0, "", "EXPLOSION"),
        ("I", "xxxxx.xxxx " * 3, 0, "rotate", "EXPLOSION"),
        ("I", "xxxxx.xxxx " * 4, 0, "rotate", "FEAT"),
        ("T", T_SLOT, 0, "rotate" + " soft" * 10 + " rotate", "FEAT"),
        ("I", "xxx....xxx", 9, "", "EXPLOSION LEVEL"),
        ("I", "xxxxx.xxxx " * 4, 9, "rotate", "FEAT LEVEL"),
    ],
    ids=["drop", "one line", "three", "four", "T-spin", "level", "four and level"],
)
def test_each_way_to_land_has_its_sound(handheld, piece, stack, lines, moves, tunes):
    handheld.start("modern", piece, stack, music=0).app.manager.state.lines = lines
    heard = pitches(listen(handheld.tap(moves).set("hard", True), 900))
    expected = b"".join(getattr(TUNES, "TUNE_" + name) for name in tunes.split())
    assert [hertz for hertz in heard if hertz != 2000] == pitches_of(expected)


def test_a_piece_that_locks_by_itself_only_ticks(handheld):
    heard = listen(handheld.start("kit", "O", "xxxxxxxxx. " * 16, music=0), 1600)
    assert pitches(heard) == pitches_of(TUNES.TUNE_LOCK) != pitches_of(TUNES.TUNE_HARD_DROP)


def test_an_effect_cuts_in_and_the_music_goes_on_in_time(make_handheld):
    plain, cleared = (make_handheld().start("modern", "I", "xxx....xxx").wait(9000) for _ in "ab")
    with_effect, without = listen(cleared.set("hard", True), 2000), listen(plain, 2000)
    assert pitches(with_effect[5:80]) == pitches_of(TUNES.TUNE_EXPLOSION)
    assert pitches(with_effect[150:]) == pitches(without[150:])
    assert sum(a != b for a, b in zip(with_effect[150:], without[150:], strict=True)) < 40


def test_game_over_warns_and_a_new_best_is_celebrated_through_clicks(handheld):
    scored(handheld).wait_for(lambda: handheld.tap("left").status == "GAME_OVER", 200_000)
    assert pitches(listen(handheld, 1000))[-2:] == pitches_of(TUNES.TUNE_WARNING)[-2:]
    handheld.wait_for(lambda: handheld.screen == "game_over")
    heard = listen(handheld, 300) + listen(handheld.set("right", True), 6000)
    assert pitches(heard) == pitches_of(TUNES.TUNE_CHRISTMAS)


def test_a_held_button_stops_neither_game_nor_music(handheld):
    heard = pitches(listen(handheld.start("kit", "O").set("left", True), 2100))
    assert len(heard) > 8 and handheld.row == 4


def test_pausing_leaves_the_pin_low(handheld):
    handheld.start().wait(50).tap("pause")
    assert not pitches(listen(handheld, 1000)) and handheld.circuit.buzzer_pin_is_low()


def test_silent_means_silent(handheld):
    handheld.to_setting("silent").tap("rotate left rotate").do("reboot")
    tones = []
    handheld.app.ui.devices.buzzer.tone = tones.append
    scored(handheld.wait(1000).tap("left right")).wait(9000).tap("pause rotate").wait(1500)
    handheld.top_out().wait(4000).tap("right")
    assert handheld.screen == "game_over" and not any(tones)


@pytest.mark.parametrize("board, version", [("pico", (1, 22)), ("pyboard", (1, 22))])
def test_ctrl_c_reaches_the_repl_with_the_buzzer_off(make_handheld, board, version):
    handheld = make_handheld(board=board, version=version).start().wait(50)
    assert handheld.buzzer_hz
    with pytest.raises(KeyboardInterrupt):
        handheld.interrupt()
    assert handheld.circuit.buzzer_pin_is_low()
    assert not any(line.handler for line in handheld.circuit.lines.values())

"""The format, and what damage to it may and may not do. Power cuts are in test_micropython.py."""

import json
import random

import pytest

from host_sim.simulator import load_firmware
from host_sim.stand_ins.flash import Flash
from tests.support.games import RULE_NAMES, scored
from tests.support.save_files import FORMAT_1, LOG, NEWER, OLDER, A, B, flash_with, power_on, sealed
from tools.building.build import LARGEST_SAVE


def damaged_copies(data):
    chance = random.Random(1)
    yield from (data[:length] for length in range(len(data)))
    for bit in range(8 * len(data)):
        yield data[: bit // 8] + bytes([data[bit // 8] ^ 1 << bit % 8]) + data[bit // 8 + 1 :]
    yield from (chance.randbytes(chance.randrange(6000)) for _ in range(200))
    yield from (data + b"\0", bytes(len(data)), b"\xff" * len(data))


@pytest.mark.parametrize("other, expected", [(OLDER, [10]), (None, [])])
def test_every_cut_and_every_flipped_bit_falls_back(other, expected):
    flash = flash_with(a=other) if other else Flash()
    store = load_firmware("firmware.drivers.save_store", flash)
    saves = load_firmware("firmware.ui.saves_loader")
    for data in damaged_copies(FORMAT_1.read_bytes()):
        flash.put(B, data)
        assert saves.load_saves(store.SaveStore()).charts["kit"] == expected


@pytest.mark.parametrize(
    "files, expected",
    [
        ({"a": OLDER, "b": NEWER}, [20, 10]),
        ({"a": NEWER, "b": OLDER}, [20, 10]),
        ({"b": OLDER}, [10]),
        ({"a": NEWER[:-1], "b": OLDER}, [10]),
        ({"a": b"", "b": b"junk" * 50_000}, []),
    ],
)
def test_the_board_boots_with_the_best_good_copy(make_handheld, files, expected):
    handheld = make_handheld(flash=flash_with(**files)).to_menu()
    assert (handheld.charts["kit"], handheld.console) == (expected, "")


def test_a_save_of_format_1_opens_whole(make_handheld):
    handheld = make_handheld(flash=flash_with(a=FORMAT_1.read_bytes()))
    assert (handheld.charts["kit"], handheld.charts["sprint"]) == ([900, 80, 10], [61_230])
    assert (handheld.settings["speed"], handheld.settings["rules"]) == (3, "modern")
    handheld.to_menu().tap("rotate")
    assert (handheld.score, handheld.hold, handheld.pile) == (138, "T", ["x........."])
    assert (handheld.piece["kind"], handheld.next) == ("S", "ZJL")


@pytest.mark.parametrize(
    "document",
    [
        b"not json",
        [],
        {"settings": 4, "charts": [], "game": "x"},
        {"settings": {"speed": 99, "turns": "up", "rules": []}, "charts": {"kit": ["1", -5, None]}},
    ],
)
def test_sealed_nonsense_gives_defaults(make_handheld, document):
    handheld = make_handheld(flash=flash_with(a=sealed(document, 1))).to_menu()
    assert (handheld.settings["speed"], handheld.rules, handheld.charts["kit"]) == (1, "kit", [])


def test_writes_alternate_and_spare_the_best_copy(make_handheld):
    handheld = make_handheld(flash=flash_with(a=OLDER, b=NEWER))
    scored(handheld).top_out()
    after_first = handheld.flash.get(A)
    assert handheld.flash.get(B) == NEWER and after_first != OLDER
    scored(handheld, "brick").top_out()
    assert handheld.flash.get(A) == after_first and handheld.flash.get(B) != NEWER


def test_the_sequence_number_wraps():
    flash = flash_with(a=sealed(b"older", 2**32 - 3), b=sealed(b"old", 2**32 - 2))
    for payload in b"1", b"2", b"3", b"4":
        assert power_on(flash, "pico").save(payload) and power_on(flash, "pico").load() == payload
    assert {flash.get(A), flash.get(B)} == {sealed(b"3", 1), sealed(b"4", 2)}


def test_another_program_keeps_its_record_apart_from_the_game_s():
    flash = Flash()
    assert power_on(flash).save(b"the game's")
    log = flash.get(LOG)
    store = load_firmware("firmware.drivers.save_store", flash).SaveStore(files=("x_a", "x_b"))
    assert store.load() == b"" and store.save(b"mine") and store.load() == b"mine"
    assert (flash.get(LOG), flash.exists(A), flash.exists("x_a")) == (log, False, True)


def test_unknown_rule_sets_and_settings_are_written_back(make_handheld):
    document = {"charts": {"mine": [5]}, "settings": {"volume": 3}, "more": [1]}
    handheld = scored(make_handheld(flash=flash_with(a=sealed(document, 1)))).top_out()
    written = json.loads(handheld.flash.get(B)[10:-4])
    assert (written["charts"]["mine"], written["settings"]["volume"], written["more"]) == (
        [5],
        3,
        [1],
    )


def test_a_newer_format_is_left_alone(make_handheld):
    future = sealed(b"anything", 9, version=2)
    handheld = scored(make_handheld(flash=flash_with(a=OLDER, b=future))).top_out()
    assert (handheld.flash.get(A), handheld.flash.get(B)) == (OLDER, future)
    assert "newer release" in handheld.console and handheld.app.ui.not_saved


def test_nothing_is_written_while_a_piece_falls_or_when_nothing_changed(handheld):
    handheld.to_setting("back").tap("rotate right right rotate rotate")
    scored(handheld).wait(5000)
    assert handheld.flash.writes == 0
    assert handheld.top_out().flash.writes == 1
    assert handheld.start().top_out().flash.writes == 1


def test_a_visit_to_setting_writes_once(handheld):
    handheld.to_setting("speed").tap("rotate rotate right right rotate right rotate rotate")
    handheld.tap("left left left left rotate")
    assert (handheld.screen, handheld.flash.writes) == ("menu", 1)


@pytest.mark.parametrize("fault", ["full", "read_only"])
def test_when_the_flash_refuses_play_goes_on_and_the_score_is_saved_later(handheld, fault):
    setattr(handheld.flash, fault, True)
    scored(handheld).top_out().wait(2100)
    assert handheld.app.ui.not_saved and "not saved" in handheld.console
    setattr(handheld.flash, fault, False)
    assert handheld.start().top_out().do("reboot").charts["kit"] == [10]


@pytest.mark.parametrize("rules, stack", [("custom", "xxxxxxxxxxxxxxx. " * 29), ("duel", "")])
def test_the_fullest_save_fits_the_room_that_a_build_keeps(handheld, rules, stack):
    handheld.start(rules, "I", stack, width=16, height=30)
    if rules == "duel":
        for manager in (handheld.app.manager, handheld.app.ui.match.game.manager):
            manager.garbage.lay(18)
    for name in RULE_NAMES * 3:
        handheld.app.ui.saves.record(name, 999_999_999)
    handheld.app.manager.state.score = 999_999_999
    assert 1000 < len(handheld.tap("pause").flash.get(A)) <= LARGEST_SAVE

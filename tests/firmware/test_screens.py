"""Every screen against its recording. To record anew: make test ARGS=--record-screens"""

import random

import pytest
from PIL import Image

from host_sim.front_ends.picture import panel_mask
from host_sim.litter import paths_in
from tests.conftest import ROOT
from tests.support.games import scored
from tests.support.wires import Port, Wire
from tools.bench.rig import HALF_FULL

RECORDINGS = ROOT / "tests" / "screens"
SCREEN_FOLDER = ROOT / "firmware" / "ui" / "screens"
WELL = "..T......./.TTTSSZZOO/.LLLJJJSOO/.LIIIIJSSZ/.JJJOOTTTZ"


def with_score(handheld, score):
    handheld.start("kit", "TS", HALF_FULL).app.manager.state.score = score
    return handheld


def rain(handheld):
    handheld.simulator.loader.modules["firmware.ui.context"].HAS_DEMO = False
    return handheld.to_standby().wait(2000)


def with_charts(handheld):
    handheld.app.ui.saves.charts.update(kit=[123450, 990, 40], sprint=[83_450, 125_000])
    handheld.app.ui.saves.initials.store("kit", ["WMW", "J.B", "---"])
    return handheld.to_menu().tap("right right rotate")


def mode_with_results(handheld):
    return with_charts(handheld).tap("rotate").to_mode()


def with_paused_game(handheld):
    return scored(handheld).tap("pause").do("reboot").to_menu()


def long_game_over(handheld):
    state = handheld.start("modern").app.manager.state
    state.score, state.lines, state.banked_ms = 1_234_560, 214, 754_000
    state.pieces, state.fours, state.t_spins = 560, 31, 12
    state.update_level()
    return handheld.top_out().wait(2000)


def not_saved(handheld):
    handheld.flash.full = True
    return scored(handheld).tap("pause")


def crashed(handheld):
    handheld.start().app.ui.current.field = None
    return handheld.tap("left")


def power_sign(handheld):
    store = handheld.app.ui.saves._store._store
    store.would_erase = lambda size: True
    store.save = lambda payload: handheld.simulator.board_modules["time"].sleep_ms(5000)
    return scored(handheld).tap("pause").wait(200)


def duel_under_way(handheld):
    handheld.start("duel", "LTSZO", HALF_FULL, strength=4).tap("hold").wait(9500)
    handheld.app.manager.garbage.add(3)
    handheld.app.ui.match.game.manager.garbage.add(2)
    return handheld.tap("left")


def searching(handheld):
    nowhere = Wire(random.Random(1))
    handheld.app.hardware.open_link = lambda: Port(Wire(nowhere.chance), nowhere)
    handheld.app.hardware.link_id = lambda: 1
    return handheld.start("versus")


def left_alone(handheld):
    """A round begins, and then nothing more is heard."""
    link = searching(handheld).app.ui.match.link
    link.contact = handheld.probe.find("LINKED")
    link.round.hear_stage(link.round.stage)
    return handheld.wait(1000)


def with_tallies(handheld, name):
    tallies = {"duel": [[12, 0], [7, 2], [3, 9], [1, 140], [0, 0]], "versus": [[21, 8]]}
    handheld.app.ui.saves.section("tallies", True).update(tallies)
    handheld.settings["rules"] = name
    return handheld.to_menu().tap("right right rotate")


def combo_and_all_clear(handheld):
    handheld.start("modern", "II", "xxx....xxx " * 2)
    return handheld.tap("hard").wait(200).tap("hard").wait(200)


def modern_help(handheld):
    handheld.settings["rules"] = "modern"
    return handheld.to_setting("help").tap("rotate")


SCENES = {
    "logo": lambda h: h,
    "menu": lambda h: h.to_menu(),
    "menu-continue": with_paused_game,
    "menu-warning": lambda h: with_paused_game(h).tap("right"),
    "mode": lambda h: mode_with_results(h).tap("right right"),
    "mode-warning": lambda h: with_paused_game(h).to_mode().tap("left left left"),
    "mode-more": lambda h: h.to_mode().choose("more"),
    "dial": lambda h: h.to_mode().choose("modern").tap("right " * 8),
    "dial-warning": lambda h: with_paused_game(h).to_mode().choose("modern"),
    "game-first": lambda h: h.to_menu().tap("rotate"),
    "game-ready": lambda h: h.to_menu().tap("rotate left"),
    "game": lambda h: with_score(h, 1230).wait(1000),
    "game-huge-score": lambda h: with_score(h, 987_654_321).tap("left"),
    "game-modern": lambda h: h.start("modern", "LTSZO", HALF_FULL).tap("hold"),
    "game-plain": lambda h: h.start("modern", "LTSZO", HALF_FULL, tiles=1),
    "game-armed": lambda h: h.start("modern", "LTSZO", WELL).set("rotate", True).wait(420),
    "game-armed-pause": lambda h: h.start("kit", "L", WELL).set("rotate", True).wait(620),
    "game-sprint": lambda h: h.start("sprint").wait(7000),
    "game-smallest": lambda h: h.start("custom", "T", "OO.../OOJ../IIII.", width=5, height=8),
    "game-largest": lambda h: h.start("custom", "T", "IIII.OOSSZZLLJJ.", width=16, height=30),
    "game-clearing": lambda h: h.start("kit", "I", WELL).tap("rotate" + " left" * 5 + " hard"),
    "game-awards": combo_and_all_clear,
    "game-countdown": lambda h: scored(h).tap("pause rotate"),
    "game-ended": lambda h: h.start().top_out(),
    "pause": lambda h: h.start().tap("pause"),
    "pause-not-saved": not_saved,
    "controls": lambda h: h.start("modern").tap("pause right rotate"),
    "buttons": lambda h: h.to_screen("buttons").tap("right"),
    "buttons-card": lambda h: h.to_screen("buttons").tap("right rotate rotate left rotate"),
    "game_over": lambda h: scored(h).top_out().wait(2000),
    "game_over-unranked": lambda h: h.start().top_out().wait(2000),
    "game_over-long": long_game_over,
    "name": lambda h: long_game_over(h).tap("left rotate left left rotate right"),
    "name-unranked": lambda h: h.start().top_out().wait(2100).choose("name"),
    "setting-unused": lambda h: h.to_setting("field"),
    "setting": lambda h: h.to_setting("speed"),
    "setting-end": lambda h: h.to_setting("help"),
    "field_size": lambda h: h.to_setting("field").tap("rotate"),
    "help": lambda h: h.to_setting("help").tap("rotate right"),
    "help-bonuses": lambda h: modern_help(h).tap("right right"),
    "charts": with_charts,
    "charts-sprint": lambda h: with_charts(h).tap("right" + " rotate" * 5),
    "clear_chart": lambda h: with_charts(h).tap("left rotate"),
    "demo": lambda h: h.to_standby().wait(9000),
    "standby": rain,
    "game-dig": lambda h: h.start("dig"),
    "match": duel_under_way,
    "match-awards": lambda h: h.start("duel", "I", "xxx....xxx").tap("hard").wait(300),
    "duel_pause": lambda h: h.start("duel").tap("pause"),
    "match_over": lambda h: h.start("duel").top_out().wait(2000),
    "match_over-no-result": lambda h: left_alone(h).wait(700).tap("left rotate"),
    "link": lambda h: searching(h).wait(300),
    "versus_pause": left_alone,
    "charts-duel": lambda h: with_tallies(h, "duel"),
    "charts-versus": lambda h: with_tallies(h, "versus"),
    "crash": crashed,
    "power-sign": power_sign,
}  # fmt: skip


def turned(handheld, turns):
    handheld.settings["turns"] = turns
    handheld.app.ui.save()
    return handheld.do("reboot")


def picture(handheld):
    return panel_mask(handheld.wait(40).simulator, turned=True).convert("1")


@pytest.mark.parametrize("view", ["wide", "tall"])
@pytest.mark.parametrize("scene", SCENES)
def test_screen_matches_its_recording(handheld, scene, view, request, tmp_path):
    shown = picture(SCENES[scene](turned(handheld, int(view == "tall"))))
    recording = RECORDINGS / view / f"{scene}.png"
    if request.config.getoption("--record-screens"):
        recording.parent.mkdir(parents=True, exist_ok=True)
        shown.save(recording)
    shown.save(tmp_path / "shown.png")
    with Image.open(recording) as recorded:
        assert shown.tobytes() == recorded.tobytes(), f"compare {tmp_path / 'shown.png'}"


def test_every_screen_has_a_scene():
    assert {path.stem for path in paths_in(SCREEN_FOLDER, "[!_]*.py")} <= set(SCENES)


@pytest.mark.parametrize("turns", [0, 1])
def test_a_flipped_view_is_the_same_picture_upside_down(make_handheld, turns):
    usual, flipped = (
        SCENES["game"](turned(make_handheld(), each)).wait(40).panel.pixels()
        for each in (turns, turns + 2)
    )
    assert flipped == usual[::-1] != usual


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("score", [99_999, 9_999_999, 999_999_999])
def test_a_large_score_stays_in_its_box_and_is_stored_exactly(make_handheld, turns, score):
    pictures = []
    for each in (1, score):
        handheld = with_score(turned(make_handheld(), turns), each).tap("left")
        pictures.append(picture(handheld))
    outside = [(0, 24, 64, 128), (44, 0, 64, 24)] if turns else [(45, 0, 128, 64)]
    assert all(pictures[0].crop(box) == pictures[1].crop(box) for box in outside)
    assert pictures[0] != pictures[1]
    assert handheld.tap("pause left rotate").do("reboot").charts["kit"] == [score]


def test_in_portrait_cells_are_five_pixels_and_each_kind_has_its_own_tile(handheld):
    field = turned(handheld, 1).start("kit", "T", "IOTSZJL...").app.ui.current.field
    shown, bottom = picture(handheld), field.y + field.height
    tiles = {
        shown.crop((x, bottom - 5, x + 5, bottom)).tobytes()
        for x in range(field.x, field.x + 40, 5)
    }
    assert (field.cell, len(tiles)) == (5, 8)

"""Playing on the page, in a real browser."""

import pytest

from tests.support.browser_tab import PHONE, cells_in, until

pytestmark = pytest.mark.xdist_group("browser")


def test_two_thumbs_drop_a_piece_on_a_phone_and_the_first_touch_starts_the_sound(open_tab):
    spy = """window.volumes = [];
        AudioParam.prototype.setTargetAtTime = (volume) => volumes.push(volume)"""
    tab = open_tab(PHONE, {"settings": {"seen_controls": 1, "turns": 1}}, spy)
    page = tab.page
    tab.wait_ms(200)
    assert page.evaluate("volumes") == []
    tab.start_game(lambda: page.tap("[data-button=rotate]"))
    until(lambda: any(page.evaluate("volumes")))
    boxes = [page.locator(f"[data-button={side}]").bounding_box() for side in ("left", "right")]
    assert all(min(box["width"], box["height"]) >= 88 for box in boxes)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    glass = page.locator("#panel").bounding_box()
    assert (glass["width"] % 64, glass["height"]) == (0, 2 * glass["width"])
    assert glass["y"] + glass["height"] < boxes[0]["y"] < 700 - boxes[0]["height"]

    thumbs = [{"id": n, "x": box["x"] + 50, "y": box["y"] + 50} for n, box in enumerate(boxes)]
    screen = page.context.new_cdp_session(page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": thumbs})
    state = tab.wait_for(cells_in)  # by soft drop, since gravity takes 10 s
    assert page.locator(".switch.down").count() == 2
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert "".join(row[:3] + row[7:] for row in state["stack"]).strip(".") == ""
    until(lambda: page.locator(".switch.down").count() == 0)

    assert not page.locator("[data-button=hold]").is_visible()  # these rules have none

    page.set_viewport_size({"width": 568, "height": 270})
    until(lambda: page.locator("#panel").bounding_box()["height"] == 256)
    for name in ("left", "right", "rotate", "soft", "hard", "pause"):
        assert tab.is_in_sight(f"[data-button={name}]"), name
    assert tab.is_in_sight("#panel") and tab.is_in_sight("#mute")

    page.tap("#mute")
    page.evaluate("volumes.length = 0")
    assert set(until(lambda: page.evaluate("volumes.length > 2 && volumes"))) == {0}


def test_a_keyboard_is_taught_its_keys_and_leaving_the_card_pauses(open_tab):
    tab = open_tab(saves={"charts": {"kit": [5]}})
    tab.wait_for_screen("menu")
    tab.key("Enter")
    until(lambda: tab.shows("SPACE"))
    assert not tab.shows("KEEP DOWN") and not tab.shows("HOLD")
    assert "hard drop" in tab.text("#keys") and "hold" not in tab.text("#keys")
    tab.page.evaluate("dispatchEvent(new Event('blur'))")
    assert tab.wait_ms(100)["screen"] == "pause"

    tab.click("Inside")
    for clicked in ("#speed", "#hide-sound", "#task-table"):
        tab.page.click(clicked)
        if clicked == "#speed":
            tab.page.select_option(clicked, "1")
            tab.page.click(clicked)  # which closes its list
        assert tab.key("ArrowDown") and tab.key("Space")["screen"] == "controls", clicked
        assert tab.key("Space")["screen"] == "pause"
    assert tab.page.input_value("#speed") == "1" and tab.page.is_checked("#hide-sound")


def test_on_a_phone_versus_says_what_it_needs_and_the_card_shows_the_buttons(open_tab):
    tab = open_tab(PHONE, {"settings": {"rules": "versus"}})
    tab.wait_for_screen("menu")
    tab.page.tap("[data-button=rotate]")
    tab.wait_for_text("#notice", "two people at one keyboard")
    assert tab.wait_for_screen("menu")["settings"]["rules"] == "kit"
    assert all(map(tab.is_in_sight, ("#notice", "h1", "#mute", "[data-button=rotate]")))
    tab.page.keyboard.press("Escape")
    assert not tab.page.is_visible("#notice")
    tab.page.tap("[data-button=rotate]")
    until(lambda: tab.shows("KEEP DOWN"))


def test_on_a_wide_screen_versus_opens_a_second_kit_with_keys_of_its_own(open_tab):
    tab = open_tab(saves={"settings": {"seen_controls": 1, "rules": "versus"}})
    tab.wait_for_screen("menu")
    tab.key("Enter")  # only once, since from now on it is the second kit's OK, which would leave
    until(lambda: tab.state()["piece"] and tab.state(2)["piece"])
    assert tab.is_in_sight("#panel") and tab.is_in_sight("#panel-2")
    assert "E hold" in tab.text("#keys") and "L hold" in tab.text("#keys-2")
    tab.key("Space")
    assert (cells_in(tab.state()), cells_in(tab.state(2))) == (4, 0)
    until(lambda: tab.key("Enter") and tab.state(2)["status"] != "GAME_ON")
    assert cells_in(tab.wait_for(lambda state: state["outcome"] == "won")) <= 4
    until(lambda: tab.saves("tetris-2").get("tallies") == {"versus": [[0, 1]]})
    tab.wait_for_screen("game_over")
    tab.key("Escape")
    until(lambda: tab.page.locator(".kit").count() == 1 and len(tab.page.workers) <= 1)
    assert "Z turn back" in tab.text("#keys")

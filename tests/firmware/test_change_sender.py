"""The sender that takes over where there is machine code, here as plain Python."""

import random

import pytest


def with_change_sender(make_handheld, chip, turns):
    handheld = make_handheld(config={"chip": chip}).start("kit", "T", turns=turns).wait(50)
    handheld.app.oled.change_sender(handheld.probe.find("ChangeSender"))
    handheld.circuit.clock.frozen = True
    return handheld


def sent_by(handheld, action):
    """The page, column and count of each write."""
    link, writes = handheld.app.oled.link, []
    link.send = lambda *write: writes.append(write) or type(link).send(link, *write)
    action()
    del link.send
    return writes


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("chip", ["ssd1306", "sh1106", "sh1107"])
def test_the_panel_shows_what_the_usual_sender_makes_it_show(make_handheld, chip, turns):
    ours = with_change_sender(make_handheld, chip, turns)
    usual = make_handheld(config={"chip": chip}).start("kit", "T", turns=turns).wait(50)
    usual.circuit.clock.frozen = True
    chance, width, height = random.Random(turns), ours.app.painter.width, ours.app.painter.height
    for step in range(30):
        left, right = sorted(chance.choices(range(width), k=2))
        top, bottom = sorted(chance.choices(range(height), k=2))
        for oled in ours.app.oled, usual.app.oled:
            oled.canvas.rect(left, top, right - left + 1, bottom - top + 1, step % 3 > 0)
            oled.show_box(left, top, right, bottom) if step % 2 else oled.show()
        assert ours.panel.pixels() == usual.panel.pixels()


def test_only_the_columns_between_the_first_and_the_last_change_are_sent(make_handheld):
    handheld = with_change_sender(make_handheld, "ssd1306", 0)
    oled = handheld.app.oled
    assert sent_by(handheld, lambda: oled.show_box(0, 0, 127, 63)) == []
    oled.canvas.hline(60, 40, 3, 1)
    assert sent_by(handheld, lambda: oled.show_box(50, 20, 70, 50)) == [(5, 60, 3)]
    oled.canvas.hline(55, 33, 5, 1)
    assert sent_by(handheld, oled.show) == [(4, 55, 5)]

"""The benchmark's baseline: the same game, sending a whole frame as the stock driver does."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ADDRESS = 0x3C
_WINDOW = (0x21, 0, 127, 0x22, 0, 7)


def send_whole_frames(oled_class: "Any", machine: "Any") -> None:
    bus = machine.I2C(0, scl=machine.Pin(5), sda=machine.Pin(4))
    shown = bytearray(1024)
    command = bytearray(b"\x80\x00")
    mode = [-1]

    def work(oled: "Any") -> bool:
        if oled.buffer != shown:
            if mode[0] != oled.upright:  # an upright frame lies column by column
                mode[0] = oled.upright
                oled.write_cmd(0x20, int(oled.upright))
            for command[1] in _WINDOW:
                bus.writeto(_ADDRESS, command)
            bus.writevto(_ADDRESS, (b"\x40", oled.buffer))
            shown[:] = oled.buffer
        return False

    oled_class.work = work
    oled_class.show_box = lambda oled, left, top, right, bottom: None

"""A note is a pitch, as a name or in hertz, and a length in 10 ms."""

from firmware.gui.tune import tune

START = tune("C5:12 E5:12 G5:12 C6:24 G5:12 C6:36")
SHOT = tune("1800:2 1400:2 1000:2")
BURST = tune("300:3 180:3 240:3 120:5")
HURT = tune("E4:12 C4:20")
OVER = tune("G4:20 E4:20 C4:20 G3:50")

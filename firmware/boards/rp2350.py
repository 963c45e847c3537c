"""Pico 2, and other RP2350 boards. They are wired as a Pico is."""

WIRING = {
    "port": "rp2",
    "i2c": 0,
    "scl": 5,
    "sda": 4,
    "left": 10,
    "right": 11,
    "rotate": 12,
    "buzzer": 15,
    "uart": 0,
    "tx": 0,
    "rx": 1,
    "irq_pins": 30,  # up to MicroPython 1.28, an interrupt on a higher pin corrupts memory
}

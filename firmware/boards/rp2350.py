"""Pico 2, and other RP2350 boards. They are wired as a Pico is."""

WIRING = {
    "port": "rp2",
    "family": "rp2350",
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
}

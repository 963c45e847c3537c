"""Raspberry Pi Pico, Pico W, and other RP2040 boards."""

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
}

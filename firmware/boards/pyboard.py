"""The pyboard v1.1."""

WIRING = {
    "port": "stm32",
    "i2c": 1,
    "scl": "X9",
    "sda": "X10",
    "left": "X1",
    "right": "X2",
    "rotate": "X3",
    "buzzer": "Y11",
    "buzzer_timer": (3, 3),  # timer and channel
    "uart": 3,
    "tx": "Y9",
    "rx": "Y10",
}

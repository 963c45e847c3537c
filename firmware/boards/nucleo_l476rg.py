"""The NUCLEO-L476RG, by the names on its Arduino header."""

WIRING = {
    "port": "stm32",
    "i2c": 1,
    "scl": "D15",
    "sda": "D14",
    "left": "D2",
    "right": "D4",
    "rotate": "D5",
    "buzzer": "A3",
    "buzzer_timer": (3, 3),  # timer and channel
    "uart": 3,
    "tx": "PC4",
    "rx": "PC5",
}

"""The WeAct STM32F411 Black Pill."""

WIRING = {
    "port": "stm32",
    "i2c": 1,
    "scl": "B6",
    "sda": "B7",
    "left": "B12",
    "right": "B13",
    "rotate": "B14",
    "buzzer": "B0",
    "buzzer_timer": (3, 3),  # timer and channel
    "uart": 2,
    "tx": "A2",
    "rx": "A3",
}

"""A board with the original ESP32, such as a DevKitC."""

WIRING = {
    "port": "esp32",
    "i2c": 0,
    "scl": 22,
    "sda": 21,
    "left": 32,
    "right": 33,
    "rotate": 25,
    "buzzer": 26,
    "uart": 1,
    "tx": 14,
    "rx": 13,
}

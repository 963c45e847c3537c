"""A board with an ESP32-C3, on pins that even the smallest ones bring out."""

WIRING = {
    "port": "esp32",
    "i2c": 0,
    "scl": 7,
    "sda": 6,
    "left": 3,
    "right": 4,
    "rotate": 5,
    "buzzer": 10,
    "uart": 1,
    "tx": 0,
    "rx": 1,
}

"""A board with an ESP32-S3, such as a DevKitC-1."""

WIRING = {
    "port": "esp32",
    "i2c": 0,
    "scl": 9,
    "sda": 8,
    "left": 4,
    "right": 5,
    "rotate": 6,
    "buzzer": 7,
    "uart": 1,
    "tx": 17,
    "rx": 18,
}

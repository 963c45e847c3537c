"""A board with an ESP32-C3. A XIAO lacks the link's two pins: see docs/wiring.md."""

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

"""The names and defaults that the firmware and the PC tools share."""

CONFIG_FILE = "config.json"  # `tetris flash --config` writes it
BUTTON_NAMES = ("left", "right", "rotate", "soft", "hard", "hold", "ccw", "pause", "back")

# Part of the name that a board gives itself, and the module with its profile. "\n" is its end.
PROFILES = (
    ("RP2350", "rp2350"),
    ("RP2", "pico"),
    ("PYBv1.1", "pyboard"),
    ("WEACT_F411", "blackpill"),
    ("NUCLEO-F411RE", "nucleo_f411re"),
    ("NUCLEO-L476RG", "nucleo_l476rg"),
    ("ESP32\n", "esp32"),
    ("ESP32-D2WD", "esp32"),
    ("ESP32-PICO", "esp32"),
    ("ESP32-UNICORE", "esp32"),
    ("ESP32C3", "esp32_c3"),
    ("ESP32-C3", "esp32_c3"),
    ("ESP32S3", "esp32_s3"),
    ("ESP32-S3", "esp32_s3"),
)

DEFAULTS = {
    "active_high": False,
    "repeat_delay_ms": 170,
    "repeat_ms": 50,
    "chip": "auto",
    "bus": "i2c",
    "address": 0,
    "offset": 2,
    "speed": 400_000,
}

# With the buttons and the defaults, these are all the keys that a config can have.
WIRE_KEYS = (
    "i2c", "scl", "sda", "spi", "sck", "mosi", "miso", "dc", "cs", "reset",
    "buzzer", "buzzer_timer", "buzzer_rest", "buzzer_enable",
    "ack", "ssd1309_offset", "stick_x", "stick_y", "stick_flips", "uart", "tx", "rx",
)  # fmt: skip

# A wiring that has one of these, as a key or as a value, needs system/unusual_parts.py.
UNUSUAL = ("spi", "buzzer_enable", "ack", "stick_x", "sh1107", "ssd1309", "esp32", "rp2350")


def is_wiring(config: "dict[str, object]") -> bool:
    """Many programs keep a config.json. One strange entry shows that it is not ours."""
    for key, value in config.items():
        if key not in BUTTON_NAMES + WIRE_KEYS and type(value) is not type(DEFAULTS.get(key, ...)):
            return False
    return True

"""I2C for a panel that never acknowledges, as on some SSD1309 modules."""

from errno import ENODEV

from machine import Pin, SoftI2C


class OneWayI2c:
    """Every port's own transfers end at the first missing answer, so this sends byte by byte."""

    def __init__(self, scl: Pin, sda: Pin, freq: int) -> None:
        self._bus = SoftI2C(scl, sda, freq=freq)
        self._byte = bytearray(1)

    def writeto(self, address: int, data: "bytes | memoryview") -> int:
        bus, byte = self._bus, self._byte
        bus.start()
        byte[0] = address << 1
        bus.write(byte)
        for byte[0] in data:
            bus.write(byte)
        bus.stop()
        return len(data)

    def readfrom(self, address: int, count: int) -> bytes:
        raise OSError(ENODEV)

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        raise OSError(ENODEV)

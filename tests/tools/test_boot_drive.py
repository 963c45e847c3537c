"""A Pico that shows up as a drive, on a PC whose drives and USB devices are made up."""

from types import SimpleNamespace

import pytest


@pytest.fixture
def pc(monkeypatch, tmp_path):
    drives, ports = [], []
    monkeypatch.setattr("tools.board.board_link.comports", lambda: ports)
    monkeypatch.setattr("tools.board.boot_drive.disk_partitions", lambda all: drives)
    monkeypatch.setattr("tools.board.boot_drive.USB_DEVICES", tmp_path / "usb")

    def mount(name, kind, board_id=None):
        (tmp_path / name).mkdir()
        if board_id:
            info = f"UF2 Bootloader v1.0\r\nModel: Some board\r\nBoard-ID: {board_id}\r\n"
            (tmp_path / name / "INFO_UF2.TXT").write_bytes(info.encode())
        drives.append(SimpleNamespace(mountpoint=str(tmp_path / name), fstype=kind))

    def plug_in(vendor, product):
        folder = tmp_path / "usb" / f"1-{product}"
        folder.mkdir(parents=True)
        (folder / "idVendor").write_text(f"{vendor}\n")
        (folder / "idProduct").write_text(f"{product}\n")

    return SimpleNamespace(mount=mount, plug_in=plug_in, ports=ports)


@pytest.mark.parametrize(
    "folder, kind, name, image",
    [
        ("usb0", "vfat", "RPI-RP2", "RPI_PICO_W"),
        ("RP2350 1", "msdos", "RP2350", "RPI_PICO2_W"),
        ("RPI-RP2", "lifs", "RPI-RP2", "RPI_PICO_W"),
        ("E", "FAT", "RP2350", "RPI_PICO2_W"),
    ],
    ids=["Linux", "macOS", "macOS in user space", "Windows"],
)
def test_a_mounted_pico_is_named_with_the_steps(tetris, pc, tmp_path, folder, kind, name, image):
    pc.mount("stick", kind)
    pc.mount(folder, kind, name)
    pc.plug_in("2e8a", "0003")
    status, _, errors = tetris("flash")
    assert status == 1 and f"drive {name} (at {tmp_path / folder})" in errors
    assert image in errors and "tetris uf2" in errors


@pytest.mark.parametrize("product, name", [("0003", "RPI-RP2"), ("000f", "RP2350")])
def test_one_that_is_not_mounted_is_seen_on_usb(tetris, pc, product, name):
    pc.plug_in("2e8a", product)
    pc.ports.append(SimpleNamespace(device="a-modem", vid=0x1A86, pid=1, description=""))
    errors = tetris("flash")[2]
    assert f"drive {name} (not mounted" in errors and "a-modem" in errors


def test_it_is_named_too_when_the_port_that_was_asked_for_is_gone(tetris, pc, tmp_path):
    pc.plug_in("2e8a", "0003")
    for port in (tmp_path / "ttyACM0", "auto"):
        assert "drive RPI-RP2" in tetris("flash", "--port", port)[2]


def test_other_drives_and_devices_are_not_taken_for_a_pico(tetris, pc):
    pc.mount("FEATHERBOOT", "vfat", "SAMD51J19A-Feather-v0")
    pc.mount("backup", "nfs", "RPI-RP2")
    pc.plug_in("2e8a", "000c")
    pc.plug_in("1d6b", "0003")
    errors = tetris("flash")[2]
    assert "no board was found" in errors and "drive" not in errors

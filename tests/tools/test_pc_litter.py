"""The hidden files that a PC leaves in a checkout, in a build or among the saves do no harm."""

import io
import shutil
import subprocess
import sys

from host_sim.front_ends.live import Recorder
from host_sim.simulator import Simulator
from host_sim.stand_ins.flash import Flash
from scripts.mip_package import package_text
from tests.conftest import ROOT
from tests.support.flashing import SMALL_GAME, with_manifest
from tests.support.programs import write_program
from tools.building.images.out_folder import replace_files, write_files
from tools.web.python_sources import packed_sources

SIDECAR = b"\0\5\26\7\0\2\0\0\xff"
LITTER = dict.fromkeys(
    [
        "._main.py",
        ".DS_Store",
        ".fseventsd/fseventsd-uuid",
        "firmware/._app.mpy",
        "firmware/Thumbs.db",
        "System Volume Information/IndexerVolumeGuid",
    ],
    SIDECAR,
)


def test_a_checkout_from_a_macs_usb_stick_gives_the_same_results(tmp_path, monkeypatch, built):
    for name in ("firmware", "host_sim", "lib", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("boot.py", "main.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    for path in [*tmp_path.rglob("*.py"), *tmp_path.rglob("*.toml")]:
        path.with_name(f"._{path.name}").write_bytes(SIDECAR)

    command = [sys.executable, "-m", "tools", "build"]
    subprocess.run([*command, "--out", "out"], cwd=tmp_path, check=True)
    assert all((tmp_path / "out" / path).read_bytes() == data for path, data in built.items())
    assert b"._" not in subprocess.check_output([*command, "--help"], cwd=tmp_path)
    assert package_text(tmp_path) == package_text()
    for_the_page = packed_sources()
    monkeypatch.setattr("tools.web.python_sources.root_folder", lambda: tmp_path)
    assert packed_sources() == for_the_page


def test_a_build_goes_into_a_littered_folder_and_leaves_the_litter(tmp_path):
    write_files(LITTER, tmp_path)
    for _ in range(2):
        assert replace_files(with_manifest(SMALL_GAME), tmp_path) == {}
    assert all((tmp_path / path).read_bytes() == SIDECAR for path in LITTER)


def test_a_recording_has_the_programs_files_and_no_litter(tmp_path):
    write_files(LITTER | {"best.txt": b"7"}, tmp_path / "flash")
    simulator = Simulator(flash=Flash(str(tmp_path / "flash")), main=write_program(tmp_path, ""))
    Recorder(script := io.StringIO(), simulator, "")
    steps = [line for line in script.getvalue().splitlines() if line.startswith("file")]
    assert steps == ["file best.txt 37"]

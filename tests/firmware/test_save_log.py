"""The stores of the STM32 boards, on the simulator's model of their flash."""

import json
import random
import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim.hardware.boards import board_named
from host_sim.hardware.clock import REBOOT, Halt, PowerCut
from host_sim.simulator import Simulator, load_firmware
from host_sim.stand_ins.flash import Flash
from host_sim.stand_ins.stm32_flash import FlashFault
from tests.support.save_files import FORMAT_1, LOG, NEWER, OLDER, A, B, flash_with, power_on, sealed
from tools.building.save_room import KEPT_FILES, room_for_saves

F411_BYTES = board_named("blackpill").room


def paused_games(count, new_rows=10):
    """With full charts, and nothing in common between one stack and the next."""
    chance = random.Random(1)
    document = json.loads(FORMAT_1.read_bytes()[10:-4])
    document["charts"] = {f"rules{n}": chance.sample(range(10**6), 3) for n in range(10)}
    for _ in range(count):
        document["game"].update(
            stack="/".join("".join(chance.choices("IOTSZJL.", k=10)) for _ in range(new_rows)),
            result=chance.randrange(10**6),
            totals=chance.sample(range(10**5), 4),
            dealer=chance.sample(range(10**5), 3),
        )
        yield json.dumps(document).encode()


def copy_of(flash):
    copy = Flash()
    copy.in_memory.update(flash.in_memory)
    return copy


def logged(*payloads):
    flash = Flash()
    store = power_on(flash)
    assert all(store.save(payload) for payload in payloads)
    flash.erases = 0
    return flash, store


@pytest.mark.parametrize("board", ["blackpill", "nucleo-f411re", "pyboard"])
def test_twenty_paused_games_and_a_reserve_come_between_two_erases(board):
    flash, saved_since_tidying = Flash(), []
    store = power_on(flash, board)
    for payload in paused_games(70):
        is_low = store.needs_tidying()
        assert not (saved_since_tidying and store.would_erase(len(payload)))
        if is_low:
            assert store.tidy(payload) and not store.needs_tidying()
            saved_since_tidying.append(0)
        else:
            erases = flash.erases
            assert store.save(payload) and flash.erases == erases
            saved_since_tidying[-1] += 1
        store = power_on(flash, board)
        assert store.load() == payload
    assert len(saved_since_tidying) > 2 and min(saved_since_tidying[:-1]) >= 20


def test_a_record_stays_small_when_the_keys_change_places():
    """MicroPython's do, from one power-on to the next."""
    payload = next(paused_games(1))
    turned = json.loads(payload, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    make_record = load_firmware("firmware.drivers.log_record").make_record
    assert len(make_record(payload, json.dumps(turned).encode())) < len(payload) // 4


def test_a_first_record_holds_the_whole_payload():
    """Its steps would need twice as much heap in one piece, which a small board may lack."""
    payload = next(paused_games(1, 45))
    make_record = load_firmware("firmware.drivers.log_record").make_record
    assert make_record(b"", payload)[2:].startswith(b"\0" + payload)


def test_three_more_pauses_need_no_sign_once_tidying_is_due():
    games = paused_games(99)
    _, store = logged(next(games))
    while not store.needs_tidying():
        store.save(next(games))
    for _ in range(3):
        payload = next(games)
        assert not store.would_erase(len(payload)) and store.save(payload)


def test_no_save_erases_unannounced_even_if_nobody_tidies():
    chance = random.Random(2)
    flash, store = logged(b"first")
    for _ in range(100):
        payload = chance.randbytes(chance.choice([0, 1, 300, 1500]))
        erases, announced = flash.erases, store.would_erase(len(payload))
        assert store.save(payload) and store.load() == payload
        assert announced or flash.erases == erases
    assert flash.erases


def test_a_cut_at_any_word_leaves_the_old_saves_and_the_next_save_works():
    first, *payloads = paused_games(4, new_rows=2)
    flash, store = logged(first)
    old, cuts = first, []
    for payload in payloads:
        cuts.clear()
        flash.before_word = lambda: cuts.append(copy_of(flash))
        assert store.save(payload) and len(cuts) > 10
        for remains in cuts:
            after_cut = power_on(remains)
            assert after_cut.load() == old
            assert after_cut.save(first) and after_cut.load() == first and not remains.erases
        old = payload


@given(st.lists(st.binary(max_size=40) | st.text("ab, 1", max_size=99).map(str.encode), max_size=8))
@settings(max_examples=40)
def test_any_payload_comes_back(pieces):
    _, store = logged(b"")
    for count in range(len(pieces)):
        payload = b"".join(pieces[count::2] + pieces[:count])
        assert store.save(payload) and store.load() == payload


def test_a_flipped_bit_gives_saves_that_there_once_were():
    payloads = list(paused_games(3, new_rows=1))
    flash, _ = logged(*payloads)
    log, found = flash.get(LOG), set()
    store = load_firmware("firmware.drivers.save_store", flash).SaveStore()
    for at in range(0, len(log.rstrip(b"\xff")) + 40, 7):
        flash.put(LOG, log[:at] + bytes([log[at] ^ 1 << at % 8]) + log[at + 1 :])
        found.add(store.load())
    assert found == {b"", *payloads}


def test_a_log_made_by_the_docs_is_read():
    def record(old, body):
        data = struct.pack("<H", len(body)) + body
        data += struct.pack("<I", zlib.crc32(old + data))
        return data + bytes(-len(data) % 4)

    log = record(b"", b"\0score: 5") + record(b"score: 5", bytes.fromhex("f000007e31e30110"))
    flash = flash_with(log=log.ljust(6144, b"\xff"))
    assert power_on(flash).load() == b"score: 10001"


@pytest.mark.parametrize("junk", [b"junk", bytes(6144), b"\xff" * 6144, b"\xfe" * 9000], ids=len)
def test_a_spoilt_log_is_begun_again(junk):
    flash = flash_with(log=junk)
    store = power_on(flash)
    assert store.load() == b"" and store.needs_tidying() and store.tidy(b"one")
    erases = flash.erases
    assert store.save(b"two") and power_on(flash).load() == b"two" and flash.erases == erases


@pytest.mark.parametrize("room", [6656, 20_480])
def test_released_saves_move_into_the_log_even_on_a_full_board(room):
    flash = flash_with(a=OLDER, b=NEWER)
    flash.code_bytes = F411_BYTES - room
    store = power_on(flash)
    assert store.load() == NEWER[10:-4] and store.needs_tidying() and store.tidy(store.load())
    assert [name for name in KEPT_FILES if flash.exists(name)] == [LOG]
    assert power_on(flash).load() == NEWER[10:-4] and not power_on(flash).needs_tidying()
    assert len(flash.get(LOG)) == room_for_saves(board_named("blackpill"))[0]


@pytest.mark.parametrize("a, b", [(OLDER, NEWER), (NEWER, OLDER)], ids=["b is newer", "a is newer"])
def test_a_cut_between_removing_the_two_plain_files_leaves_the_newer_saves(a, b):
    flash, cuts = flash_with(a=a, b=b), []

    def remove_and_look(name, remove=flash.remove):
        remove(name)
        cuts.append(copy_of(flash))

    flash.remove = remove_and_look
    store = power_on(flash)
    assert store.tidy(store.load())
    assert [power_on(remains).load() for remains in cuts] == [NEWER[10:-4]] * 2


def test_a_newer_format_is_left_alone():
    flash = flash_with(a=sealed(b"anything", 9, version=2))
    store = power_on(flash)
    assert not (store.needs_tidying() or store.would_erase(1) or store.save(b"x"))
    assert not store.tidy(b"x") and flash.erases == 0


def test_a_read_only_flash_fails_a_tidying_and_takes_a_later_save():
    flash = Flash()
    flash.read_only = True
    store = power_on(flash)
    assert not store.tidy(b"x")
    flash.read_only = False
    assert store.save(b"x") and power_on(flash).load() == b"x"


def test_saves_too_large_to_back_up_are_refused():
    flash, store = logged(b"kept")
    assert not store.save(bytes(4083)) and power_on(flash).load() == b"kept"
    assert store.save(bytes(range(200)) * 20) and not store.needs_tidying()


def test_a_log_that_was_removed_meanwhile_is_not_written_to():
    flash, store = logged(b"one")
    flash.remove(LOG)
    assert store.save(b"two") and power_on(flash).load() == b"two"


def test_a_copy_of_the_sector_in_ram_is_noticed_at_a_soft_reset():
    flash, _ = logged(b"one")
    flash.cached_at_reset = [LOG]
    store = power_on(flash)
    assert store.needs_tidying() and store.tidy(b"one") and store.save(b"two")
    with flash.open("notes.txt", "w") as neighbour:
        neighbour.write("in the log's sector")
    assert power_on(flash).load() == b"two"


@pytest.mark.parametrize("board, code_bytes", [("nucleo-l476rg", 0), ("blackpill", 42 * 1024)])
def test_without_a_log_each_save_is_announced_and_written_in_place(board, code_bytes, capsys):
    flash = flash_with(a=sealed(b"x" * 600, 1), b=sealed(b"y" * 600, 2))
    flash.code_bytes = code_bytes
    store = power_on(flash, board)
    assert ("no room for safe saves" in capsys.readouterr().err) == (board == "blackpill")
    assert store.would_erase(1) and not store.needs_tidying()
    assert store.save(b"{}") and flash.erases == 2
    assert flash.get(A) == sealed(b"{}".ljust(600), 3) and power_on(flash, board).load() == b"{}"
    assert store.save(b"z" * 700) and flash.get(B) == sealed(b"z" * 700, 4)


@pytest.mark.parametrize(
    "name, answer", [("getcwd", "/sd"), ("statvfs", (512, 512, 8000, 7000))], ids=["card", "spi"]
)
def test_files_that_are_not_in_the_chip_s_own_flash_get_no_log(name, answer):
    simulator = Simulator("blackpill")
    simulator.power_on()
    setattr(simulator.board_modules["os"], name, lambda *_: answer)
    store = simulator.loader.load("firmware.drivers.stores").open_store()
    assert store.save(b"{}") and simulator.flash.exists(A) and not simulator.flash.exists(LOG)


def test_ctrl_c_in_a_save_leaves_the_flash_locked_and_interrupts_on():
    def interrupt():
        raise KeyboardInterrupt

    flash, store = logged(b"one")
    flash.before_word = interrupt
    with pytest.raises(KeyboardInterrupt):
        store.save(b"two")
    assert flash.stm32[0x40023C10] == 1 << 31 and store.load() == b"one"
    assert flash.stm32._circuit.clock.interrupts_on


def test_another_program_s_saves_are_announced_on_an_stm32():
    simulator = Simulator("blackpill")
    simulator.power_on()
    store = simulator.loader.load("firmware.drivers.save_store").SaveStore(("x_a", "x_b"))
    assert store.would_erase(1) and store.save(b"mine") and simulator.flash.erases == 3


def test_a_board_without_a_log_of_its_own_goes_on_from_one():
    flash, _ = logged(b"one", b"two")
    pico = power_on(flash, "pico")
    assert pico.load() == b"two" and not pico.would_erase(1) and pico.save(b"three")
    assert power_on(flash).load() == b"three"


def write_while(director, flash):
    """Write a file on a simulated Black Pill, and return the simulator."""
    simulator = Simulator("blackpill", flash=flash)
    simulator.power_on()
    simulator.clock.director = director(simulator)
    simulator.clock.spend(0, idle=True)
    with flash.open("notes.txt", "wb") as file:
        file.write(bytes(600))
    return simulator


def test_a_simulated_write_stalls_the_chip_and_merges_the_edges_of_a_pin():
    edges = []

    def tap_meanwhile(simulator):
        line = simulator.circuit.wire("left")
        line.pull, line.trigger, line.handler = 1, 12, lambda pin: edges.append(line.level())
        for pressed in True, False:
            yield 50
            simulator.circuit.set_button("left", pressed)
        yield 9999

    simulator = write_while(tap_meanwhile, Flash())
    assert (simulator.flash.erases, simulator.clock.now_us // 100_000, edges) == (5, 21, [1])


def test_closing_the_simulator_in_an_erase_finishes_the_write():
    flash = Flash()
    with pytest.raises(Halt):
        write_while(lambda simulator: iter([100]), flash)
    assert flash.get("notes.txt") == bytes(600)


@pytest.mark.parametrize(
    "cut_ms, left", [(100, None), (500, b"\xff" * len(NEWER))], ids=["fat", "file"]
)
def test_a_cut_in_a_simulated_erase_destroys_the_sector_but_no_file_of_the_pc(
    tmp_path, cut_ms, left
):
    def cut(simulator):
        simulator.flash.open(A, "rb")
        yield from (cut_ms, REBOOT)

    in_memory, on_pc = Flash(), Flash(str(tmp_path))
    for flash in in_memory, on_pc:
        flash.put(A, NEWER)
        with pytest.raises(PowerCut):
            write_while(cut, flash)
    assert (in_memory.in_memory.get(A), on_pc.get(A)) == (left, NEWER)


@pytest.mark.parametrize(
    "address, unlocked, message",
    [
        (0x08013FFC, False, "not set up"),
        (0x08008400, True, "no file"),
        (0x08012800, True, "erased"),
    ],
)
def test_the_simulator_refuses_a_word_that_would_spoil_a_flash(address, unlocked, message):
    flash, _ = logged(b"one")
    if unlocked:
        for register, word in (4, 0x45670123), (4, 0xCDEF89AB), (16, 0x201):
            flash.stm32[0x40023C00 + register] = word
    with pytest.raises(FlashFault, match=message):
        flash.stm32[address] = 0

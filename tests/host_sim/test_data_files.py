"""Which files go with a program, and what becomes of its pictures."""

import pytest
from PIL import Image

from host_sim.errors import InputError
from host_sim.loading.data_files import data_files
from host_sim.sprite_file import sprite_of
from tests.support.programs import write_program
from tools.building.images.out_folder import write_files

FILES = (
    "a.txt", "level1.txt", "level22.txt", "notes.txt", "x.pbm", "art/b.bin", "art/c.bin",
    "art/._b.bin", "art/Thumbs.db", "art/README.txt", ".secret.txt", "tests/t.txt", "test_a.txt",
    "other.py", "[a].txt",
)  # fmt: skip
DRAWING = """
    from firmware.gui.sprite import Sprite
    from firmware.system.program import run_program

    def set_up(kit):
        kit.painter.canvas.fill_rect(0, 0, 128, 1, 1)
        sprite = Sprite("thing.png", frames=2)
        for frame in range(3):
            sprite.draw(kit.painter, 10 * frame, 0, frame)
        kit.oled.refresh()

    run_program(set_up)
"""
DARK, LIT, CLEAR = (0, 0, 0, 255), (255, 255, 255, 255), (255, 255, 255, 0)


def picture(*pixels):
    image = Image.new("RGBA", (len(pixels), 1))
    image.putdata(pixels)
    return image


@pytest.mark.parametrize(
    "source, expected",
    [
        ("open('a.txt')", "a.txt"),
        ("open('/art/b.bin')", "art/b.bin"),
        ("open('[a].txt')", "[a].txt"),
        ("open('level%d.txt' % 1)", "level1.txt level22.txt"),
        ("open(f'level{1:02}.txt')", "level1.txt level22.txt"),
        ("open('art/b' + str(n + 1) + '.bin')", "art/b.bin"),
        ("open('art/' + name)", "art/b.bin art/c.bin"),
        ("open(name + '.pbm')", "x.pbm"),
        ("print('%s', '%d/%d', '{}.{}', '*', '/', 'art', '.', '../main.py', 'x' * 999)", ""),
        ("print('.secret.txt', 'tests/', 'test_a.txt', 'other.py', '.py', 'art/README.txt')", ""),
    ],
)
def test_a_file_goes_along_if_the_source_names_it(tmp_path, source, expected):
    write_files(dict.fromkeys(FILES, b"data"), tmp_path)
    assert sorted(data_files(write_program(tmp_path, source))) == expected.split()


def test_the_simulator_has_only_those_files_and_says_how_they_get_there(simulate, tmp_path):
    write_files({"a.txt": b"here", "b.txt": b"not named"}, tmp_path)
    main = write_program(tmp_path, "print(open('a.txt').read())\nopen('B.TXT'.lower())")
    said = simulate(main, may_crash=True).console
    assert said.startswith("here\n") and "no file b.txt" in said and "in quotes" in said


def test_too_much_data_is_refused_unread(tmp_path):
    with (tmp_path / "film.bin").open("wb") as file:
        file.truncate(3 << 30)
    with pytest.raises(InputError, match="film.bin.*limit of 4096 KiB"):
        data_files(write_program(tmp_path, "open('film.bin')"))


def test_a_sprite_has_frames_and_leaves_the_background_where_it_is_transparent(simulate, tmp_path):
    picture(DARK, CLEAR, LIT, CLEAR, DARK, DARK).save(tmp_path / "thing.png")
    board = simulate(write_program(tmp_path, DRAWING))
    shown = ["".join(".#"[board.pixel(x + step, 0)] for step in range(4)) for x in (0, 10, 20)]
    assert shown == [".###", "#..#", ".###"]


@pytest.mark.parametrize("mode", ["1", "L", "I;16", "P", "RGB", "LA", "RGBA"])
def test_every_kind_of_png_gives_the_same_sprite(tmp_path, mode):
    grey = picture((40, 40, 40, 255), LIT).convert("L")
    wide = grey.convert("I").point(lambda value: value * 257)
    (wide if mode == "I;16" else grey).convert(mode, dither=0).save(tmp_path / "a.png")
    assert sprite_of(tmp_path / "a.png") == b"\0\2\0\1\x04"


@pytest.mark.parametrize(
    "image, packed",
    [
        (picture(CLEAR, (200, 0, 0, 255), DARK).quantize(), 0b00_01_10),  # red, in a palette
        (picture(CLEAR, DARK, CLEAR), 0b10_01_10),  # black ink on nothing
    ],
)
def test_colour_and_ink_are_lit(tmp_path, image, packed):
    image.save(tmp_path / "a.png")
    assert sprite_of(tmp_path / "a.png")[4] == packed


@pytest.mark.parametrize("size", [(1025, 1), (200, 200), None])
def test_a_picture_that_cannot_be_a_sprite_is_named(tetris, tmp_path, size):
    png = tmp_path / "thing.png"
    Image.new("1", size).save(png) if size else png.write_bytes(b"\x89PNG\r\n\x1a\ncut")
    status, _, errors = tetris("run", "-", "--main", write_program(tmp_path, DRAWING))
    assert status == 2 and f"{png} {'is too large' if size else 'cannot be read'}" in errors


def test_a_misspelt_picture_is_named_before_a_build(tetris, tmp_path):
    picture(LIT, LIT).save(tmp_path / "thang.png")
    main = write_program(tmp_path, DRAWING)
    status, _, errors = tetris("build", "--main", main, "--out", tmp_path / "out")
    assert status == 2 and "thing.png is no PNG" in errors and "There are: thang.png" in errors


def test_on_micropython_drawing_a_sprite_allocates_nothing(tetris, micropython, tmp_path):
    picture(DARK, CLEAR, LIT, CLEAR, DARK, DARK).save(tmp_path / "thing.png")
    counting = DRAWING.replace(
        "kit.oled.refresh()",
        "import micropython as m; m.heap_lock(); sprite.draw(kit.painter, 5, 5, 7); m.heap_unlock()"
        "; print('drawn', kit.painter.canvas.pixel(7, 5), kit.painter.canvas.pixel(2, 0))",
    )
    (script := tmp_path / "s.txt").write_text("wait 100")
    main = write_program(tmp_path, counting)
    status, _, errors = tetris("run", script, "--micropython", "--main", main)
    assert status == 0 and errors.startswith("drawn 0 1\n"), errors

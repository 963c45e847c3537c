"""Packs the readable fonts, bitmaps and tunes of assets/ into modules of the firmware."""

from collections.abc import Callable, Iterator
from pathlib import Path

from firmware.gui.tune import tune
from host_sim.errors import InputError
from host_sim.user_text import read_user_text
from tools.building.images.out_folder import write_files

FIRST_GLYPH, LAST_GLYPH = ord(" "), ord("Z")
BYTES_PER_LINE = 20
_LIMIT_KIB = 1024

Line = tuple[str, str]  # where it stands, and its text
Packer = Callable[[list[str], list[Line]], Iterator[tuple[str, str]]]


def _sections(path: Path) -> Iterator[tuple[list[str], list[Line]]]:
    sections: list[tuple[list[str], list[Line]]] = []
    for number, raw in enumerate(read_user_text(str(path), _LIMIT_KIB).splitlines(), 1):
        text, where = raw.strip(), f"{path.name}, line {number}"
        if text.startswith("=="):
            names = text[2:].upper().split()
            if not names or not all(name.isidentifier() for name in names):
                raise InputError(f"{where}: a name must follow ==, as in == MY_TUNE")
            sections.append((names, []))
        elif text and not text.startswith("--"):
            if not sections:
                raise InputError(f"{where}: a line such as == NAME must come first")
            sections[-1][1].append((where, text))
    if not sections:
        raise InputError(f"{path.name} is empty; it needs a line such as == NAME")
    for names, lines in sections:
        if not lines:
            raise InputError(f"{path.name}: nothing stands under == {' '.join(names)}")
        yield names, lines


def _pictures(count: int, lines: list[Line]) -> list[list[str]]:
    """The rows of `count` pictures that stand side by side."""
    pictures: list[list[str]] = [[] for _ in range(count)]
    for where, text in lines:
        rows = text.split() if count > 1 else ["".join(text.split())]
        if len(rows) != count or set("".join(rows)) - set("#."):
            raise InputError(f"{where}: expected {count} row(s) of # and . with spaces between")
        for picture, row in zip(pictures, rows, strict=True):
            if picture and len(row) != len(picture[0]):
                raise InputError(f"{where}: this row is not as wide as the one above")
            picture.append(row)
    return pictures


def _columns(rows: list[str]) -> bytes:
    """A picture as framebuf's MONO_VLSB."""
    return bytes(
        sum((row[x] == "#") << bit for bit, row in enumerate(rows[top : top + 8]))
        for top in range(0, len(rows), 8)
        for x in range(len(rows[0]))
    )


def _literal(data: bytes) -> str:
    chunks = [data[at : at + BYTES_PER_LINE] for at in range(0, len(data), BYTES_PER_LINE)]
    return "\n".join('    b"' + "".join(f"\\x{byte:02x}" for byte in c) + '"' for c in chunks)


def _pack_bitmaps(names: list[str], lines: list[Line]) -> Iterator[tuple[str, str]]:
    for name, rows in zip(names, _pictures(len(names), lines), strict=True):
        yield name, f"    {len(rows[0])}, {len(rows)},\n{_literal(_columns(rows))},"


def _pack_font(names: list[str], lines: list[Line]) -> Iterator[tuple[str, str]]:
    glyphs: dict[int, list[str]] = {}
    starts = [index for index, (_, text) in enumerate(lines) if text.startswith(">")]
    if not starts:
        raise InputError(f"{lines[0][0]}: a line such as > A B C must name the letters below it")
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        letters = [" " if word == "space" else word for word in lines[start][1][1:].split()]
        if not all(len(letter) == 1 and " " <= letter <= "Z" for letter in letters):
            raise InputError(f"{lines[start][0]}: a font holds the letters from space to Z")
        if end == start + 1:
            raise InputError(f"{lines[start][0]}: these letters have no rows below them")
        pictures = _pictures(len(letters), lines[start + 1 : end])
        glyphs.update(zip(map(ord, letters), pictures, strict=True))
    height = max(len(rows) for rows in glyphs.values())
    if height > 8:
        raise InputError(f"{lines[0][0]}: a font is at most 8 pixels high")
    packed = [_columns(glyphs.get(code, [".."])) for code in range(FIRST_GLYPH, LAST_GLYPH + 1)]
    slot = max(map(len, packed))
    widths = _literal(bytes(map(len, packed)))
    columns = _literal(b"".join(glyph.ljust(slot, b"\0") for glyph in packed))
    yield names[0], f"    {height}, {slot},\n{widths},\n{columns},"


def _pack_tune(names: list[str], lines: list[Line]) -> Iterator[tuple[str, str]]:
    notes = b""
    for where, text in lines:
        try:
            notes += tune(text)
        except ValueError as error:
            raise InputError(f"{where}: {error}") from None
    yield names[0], _literal(notes)


PACKERS: dict[str, Packer] = {
    "glyphs": _pack_font,
    "icons": _pack_bitmaps,
    "medals": _pack_bitmaps,
    "keys": _pack_bitmaps,
    "logo_bitmaps": _pack_bitmaps,
    "tile_bitmaps": _pack_bitmaps,
    "tunes": _pack_tune,
    "music": _pack_tune,
}


def packed_modules(checkout: Path) -> dict[Path, str]:
    """The text that each generated module should have."""
    if not (checkout / "assets").is_dir():
        raise InputError("there is no assets/ folder here; this command works in a checkout")
    modules = {}
    for stem, pack in PACKERS.items():
        text = f'"""Generated by `tetris assets`. Edit assets/{stem}.txt, not this file."""\n\n'
        text += "# fmt: off\n"
        for names, lines in _sections(checkout / "assets" / f"{stem}.txt"):
            text += "".join(f"{name} = (\n{body}\n)\n" for name, body in pack(names, lines))
        folder = "gui" if stem in ("glyphs", "medals") else "ui/art"
        modules[checkout / "firmware" / folder / f"{stem}.py"] = text
    return modules


def _stale_modules(checkout: Path) -> dict[Path, str]:
    return {
        path: text
        for path, text in packed_modules(checkout).items()
        if not path.exists() or path.read_text("utf-8", "replace") != text
    }


def write_assets(checkout: Path) -> None:
    for path, text in _stale_modules(checkout).items():
        write_files({path.name: text.encode()}, path.parent)
        print(f"wrote {path.relative_to(checkout).as_posix()}")


def stale_art_warning(checkout: Path) -> str:
    """Empty if the firmware has the art of assets/, or if there is no such folder."""
    try:
        stale = _stale_modules(checkout) if (checkout / "assets").is_dir() else {}
    except InputError as error:
        return f"this uses the old art. Mend this mistake, and run tetris assets: {error}"
    names = ", ".join(f"assets/{path.stem}.txt" for path in stale)
    return names and f"this uses the old art. To use what is in {names}, run: tetris assets"

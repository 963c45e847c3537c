"""The tutorial's lessons and the API page, as the page shows them beside its editor."""

import re
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from host_sim.litter import paths_in
from host_sim.loading.cpython_loader import root_folder
from host_sim.loading.data_files import NEVER
from host_sim.sprite_file import LONGEST_SIDE, MOST_PIXELS
from tools.web.packing import in_hex, packed

_EXERCISE = "**Try:**"
# A visitor has no shell. So commands go, with the paragraph that leads up to them or quotes one.
_COMMANDS = re.compile(r"(^.+\n)*.*:\n\n```sh\n[^`]*```\n|```sh\n[^`]*```\n", re.MULTILINE)
_QUOTES_A_COMMAND = re.compile(r"`(tetris |make |pip |pytest|--[a-z])")
_ABOUT_PROJECTS = """
A program begins at `main.py`, and can import the other files. [The API](api.md) lists what it may
use, and the kit shows its pins.

**+** adds a module or a picture. **Download** gives you the whole folder, and **Share** makes a
link of it.
"""


def _document(name: str) -> str:
    return (root_folder() / "docs" / name).read_text("utf-8")


def _link(address: str, words: str) -> str:
    """Only the API page and the firmware are on the site. Other links keep just their words."""
    if address.startswith("../firmware/"):
        return f'<a href="#" data-source="{address.removeprefix("../")}">{words}</a>'
    return f'<a href="#" data-shows="api">{words}</a>' if address.startswith("api.md") else words


def _link_to_module(code: re.Match[str]) -> str:
    path = code[1].replace(".", "/") + ".py"
    return _link(f"../{path}", code[0]) if (root_folder() / path).is_file() else code[0]


def _html_of(markdown: str) -> str:
    paragraphs = _COMMANDS.sub("", markdown).split("\n\n")
    text = "\n\n".join(each for each in paragraphs if not _QUOTES_A_COMMAND.search(each))
    html: str = MarkdownIt("js-default").render(text)
    html = re.sub(r'<a href="(.*?)">(.*?)</a>', lambda a: _link(a[1], a[2]), html, flags=re.DOTALL)
    return re.sub(r"<code>(firmware[.\w]+)</code>(?!</a>)", _link_to_module, html)


def _text_of(number: str) -> str:
    """With the exercise first, so that it is in sight."""
    parts = _document("tutorial.md").split("\n## ")
    text = "".join(part.partition("\n")[2] for part in parts if part.startswith(f"{number}. "))
    exercise = "".join(each for each in text.split("\n\n") if each.startswith(_EXERCISE))
    box = f'<div class="exercise">{_html_of(exercise)}</div>' if exercise else ""
    return box + _html_of(text.replace(exercise, ""))


def _api() -> str:
    """Less its opening, which is about releases, and its part on tests, which need a PC."""
    parts = _document("api.md").split("\n## ")[1:]
    return _html_of("".join(f"\n## {part}" for part in parts if not part.startswith("Test")))


def _lesson(path: Path) -> dict[str, object]:
    _, number, name = path.stem.split("_", 2)
    files = {file.name: file for file in paths_in(path)} if path.is_dir() else {"main.py": path}
    return {
        "name": path.stem,
        "title": f"{number}. {name.replace('_', ' ').capitalize()}",
        "files": in_hex({name: _read(file) for name, file in files.items() if file.is_file()}),
        "text": _text_of(number),
    }


def _read(file: Path) -> bytes:
    """The editor has one kind of line end, whichever git has chosen."""
    return file.read_text("utf-8").encode() if file.suffix == ".py" else file.read_bytes()


def lessons() -> Iterator[dict[str, str]]:
    """Those of one file, each with its name, title, source and text."""
    for path in paths_in(root_folder(), "examples/lesson_*.py"):
        lesson = {key: str(value) for key, value in _lesson(path).items() if key != "files"}
        yield lesson | {"source": path.read_text("utf-8")}


def packed_lessons() -> bytes:
    """page/src/lessons/course.ts describes it."""
    course = {
        "lessons": [_lesson(path) for path in paths_in(root_folder(), "examples/lesson_*")],
        "api": _api(),
        "aboutProjects": _html_of(_ABOUT_PROJECTS),
        "neverOnBoard": NEVER.pattern,
        "spriteLimits": {"side": LONGEST_SIDE, "pixels": MOST_PIXELS},
    }
    return packed(course)

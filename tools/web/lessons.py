"""The tutorial's lessons, each with its program and its text."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from host_sim.litter import paths_in
from host_sim.loading.cpython_loader import root_folder


def _text_of(number: str) -> str:
    """As HTML. Its links lead into the checkout, so only their words are kept."""
    tutorial = (root_folder() / "docs" / "tutorial.md").read_text("utf-8")
    sections = [part for part in tutorial.split("\n## ") if part.startswith(f"{number}. ")]
    text = "".join(section.partition("\n")[2] for section in sections)
    return re.sub(r"</?a\b[^>]*>", "", MarkdownIt("js-default").render(text))


def lessons() -> Iterator[dict[str, str]]:
    for path in paths_in(root_folder(), "examples/lesson_*.py"):
        _, number, name = path.stem.split("_", 2)
        yield {
            "name": path.stem,
            "title": f"{number}. {name.replace('_', ' ').capitalize()}",
            "source": path.read_text("utf-8"),
            "text": _text_of(number),
        }

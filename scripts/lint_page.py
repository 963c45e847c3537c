"""Checks the page's TypeScript and CSS: types, lint and format. `--fix` rewrites what it can."""

import os
import sys

from host_sim.errors import ToolError
from host_sim.litter import paths_in
from tools.web import node
from tools.web.site import page_beside


def lint_page(fix: bool) -> None:
    with page_beside(node.installed_packages(for_checks=True)) as page:
        try:
            options = ["--write"] if fix else []
            node.run("biome", "check", "--error-on-warnings", *options, "src", folder=page)
        finally:
            for path in paths_in(page, "src/**/*.*") if fix else ():
                (node.PAGE / path.relative_to(page)).write_bytes(path.read_bytes())
        node.run("tsc", folder=page)


if __name__ == "__main__":
    if not (node.has_node() or os.environ.get("CI")):
        print(f"The page was not checked; {node.HOW_TO_GET}")
        sys.exit()
    try:
        lint_page("--fix" in sys.argv[1:])
    except ToolError as error:
        sys.exit(str(error))
    print("The page passes biome and tsc.")

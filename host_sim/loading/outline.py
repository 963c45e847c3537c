"""What a build has to know of source that MicroPython takes, and CPython cannot parse."""

import ast
import re

_IMPORT = re.compile(
    r"""(?:^|[;:]) [ \t]*
    ( (?:from [ \t]+ [\w.]+ [ \t]+)? import\b
      (?: [ \t]* \( [^)]* \) | (?:\\\r?\n | [^#;\n])+ ) )""",
    re.MULTILINE | re.VERBOSE,
)
_WORD_OR_TEXT = re.compile(r"""(?=["']([^"'\n]+)["'])|(\w+)""")


def outline_of(source: str) -> ast.Module:
    """Its imports, and all of its words. An import may be in a comment, so each may fail."""
    body: list[ast.stmt] = []
    for found in _IMPORT.finditer(source):
        statement = found[1].strip().removesuffix(",")
        try:
            guarded = ast.parse(f"try: {statement}\nexcept ImportError: pass")
        except SyntaxError:
            continue
        body += ast.increment_lineno(guarded, source.count("\n", 0, found.start(1))).body
    words = sorted({text or word for text, word in _WORD_OR_TEXT.findall(source)})
    # The call to dir() makes the linker leave all names as they are.
    return ast.Module(body + ast.parse(f"dir({words!r})").body, [])

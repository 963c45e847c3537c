"""The ways in which editors save a text file."""

import codecs

WAYS_TO_SAVE = {
    "clean": lambda text: text.encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: f"# caf\xe9\n{text}".encode("cp1252"),
    "capitals": lambda text: text.upper().encode(),
    "indented": lambda text: text.replace("\n", " \n\t").encode(),
}

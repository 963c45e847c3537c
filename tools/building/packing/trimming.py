"""Takes out of a compiled unit what a board would carry for nothing."""

from itertools import pairwise

from tools.building.linking.short_names import UNNAMED
from tools.building.packing.bytecode import (
    BUILD_TUPLE,
    IMPORT_NAME,
    JUMP,
    JUMP_IF_FALSE,
    JUMP_IF_TRUE,
    LOAD_NAME,
    LOAD_NONE,
    LOAD_STRING,
    RETURN,
    STAR,
    STORE_NAME,
    Instruction,
    Name,
)
from tools.building.packing.mpy_file import Code, MpyFile
from tools.building.packing.name_table import names_in_order

_MODULE, _QUALNAME = 22, 26  # the numbers of `__module__` and `__qualname__`
_OPPOSITE = {JUMP_IF_TRUE: JUMP_IF_FALSE, JUMP_IF_FALSE: JUMP_IF_TRUE}
_CLASS_OPENING = [LOAD_NAME, STORE_NAME, LOAD_STRING, STORE_NAME]


def trimmed(compiled: bytes, classes_show_names: bool) -> bytes:
    file = MpyFile.read(compiled)
    for code in file.code.walk():
        if all(map(_is_unnamed, code.arguments)):
            code.arguments = []  # only a call with keywords reads them
        if not classes_show_names:
            _drop_class_names(code)
        _straighten_jumps(code)
        _return_at_once(code)
        _shorten_imports(code)
    return file.to_bytes(names_in_order(file.uses_of_names()))


def _is_unnamed(argument: Name) -> bool:
    return argument == STAR if isinstance(argument, int) else argument.endswith(UNNAMED.encode())


def _drop_class_names(code: Code) -> None:
    opening = code.instructions[:4]
    if [each.opcode for each in opening] == _CLASS_OPENING:
        if (opening[1].name, opening[3].name) == (_MODULE, _QUALNAME):
            del code.instructions[:4]


def _straighten_jumps(code: Code) -> None:
    """Drop a jump to the next step, and turn round a test that only skips a jump."""
    steps = code.instructions
    for place in range(len(steps) - 2, 0, -1):
        before, jump, after = steps[place - 1 : place + 2]
        if jump.opcode == JUMP:
            arriving = [each for each in steps if each.target is jump]
            skips = before.opcode in _OPPOSITE and before.target is after and not arriving
            if skips:
                before.opcode, before.target = _OPPOSITE[before.opcode], jump.target
            if skips or jump.target is after:
                del steps[place]
                for each in arriving:
                    each.target = after


def _return_at_once(code: Code) -> None:
    """In place of a jump to `return None`. That is no shorter, but always the same bytes."""
    old = code.instructions
    returns = {a for a, b in pairwise(old) if (a.opcode, b.opcode) == (LOAD_NONE, RETURN)}
    code.instructions = []
    for each in old:
        code.instructions.append(each)
        if each.opcode == JUMP and each.target in returns:
            each.opcode, each.target = LOAD_NONE, None
            code.instructions.append(Instruction(RETURN))


def _shorten_imports(code: Code) -> None:
    """`from unit import a, b` also hands `__import__` a tuple of the names. One will do."""
    steps = code.instructions
    for place in range(len(steps) - 1, 0, -1):
        if place < len(steps) and steps[place].opcode == IMPORT_NAME:
            module, names = steps[place].name, steps[place - 1]
            is_ours = isinstance(module, bytes) and module.startswith(b"firmware.")
            if is_ours and names.opcode == BUILD_TUPLE and len(names.rest) == 1:
                del steps[place - names.rest[0] : place - 1]
                names.rest = b"\1"

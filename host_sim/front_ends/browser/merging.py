"""Joins the changes that two tabs have made to the same saves. docs/saves.md has the format."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _merged_entries(base: "list[Any]", ours: "list[Any]", theirs: "list[Any]") -> "list[Any]":
    merged, added = list(theirs), list(ours)
    for entry in base:
        if entry in added:
            added.remove(entry)
        elif entry in merged:
            merged.remove(entry)
    return merged + added


def merged(base: "Any", ours: "Any", theirs: "Any", path: "tuple[str, ...]" = ()) -> "Any":
    """`theirs`, with what has changed from `base` to `ours`. None is a missing value.

    Charts get the results of both, in no order. Where both changed anything else, ours wins.
    """
    if ours == base:
        return theirs
    if theirs == base:
        return ours
    if path == ("game",):  # it is one thing, and any game is worth more than none
        return ours or theirs
    kind = type(theirs if ours is None else ours)
    sides = [side if type(side) is kind else kind() for side in (base, ours, theirs)]
    if kind is dict:
        values = {
            key: merged(sides[0].get(key), sides[1].get(key), sides[2].get(key), path + (key,))
            for key in list(sides[1]) + list(sides[2])
        }
        return {key: value for key, value in values.items() if value is not None}
    if "charts" in path and kind is list:
        return _merged_entries(*sides)
    if "charts" in path and kind is str:  # the results' initials
        return " ".join(_merged_entries(*[side.split() for side in sides]))
    return ours

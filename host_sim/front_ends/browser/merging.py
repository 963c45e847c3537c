"""Joins the changes that two tabs have made to the same values. None is a missing value."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def merged_entries(base: "list[Any]", ours: "list[Any]", theirs: "list[Any]") -> "list[Any]":
    """Those that either has added, less those that either has removed, in no order."""
    merged, added = list(theirs), list(ours)
    for entry in base:
        if entry in added:
            added.remove(entry)
        elif entry in merged:
            merged.remove(entry)
    return merged + added


def merged(base: "Any", ours: "Any", theirs: "Any", path: "tuple[Any, ...]" = ()) -> "Any":
    """`theirs`, with what has changed from `base` to `ours`.

    Of Tetris's saves, charts get the results of both, and wins and losses add up. Where both
    have changed anything else, ours wins.
    """
    if ours == base:
        return theirs
    if theirs == base:
        return ours
    kind = type(theirs if ours is None else ours)
    sides = [side if type(side) is kind else kind() for side in (base, ours, theirs)]
    if kind is dict:
        values = {
            key: merged(sides[0].get(key), sides[1].get(key), sides[2].get(key), path + (key,))
            for key in list(sides[1]) + list(sides[2])
        }
        return {key: value for key, value in values.items() if value is not None}
    if path[:1] == ("tallies",) and kind is list:
        count = max(len(sides[1]), len(sides[2]))
        columns = zip(*[(side + [None] * count)[:count] for side in sides])  # noqa: B905
        return [merged(each[0], each[1], each[2], path) or 0 for each in columns]
    if path[:1] == ("tallies",) and kind is int:
        return max(sides[1] + sides[2] - sides[0], 0)
    if path[:1] == ("charts",) and kind is list:
        return merged_entries(*sides)
    if path[:2] == ("initials", "charts") and kind is str:
        return " ".join(merged_entries(*[side.split() for side in sides]))
    return ours

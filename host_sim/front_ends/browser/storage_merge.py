"""Joins what two tabs have put in a program's `Storage`."""

from host_sim.front_ends.browser.merging import merged, merged_entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Document = dict[str, Any]

_PLACES = 3


def _entries(top_three: "Any") -> "list[tuple[int, str]] | None":
    """None unless it is what a `TopThree` stores."""
    try:
        pairs = zip(top_three["results"], top_three["owners"])  # noqa: B905
        return [(int(result), str(owner)) for result, owner in pairs]
    except (KeyError, TypeError, ValueError):
        return None


def merged_storage(base: "Document", ours: "Document", theirs: "Document") -> "Document":
    """A top three gets the results of both. For any other value, the later change wins."""
    document: Document = merged(base, ours, theirs, ("storage",))
    for key, value in document.items():
        own, other = _entries(ours.get(key)), _entries(theirs.get(key))
        if own is not None and other is not None:
            entries = merged_entries(_entries(base.get(key)) or [], own, other)
            sign = 1 if value.get("lowest_wins") else -1
            places = sorted(range(len(entries)), key=lambda n: (sign * entries[n][0], n))
            value["results"] = [entries[place][0] for place in places[:_PLACES]]
            value["owners"] = [entries[place][1] for place in places[:_PLACES]]
    return document

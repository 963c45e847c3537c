"""Whose each result in the charts is. An optional part; docs/saves.md has the format.

Initials are stored with their result and not with its place, because a build that knows nothing
of them may add results to the same charts.
"""

from micropython import const

from firmware.gui.initials_letters import LETTERS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

NOBODY = "---"
_FIRST_INITIALS = "AAA"


def _are_initials(value: "Any") -> bool:
    return isinstance(value, str) and len(value) == 3 and all(each in LETTERS for each in value)


def _dict_at(holder: "dict[str, Any]", key: str) -> "dict[str, Any]":
    value = holder.get(key)
    return value if isinstance(value, dict) else {}


class Initials:
    """Reading changes nothing in the document, whatever odd things it holds."""

    def __init__(self, document: "dict[str, Any]") -> None:
        self._document = document

    def last_used(self) -> str:
        last: str = self._section().get("last", "")
        return last if _are_initials(last) else _FIRST_INITIALS

    def of_chart(self, rules_name: str) -> "list[str]":
        """Those of each result, best first. Of equal results, the older has the earlier entry."""
        stored = _dict_at(self._section(), "charts").get(rules_name)
        entries = stored.split() if isinstance(stored, str) else []
        found = []
        for result in self._document["charts"][rules_name]:
            start, initials = "%d:" % result, NOBODY
            for entry in entries:
                if entry.startswith(start):
                    entries.remove(entry)
                    initials = entry[len(start) :]
                    break
            found.append(initials if _are_initials(initials) else NOBODY)
        return found

    def sign(self, rules_name: str, rank: int, initials: str) -> None:
        """Put them on the result with this rank, unless that is 0, and on results to come."""
        self._writable_section()["last"] = initials
        if rank:
            owners = self.of_chart(rules_name)
            owners[rank - 1] = initials
            self.store(rules_name, owners)

    def store(self, rules_name: str, owners: "list[str]") -> None:
        """`owners` are those of the chart as it is now. What it no longer holds is forgotten."""
        results = self._document["charts"][rules_name]
        charts = _dict_at(self._section(), "charts")
        charts.pop(rules_name, None)
        if results:
            charts[rules_name] = " ".join(["%d:%s" % pair for pair in zip(results, owners)])
            self._writable_section()["charts"] = charts

    def _section(self) -> "dict[str, Any]":
        return _dict_at(self._document, "initials")

    def _writable_section(self) -> "dict[str, Any]":
        section = self._document["initials"] = self._section()
        return section

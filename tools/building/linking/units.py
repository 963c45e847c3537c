"""Decides which modules are joined into one file, a *unit*.

An *entry* is a module that is imported while the program runs. Modules that the very same
entries load go together. So none is in flash twice, and none is loaded sooner than in the source.
"""

from collections.abc import Iterable, Mapping, Sequence

PROGRAM = ""  # the entry that stands for the imports at the top of main.py


def loaded_by(module: str, needs: Mapping[str, Sequence[str]]) -> list[str]:
    """In the order in which they finish running."""
    order: list[str] = []
    seen = set()

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for needed in needs[name]:
                visit(needed)
            order.append(name)

    visit(module)
    return order


def group_into_units(
    needs: Mapping[str, Sequence[str]], asks_for: Mapping[str, Iterable[str]]
) -> list[list[str]]:
    """A module `needs` those that it imports at its top, and `asks_for` the entries."""
    loads = {PROGRAM: loaded_by(PROGRAM, needs)}
    # For each entry, what is sure to have been loaded before it.
    before: dict[str, set[str]] = {PROGRAM: set()}
    changed = [PROGRAM]
    while changed:
        asker = changed.pop(0)
        present = before[asker] | set(loads[asker])
        modules = [module for module in loads[asker] if module not in before[asker]]
        for entry in (entry for module in modules for entry in asks_for[module]):
            if entry not in before or not before[entry] <= present:
                before[entry] = before.get(entry, present) & present
                loads[entry] = loaded_by(entry, needs)
                changed.append(entry)
    loaders: dict[str, list[str]] = {}
    for entry, modules in loads.items():
        for module in modules:
            if module not in before[entry] and module != PROGRAM:
                loaders.setdefault(module, []).append(entry)
    units: dict[tuple[str, ...], list[str]] = {}
    for module, entries in loaders.items():
        units.setdefault(tuple(entries), []).append(module)
    return list(units.values())

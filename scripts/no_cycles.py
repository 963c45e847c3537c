"""A contract for import-linter: no file imports itself, however long the way round.

Its own `acyclic_siblings` asks more, that no two folders import from each other.
"""

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output

_MOST_SHOWN = 5  # one wrong import can close a hundred cycles


class NoCycles(Contract):
    def check(self, graph: ImportGraph, verbose: bool, **kwargs: object) -> ContractCheck:
        cycles = {}  # by their files, so that each is told once
        for module in sorted(graph.modules):
            for imported in sorted(graph.find_modules_directly_imported_by(module) - {module}):
                if way_back := graph.find_shortest_chain(imported, module):
                    cycles[frozenset(way_back)] = (module, *way_back)
        return ContractCheck(kept=not cycles, metadata={"cycles": list(cycles.values())})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for cycle in sorted(check.metadata["cycles"], key=len)[:_MOST_SHOWN]:
            output.print_error(" -> ".join(cycle), bold=False)

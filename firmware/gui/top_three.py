"""The three best results of a game."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.gui.ports import Values

PLACES = const(3)


def enter_result(results: "list[int]", result: int, lowest_wins: bool) -> int:
    """Put it in its place, and return its rank, or 0. On a tie the older one ranks first."""
    sign = -1 if lowest_wins else 1
    place = len([other for other in results if sign * other >= sign * result])
    if result <= 0 or place >= PLACES:
        return 0
    results.insert(place, result)
    del results[PLACES:]
    return place + 1


class TopThree:
    """Keeps them in a Storage, each with the initials of its player. The best comes first."""

    def __init__(self, storage: "Values", key: str = "top", lowest_wins: bool = False) -> None:
        self._storage = storage
        self._key = key
        self._lowest_wins = lowest_wins
        stored = storage.get(key, {"results": [], "owners": [], "last": "AAA"})
        self.results: list[int] = list(stored["results"])
        self.owners: list[str] = list(stored["owners"])
        self.last_initials: str = stored["last"]

    def best(self) -> int:
        return self.results[0] if self.results else 0

    def add(self, result: int) -> int:
        """Return its rank, from 1, or else 0. It gets the initials that were used last."""
        rank = enter_result(self.results, result, self._lowest_wins)
        if rank:
            self.owners.insert(rank - 1, self.last_initials)
            del self.owners[PLACES:]
            self._store()
        return rank

    def sign(self, rank: int, initials: str) -> None:
        self.last_initials = initials
        if rank:
            self.owners[rank - 1] = initials
        self._store()

    def _store(self) -> None:
        stored = {"results": self.results, "owners": self.owners, "last": self.last_initials}
        # With the order, so that the web page can join the results of two tabs.
        self._storage.set(self._key, dict(stored, lowest_wins=self._lowest_wins))

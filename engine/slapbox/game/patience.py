"""How long the table waits for a seat: a good while now and then, but not at every card."""

from collections import Counter
from collections.abc import Iterable

_STORE_MS = 8000
_REGAINED_MS = 60
"""At each turn."""
_RACES_LET_GO = 2


class Patience:
    def __init__(self) -> None:
        self._spent_ms: dict[int, float] = {}
        self._let_go: Counter[int] = Counter()
        self.absent: frozenset[int] = frozenset()
        """Seats that have let the last races go by without a touch."""

    def note_race(self, missed: Iterable[int], touched: Iterable[int]) -> None:
        self._let_go.update(missed)
        self.absent = frozenset(seat for seat, races in self._let_go.items() if races >= _RACES_LET_GO)
        for seat in touched:
            self.note_touch(seat)

    def note_touch(self, seat: int) -> None:
        """A slap that comes too late for its race still shows that someone is trying."""
        self._let_go.pop(seat, None)
        self.absent -= {seat}

    def left_ms(self, seat: int) -> float:
        return _STORE_MS - self._spent_ms.get(seat, 0)

    def spend(self, seats: Iterable[int], ms: float) -> None:
        for seat in seats if ms > 0 else ():
            self._spent_ms[seat] = min(self._spent_ms.get(seat, 0) + ms, _STORE_MS)

    def pass_turn(self) -> None:
        self._spent_ms = {seat: ms - _REGAINED_MS for seat, ms in self._spent_ms.items() if ms > _REGAINED_MS}

"""One field's answers across contracts, in the order of review. The order holds while verdicts come in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from lexdesk.core.answer import Status
from lexdesk.core.records import Cell

VERIFIED = "verified"


def kind_of(cell: Cell) -> str:
    """VERIFIED, or else the status."""
    return VERIFIED if cell.verdict else cell.status


def confirmable_unseen(cell: Cell) -> bool:
    """Whether it may be confirmed in bulk. A possible answer may not, as nobody would have read it."""
    return cell.verdict is None and not cell.lapsed and cell.status in (Status.FOUND, Status.NOT_FOUND)


class ReviewList:
    def __init__(self) -> None:
        self.cells: dict[int, Cell] = {}  # by contract id, in order

    def update(self, cells: Mapping[int, Cell], queue: Sequence[int]) -> None:
        """Contracts that are new go last: the unverified in the queue's order, then the verified."""
        self.cells = {one: cells[one] for one in (*self.cells, *queue, *cells) if one in cells}

    @property
    def kinds(self) -> Counter[str]:
        return Counter(map(kind_of, self.cells.values()))

    def next_unverified(self, among: Sequence[int], after: int | None) -> int | None:
        """The next one to review. After the last, it goes back to any that were skipped."""
        start = among.index(after) + 1 if after in among else 0
        return next((one for one in (*among[start:], *among[:start]) if self.cells[one].verdict is None), None)

    def count_found(self, among: Iterable[int]) -> int:
        return sum(self.cells[one].status is Status.FOUND for one in among)

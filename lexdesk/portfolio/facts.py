"""The answers that an agreement's term is worked out from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lexdesk.core.answer import Status
from lexdesk.core.fields import PERPETUAL
from lexdesk.core.records import Cell, Verdict

START, END = "effective_date", "expiration_date"
RENEWAL, NOTICE = "renewal_term", "notice_period_to_terminate_renewal"
CONVENIENCE = "termination_for_convenience"
UNREAD = Cell(Status.UNKNOWN)


class Fact(NamedTuple):
    contract_id: int
    field_id: str
    cell: Cell

    @property
    def details(self) -> Mapping[str, str]:
        return self.cell.details

    @property
    def is_present(self) -> bool:
        return self.cell.status.is_present

    @property
    def values(self) -> tuple[str, ...]:
        return self.cell.values if self.is_present else ()

    @property
    def is_verified(self) -> bool:
        return self.cell.verdict is not None

    @property
    def is_corrected(self) -> bool:
        return self.cell.verdict is Verdict.CORRECTED


class Terms(NamedTuple):
    start: Fact
    end: Fact
    renewal: Fact
    notice: Fact
    convenience: Fact


def replaces(field_id: str, cell: Cell) -> bool:
    """Whether an amendment's answer takes the place of its agreement's. Most amendments name no end of their own."""
    if not cell.status.is_present:
        return False
    if cell.verdict or field_id == CONVENIENCE:
        return True
    is_new_end = field_id == END and cell.status is Status.FOUND  # even an illegible date outdates the earlier one
    return (bool(cell.values) or is_new_end) and PERPETUAL not in cell.values


def last_word(field_id: str, ids: Sequence[int], column: Mapping[int, Cell]) -> int:
    """Of an agreement and its amendments in order, the one that settles the field."""
    return next((one for one in reversed(ids[1:]) if replaces(field_id, column.get(one, UNREAD))), ids[0])

"""The answers that an agreement's deadlines are worked out from, each with the document that gives it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from lexdesk.core.answer import PRESENT, Status
from lexdesk.core.durations import Duration
from lexdesk.core.facts import Notice, RenewalTerm, Term
from lexdesk.core.fields import (
    AGREEMENT_DATE,
    AUTO_RENEWAL,
    CONVENIENCE,
    EFFECTIVE_DATE,
    EXPIRATION_DATE,
    PERPETUAL,
    RENEWAL_NOTICE,
    RENEWAL_TERM,
)
from lexdesk.core.records import Cell, Verdict
from lexdesk.derivation.corrected_facts import lengths_of

TERMS_FIELDS = (
    AGREEMENT_DATE,
    EFFECTIVE_DATE,
    EXPIRATION_DATE,
    RENEWAL_TERM,
    RENEWAL_NOTICE,
    CONVENIENCE,
    AUTO_RENEWAL,
)
UNREAD = Cell(Status.UNKNOWN)
_NO_TERM, _NO_RENEWAL, _NO_NOTICE = Term(), RenewalTerm(), Notice()


class Provision(Struct, frozen=True, gc=False):  # seven for each agreement, and quicker to make than a named tuple
    contract_id: int
    field_id: str
    cell: Cell

    @property
    def term(self) -> Term:
        return self.cell.fact if isinstance(self.cell.fact, Term) and self.is_present else _NO_TERM

    @property
    def renewal(self) -> RenewalTerm:
        return self.cell.fact if isinstance(self.cell.fact, RenewalTerm) and self.is_present else _NO_RENEWAL

    @property
    def notice(self) -> Notice:
        return self.cell.fact if isinstance(self.cell.fact, Notice) and self.is_present else _NO_NOTICE

    @property
    def is_present(self) -> bool:
        return self.cell.status in PRESENT

    @property
    def values(self) -> tuple[str, ...]:
        return self.cell.values if self.is_present else ()

    @property
    def lengths(self) -> list[Duration]:
        """The shortest first. Of two readings, the shorter renewal and the longer notice give the earlier deadline."""
        return sorted((one for one in lengths_of(self.values) if one.count), key=lambda one: one.approximate_days)

    @property
    def is_verified(self) -> bool:
        return self.cell.verdict is not None

    @property
    def is_corrected(self) -> bool:
        return self.cell.verdict is Verdict.CORRECTED


class Terms(NamedTuple):
    """In the order of `TERMS_FIELDS`."""

    made: Provision
    start: Provision
    end: Provision
    renewal: Provision
    notice: Provision
    convenience: Provision
    automatic: Provision  # counts only with a verdict


def replaces(field_id: str, cell: Cell) -> bool:
    """Whether an amendment's answer takes the place of its agreement's. Most amendments name no end of their own."""
    if not cell.status.is_present:
        return False
    if cell.verdict or field_id == CONVENIENCE:
        return True
    is_new_end = (
        field_id == EXPIRATION_DATE and cell.status is Status.FOUND
    )  # even an illegible date replaces the agreement's
    return (bool(cell.values) or is_new_end) and PERPETUAL not in cell.values


def last_word(field_id: str, ids: Sequence[int], column: Mapping[int, Cell]) -> int:
    """Of an agreement and its amendments in order, the id of the one whose answer is in force."""
    if len(ids) == 1:
        return ids[0]
    return next((one for one in reversed(ids[1:]) if replaces(field_id, column.get(one, UNREAD))), ids[0])

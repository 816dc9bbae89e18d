"""One field of one contract, as an export words it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from lexdesk.core.answer import Status
from lexdesk.core.display import details_in_words, qualified
from lexdesk.core.fields import PERPETUAL, Field, Group, ValueType
from lexdesk.core.records import Cell
from lexdesk.core.sums import sum_parts
from lexdesk.export.answer_text import UNKNOWN, answer_words, details_line, review_words

_FIRST_EXCEL_YEAR = 1901


class Money(NamedTuple):
    currency: str
    amount: Decimal

    def __str__(self) -> str:
        return f"{self.currency} {self.amount}".strip()


@dataclass(frozen=True, eq=False)
class WordedAnswer:
    """Contracts with the same answer share one, so that it is worded once."""

    field: Field
    cell: Cell
    is_disputed: bool = False

    @cached_property
    def details_line(self) -> str:
        side = {"side": self.cell.reads_as.lower()} if self.cell.values and self.cell.reads_as else {}
        return details_line(side | self.cell.details) if self.is_present else ""

    @property
    def details_in_words(self) -> list[str]:
        """The details, without "us" and "them", which would mean someone else to the file's recipient."""
        return details_in_words(self.cell.details) if self.is_present else []

    @property
    def is_own(self) -> bool:
        """Whether this is one of people's own columns, which has no clause and no review."""
        return self.field.group is Group.OWN

    @property
    def is_present(self) -> bool:
        return self.cell.status.is_present

    @cached_property
    def is_plainly_absent(self) -> bool:
        """Whether it was not found and has no verdict or note."""
        cell = self.cell
        return cell.status is Status.NOT_FOUND and not (cell.verdict or cell.note or cell.lapsed or self.is_disputed)

    @property
    def words(self) -> str:
        """The bare answer, for beside its details."""
        cell = self.cell
        if cell.status is Status.NOT_FOUND and cell.verdict:
            return qualified(self.field, cell)
        return answer_words(self.field, cell.status, cell.values, cell.reads_as)

    @cached_property
    def whole_words(self) -> str:
        """With the details that change its meaning, such as business days."""
        cell = self.cell
        if cell.status is Status.UNKNOWN:
            return UNKNOWN
        words = qualified(self.field, replace(cell, reads_as="") if cell.values else cell)
        return f"Possible: {words}" if cell.status is Status.POSSIBLE and cell.values else words

    @property
    def measure(self) -> date | Money | None:
        """The value as a date or a sum. None unless found, so that nobody sorts or adds up a doubtful one."""
        kind, values = self.field.value_type, self.cell.values
        if len(values) != 1 or self.cell.status is not Status.FOUND:
            return None
        if kind is ValueType.SUM:
            return Money(*sum_parts(values[0]))
        if kind is ValueType.DATE and values != (PERPETUAL,):
            return day if (day := date.fromisoformat(values[0])).year >= _FIRST_EXCEL_YEAR else None
        return None

    @cached_property
    def review(self) -> str:
        return "Reviewers disagree" if self.is_disputed else review_words(self.cell)

"""What a column's filter lets through."""

from collections.abc import Iterable
from dataclasses import dataclass

from lexdesk.core import display
from lexdesk.core.answer import Status
from lexdesk.core.fields import Field, ValueType
from lexdesk.core.records import Cell, Contract, FileState
from lexdesk.core.sides import Side
from lexdesk.core.sums import are_comparable, sum_parts
from lexdesk.gui.grid.columns import FOLDER, Column
from lexdesk.gui.snapshot import Snapshot
from lexdesk.jobs.watching import MISSING

# A file that failed or still waits has no answers. It counts as unread, and so never as a "No".
NO_ANSWER = Cell(Status.UNKNOWN)


@dataclass(frozen=True, slots=True)
class ColumnFilter:
    """`kinds` are statuses for a field and tags for a file. `low` and `high` are values, and are included."""

    kinds: frozenset[str] = frozenset()
    verified: bool | None = None
    text: str = ""
    low: str = ""
    high: str = ""
    blank: bool = False  # only the cells that have no value
    picked: frozenset[str] = frozenset()  # of a pick-list's choices or of tags

    def __bool__(self) -> bool:
        return self != ColumnFilter()

    def apply(self, snapshot: Snapshot, column: Column, ids: list[int]) -> list[int]:
        if column.field is not None:
            cells = snapshot.columns.get(column.id)
            return [] if cells is None else self._by_answer(column.field, cells, ids)
        contracts, text = snapshot.contracts, self.text.casefold()
        if self.kinds:
            ids = [one for one in ids if not self.kinds.isdisjoint(kinds_of(contracts[one]))]
        if text and column is FOLDER:
            return [one for one in ids if text in "/".join(snapshot.folders[one]).casefold()]
        names = snapshot.names
        return (
            [one for one in ids if text in f"{names.get(one, '')}\n{contracts[one].source.name}".casefold()]
            if text
            else ids
        )

    def describe_kinds(self, column: Column) -> str:
        statuses = [word for status, word in display.STATUS_WORDS.items() if status in self.kinds]
        return " or ".join(statuses if column.field else sorted(self.kinds)).lower()

    def describe(self, column: Column) -> str:
        field = column.field
        parts = [self.describe_kinds(column), self.text and f"“{self.text}”", "no value" if self.blank else ""]
        parts.append(" or ".join(sorted(self.picked)))
        if field is not None:
            low, high = (display.format_value(field, value) for value in (self.low, self.high))
            parts.append(f"{low} to {high}" if low and high else (low and f"from {low}") or (high and f"up to {high}"))
        if self.verified is not None:
            parts.append("verified" if self.verified else "not verified")
        return f"{column.label}: {', '.join(part for part in parts if part)}"

    def _by_answer(self, field: Field, cells: dict[int, Cell], ids: list[int]) -> list[int]:
        if self.kinds:
            ids = [one for one in ids if cells.get(one, NO_ANSWER).status in self.kinds]
        if self.verified is not None:
            ids = [one for one in ids if (cells.get(one, NO_ANSWER).verdict is not None) == self.verified]
        if self.blank:
            ids = [one for one in ids if not cells.get(one, NO_ANSWER).values]
        if self.picked:
            ids = [one for one in ids if not self.picked.isdisjoint(cells.get(one, NO_ANSWER).values)]
        if self.text.casefold() in tuple(Side) and any(cell.reads_as and cell.values for cell in cells.values()):
            side = self.text.casefold()
            ids = [one for one in ids if side in cells.get(one, NO_ANSWER).reads_as.lower().split()]
        elif self.text or self.low or self.high:
            wanted = self._among(field, {value for cell in cells.values() for value in cell.values})
            ids = [one for one in ids if not wanted.isdisjoint(cells.get(one, NO_ANSWER).values)]
        return ids

    def _among(self, field: Field, values: Iterable[str]) -> set[str]:
        if text := self.text.casefold():
            return {value for value in values if text in value.casefold()}
        if field.value_type is ValueType.SUM:
            named = [sum_parts(bound)[0] for bound in (self.low, self.high) if bound]
            values = [value for value in values if all(are_comparable(one, sum_parts(value)[0]) for one in named)]
        low, high = display.magnitude(field, self.low), display.magnitude(field, self.high)
        return {
            value
            for value in values
            if (size := display.magnitude(field, value)) is not None
            and (low is None or low <= size)
            and (high is None or size <= high)
        }


def kinds_of(contract: Contract) -> list[str]:
    """The words that a file can be filtered by: its state, then its cautions."""
    cautions = dict.fromkeys(display.CAUTION_WORDS[caution.kind] for caution in contract.cautions)
    return [display.STATE_WORDS[contract.state], *cautions]


def tags_of(contract: Contract, snapshot: Snapshot) -> list[str]:
    """What is new about a file, and what is unusual about one that has answers."""
    state, *tags = kinds_of(contract)
    if contract.state is FileState.ANALYSED and contract.message:
        tags.insert(0, "Missing" if contract.message == MISSING else "Not read again")
    elif contract.state in (FileState.PARTIAL, FileState.DUPLICATE):
        tags.insert(0, state)
    news = snapshot.news.get(contract.id)
    return [*tags, news] if news and news not in tags else tags

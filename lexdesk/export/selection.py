"""Which contracts and fields an export holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

from msgspec import structs
from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Answer, Status
from lexdesk.core.errors import ExportError
from lexdesk.core.fields import PARTIES, Field, Group
from lexdesk.core.records import Cell, Contract
from lexdesk.derivation.deadline_answers import CLAUSE_BEHIND, as_answer
from lexdesk.portfolio import columns
from lexdesk.portfolio.companies import counterparties
from lexdesk.portfolio.families import under_agreements
from lexdesk.store import Store, contents, decisions, own_columns, queries

OnProgress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Finding:
    """One field of one contract."""

    field: Field
    cell: Cell

    @property
    def details(self) -> dict[str, str]:
        side = {"side": self.cell.reads_as.lower()} if self.cell.values and self.cell.reads_as else {}
        return side | self.cell.details if self.is_present else {}

    @property
    def is_own(self) -> bool:
        """The value in one of people's own columns, which has no clause and no review."""
        return self.field.group is Group.OWN

    @property
    def is_present(self) -> bool:
        return self.cell.status.is_present


@dataclass(frozen=True, slots=True)
class Item:
    """One contract. A file that was not read has no digest and no analysis, and all its fields are unknown."""

    contract: Contract
    digest: str
    findings: tuple[Finding, ...]
    analysis: Analysis | None


class Selection:
    """Reads one contract at a time, so that a large library never lies in memory.

    Notes and local folders are taken out here, unless asked for, so that no format can pass them on.
    """

    def __init__(
        self,
        store: Store,
        ids: Iterable[int] | None,
        field_ids: Iterable[str] | None,
        on_progress: OnProgress | None,
        *,
        notes: bool = False,
        paths: bool = False,
        amended: bool = False,
    ) -> None:
        self._notes, self._paths = notes, paths
        self._store = store
        self._on_progress = on_progress
        with store.reading() as db:
            self.fields = chosen_fields(queries.fields(db), field_ids)
            self._own = [field.id for field in self.fields if field.group is Group.OWN]
            self._known = {contract.id: contract for contract in queries.contracts(db)}
            has_sides = decisions.own_names(db) and any(field.id == PARTIES for field in self.fields)
            self.counterparties = counterparties(db, queries.column(db, PARTIES)) if has_sides else None
            wanted = dict.fromkeys(self._known if ids is None else ids)
            if any(one not in self._known for one in wanted):
                raise ExportError("A chosen contract is no longer in the library. Choose again.")
            if amended:
                wanted = dict.fromkeys(under_agreements(db, wanted))
            chosen = None if len(wanted) == len(self._known) else wanted
            # The cells that a contract's own answers do not give, by field.
            self._shared = {
                field.id: columns.deadline_column(db, field.id, chosen)
                if field.group is Group.DEADLINES
                else columns.amended_cells(db, field, chosen)
                for field in self.fields
                if amended or field.group is Group.DEADLINES
            }
        self.contracts = [self._with_original_named(self._known[one]) for one in wanted]

    def items(self, *, with_analysis: bool) -> Iterator[Item]:
        for done, contract in enumerate(self.contracts, 1):
            with self._store.reading() as db:
                item = self._item(db, contract, with_analysis)
            yield item
            if self._on_progress:
                self._on_progress(done, len(self.contracts))

    def _item(self, db: Database, contract: Contract, with_analysis: bool) -> Item:
        if not self._paths:
            contract = replace(contract, source=replace(contract.source, path=Path(contract.source.path.name)))
        content_id = queries.content_id(db, contract.id)
        unknown = Cell(Status.UNKNOWN)
        cells = {one: own_columns.cells(db, one, [contract.id]).get(contract.id, unknown) for one in self._own}
        if content_id is None:
            return Item(
                contract, "", tuple(Finding(field, cells.get(field.id, unknown)) for field in self.fields), None
            )
        shared = {field_id: own[contract.id] for field_id, own in self._shared.items() if contract.id in own}
        cells |= queries.cells(db, contract.id) | shared
        if not self._notes:
            cells |= {field_id: structs.replace(cell, note="") for field_id, cell in cells.items() if cell.note}
        analysis = contents.analysis(db, content_id) if with_analysis else None
        if analysis is not None:
            for field_id, cell in shared.items():
                analysis.answers[field_id] = _as_answer(field_id, cell, analysis)
        findings = [Finding(field, cells.get(field.id, unknown)) for field in self.fields]
        digest = db.execute("SELECT digest FROM contents WHERE id = ?", [content_id]).fetchone()[0]
        return Item(contract, digest, tuple(findings), analysis)

    def _with_original_named(self, contract: Contract) -> Contract:
        if contract.duplicate_of is None:
            return contract
        original = self._known[contract.duplicate_of].source.name
        return replace(contract, message=f"The same file as {original}. {contract.message}".strip())


def _as_answer(field_id: str, cell: Cell, analysis: Analysis) -> Answer:
    """An amendment's answer has no evidence in the agreement's text."""
    if field_id in CLAUSE_BEHIND:
        return as_answer(field_id, cell, analysis.answers)
    return Answer(cell.status, cell.values, (), cell.details, cell.fact)


def chosen_fields(fields: Sequence[Field], field_ids: Iterable[str] | None) -> tuple[Field, ...]:
    """In the order asked for. No `field_ids` means all."""
    by_id = {field.id: field for field in fields}
    wanted = dict.fromkeys(by_id if field_ids is None else field_ids)
    for field_id in wanted:
        if field_id not in by_id:
            nearest = [one for one in by_id if field_id in one] or get_close_matches(field_id, by_id) or by_id
            raise ExportError(f"There is no field “{field_id}”. Try {', '.join(nearest)}.")
    return tuple(by_id[field_id] for field_id in wanted)

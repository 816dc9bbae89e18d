"""Which contracts and fields an export holds."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import structs
from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Answer, Status
from lexdesk.core.errors import CHOSEN_CONTRACT_GONE, ExportError
from lexdesk.core.fields import PARTIES, Field, Group
from lexdesk.core.records import AlertKind, Cell, Contract
from lexdesk.core.settings import Settings
from lexdesk.core.source import Source
from lexdesk.derivation.deadline_answers import CLAUSE_BEHIND, as_answer
from lexdesk.export.worded_answer import WordedAnswer
from lexdesk.portfolio import derived_columns
from lexdesk.portfolio.companies import Companies, counterparties
from lexdesk.portfolio.families import families, under_agreements
from lexdesk.store import Store, decisions, queries
from lexdesk.store.contents import StoredAnalysis
from lexdesk.store.database import plain_errors

OnCount = Callable[[int, int], None]
Fetch = Callable[[Database, int], StoredAnalysis]  # by the content's id
InWorkers = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # like `map`, in other processes
Result = TypeVar("Result")

FINDINGS_AT_ONCE = 20_000
_ANALYSES_AT_ONCE = 32
WORTH_WORKERS = 200  # contracts; fewer are done by the time that workers have started
_UNKNOWN = Cell(Status.UNKNOWN)


@dataclass(frozen=True, slots=True)
class Item:
    """One contract. A file that was not read has no digest and no analysis, and all its fields are unknown."""

    contract: Contract
    digest: str
    findings: tuple[WordedAnswer, ...]
    analysis: Analysis | None = None

    @property
    def was_read(self) -> bool:
        return bool(self.digest)


class _Fetched(NamedTuple):
    """An item whose analysis is still to be decoded."""

    item: Item
    stored: StoredAnalysis | None
    derived: dict[str, Cell]  # the cells that its own answers do not give

    def decoded(self) -> Item:
        if self.stored is None:
            return self.item
        analysis = self.stored.decoded()
        for field_id, cell in self.derived.items():
            analysis.answers[field_id] = _as_answer(field_id, cell, analysis)
        return replace(self.item, analysis=analysis)


class Selection:
    """Reads a few contracts at a time, so that a large library never lies in memory.

    Notes and local folders are taken out here, unless asked for, so that no format can pass them on.
    """

    def __init__(
        self,
        store: Store,
        ids: Iterable[int] | None,
        field_ids: Iterable[str] | None,
        on_progress: OnCount | None,
        in_workers: InWorkers,
        *,
        notes: bool = False,
        paths: bool = False,
        amended: bool = False,
        matter: str | None = None,
    ) -> None:
        self._notes, self._paths, self._amended = notes, paths, amended
        self._store = store
        self._on_progress, self._in_workers = on_progress, in_workers
        self.matter = matter_name(store.path) if matter is None else " ".join(matter.split())
        with store.reading() as db:
            self._catalogue = queries.fields(db)
            self.fields = chosen_fields(self._catalogue, field_ids)
            self._known = {contract.id: contract for contract in queries.contracts(db)}
            has_sides = decisions.own_names(db) and any(field.id == PARTIES for field in self.fields)
            self.counterparties = counterparties(db) if has_sides else None
            wanted = dict.fromkeys(self._known if ids is None else ids)
            if any(one not in self._known for one in wanted):
                raise ExportError(CHOSEN_CONTRACT_GONE)
            if amended:
                wanted = dict.fromkeys(under_agreements(db, wanted))
            self._families = families(db) if amended else {}
        self._ids = None if len(wanted) == len(self._known) else wanted
        self.contracts = [self._with_others_named(self._known[one]) for one in wanted]

    def with_fields(self, field_ids: Iterable[str]) -> "Selection":
        """The same selection, with further fields after its own."""
        wider = copy(self)
        wider.fields = chosen_fields(self._catalogue, [*(field.id for field in self.fields), *field_ids])
        return wider

    def row_names(self) -> dict[int, str]:
        return Companies(self._store).row_names(self._ids)

    def own_text(self, contract_id: int, field: Field) -> tuple[str, Analysis, WordedAnswer] | None:
        """A file's name, text and answer, whatever its amendments say."""
        with self._store.reading() as db:
            analysis, cells = queries.analysis(db, contract_id), queries.column(db, field.id, [contract_id])
        if analysis is None or contract_id not in cells:
            return None
        return self._known[contract_id].source.name, analysis, WordedAnswer(field, cells[contract_id])

    def items(self, fetch: Fetch | None = None) -> Iterator[Item]:
        """Without `fetch`, none has an analysis."""
        return self._counted(one.decoded() for batch in self._batches(fetch) for one in batch)

    def results(self, work: Callable[[Item], Result], fetch: Fetch) -> Iterator[tuple[Item, Result]]:
        """Each item, less its analysis, with what `work` makes of it whole. Workers share a large selection."""
        mapped = self._in_workers if len(self.contracts) >= WORTH_WORKERS else map
        awaiting: deque[Item] = deque()

        def sent(batch: list[_Fetched]) -> list[_Fetched]:
            awaiting.extend(one.item for one in batch)
            return batch

        results = chain.from_iterable(mapped(partial(_worked_on, work), map(sent, self._batches(fetch))))
        return self._counted((awaiting.popleft(), result) for result in results)

    def _counted(self, each: Iterable[Result]) -> Iterator[Result]:
        with plain_errors(self._store.path):  # damage may show only in decoding
            for done, one in enumerate(each, 1):
                yield one
                if self._on_progress:
                    self._on_progress(done, len(self.contracts))

    def _batches(self, fetch: Fetch | None) -> Iterator[list[_Fetched]]:
        with self._store.reading() as db:
            # The cells that a contract's own answers do not give, by field.
            shared = {
                field.id: derived_columns.deadline_column(db, field.id, self._ids)
                if field.group is Group.DEADLINES
                else derived_columns.amended_cells(db, field, self._ids)
                for field in self.fields
                if self._amended or field.group is Group.DEADLINES
            }
        step = _ANALYSES_AT_ONCE if fetch else FINDINGS_AT_ONCE // (len(self.fields) + 1) + 1
        for start in range(0, len(self.contracts), step):
            with self._store.reading() as db:
                batch = list(self._fetched(db, self.contracts[start : start + step], shared, fetch))
            yield batch

    def _fetched(
        self, db: Database, contracts: Sequence[Contract], shared: dict[str, dict[int, Cell]], fetch: Fetch | None
    ) -> Iterator[_Fetched]:
        ids = [contract.id for contract in contracts]
        read = queries.digests(db, ids)
        by_field = [self._findings(db, field, ids, shared.get(field.id, {})) for field in self.fields]
        for contract, *findings in zip(contracts, *by_field, strict=True):
            if disputed := {alert.field_id for alert in contract.alerts if alert.kind is AlertKind.DISPUTE}:
                findings = [replace(one, is_disputed=one.field.id in disputed) for one in findings]
            content_id, digest = read.get(contract.id, (None, ""))
            yield _Fetched(
                Item(contract if self._paths else _without_folder(contract), digest, tuple(findings)),
                fetch(db, content_id) if fetch and content_id else None,
                {field_id: cells[contract.id] for field_id, cells in shared.items() if contract.id in cells},
            )

    def _findings(self, db: Database, field: Field, ids: Sequence[int], shared: dict[int, Cell]) -> list[WordedAnswer]:
        own = {} if field.group is Group.DEADLINES else queries.column(db, field.id, ids, scored=False)
        cells = [shared.get(one) or own.get(one, _UNKNOWN) for one in ids]
        findings = {
            key: WordedAnswer(field, structs.replace(cell, note="") if cell.note and not self._notes else cell)
            for key, cell in dict(zip(map(id, cells), cells, strict=True)).items()
        }
        return list(map(findings.__getitem__, map(id, cells)))

    def _with_others_named(self, contract: Contract) -> Contract:
        """Adds remarks that name the file that it duplicates, and the amendments that its row includes."""
        lines = []
        if contract.duplicate_of is not None:
            lines.append(f"The same file as {self._known[contract.duplicate_of].source.name}.")
        if (family := self._families.get(contract.id)) and family.amendments:
            lines.append(f"As amended by {'; '.join(self._known[one].source.name for one in family.ids[1:])}.")
        return replace(contract, message=" ".join((*lines, contract.message)).strip()) if lines else contract


def matter_name(library: Path) -> str:
    """The library's name, or nothing for the default library."""
    return "" if library.name == Settings().library_path.name else library.stem


def _worked_on(work: Callable[[Item], Result], batch: list[_Fetched]) -> list[Result]:
    return [work(one.decoded()) for one in batch]


def _without_folder(contract: Contract) -> Contract:
    return replace(contract, source=Source(Path(contract.source.path.name), contract.source.members))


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

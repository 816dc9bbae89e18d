"""What the library held when last read, kept in memory so that painting, sorting and filtering ask nothing of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from lexdesk.core.answer import Status
from lexdesk.core.fields import KEY_FIELDS, PARTIES, Field, Group
from lexdesk.core.records import Cell, Contract, FileState
from lexdesk.core.source import Source
from lexdesk.derivation.deadline_answers import CLAUSE_BEHIND
from lexdesk.gui.worker import Worker
from lexdesk.jobs.watching import News
from lexdesk.library import Library

GATHER_MS = 250  # an import reports every file; the window follows a few times a second

CLOCK_MS = 60_000  # a window is left open overnight
NAME_COLUMN = "file:name"

Folder = tuple[str, ...]


def has_problem(contract: Contract) -> bool:
    """Failed, locked or partly read; or read once, and no longer readable."""
    return bool(contract.message) and contract.state is not FileState.WAITING


@dataclass(frozen=True, slots=True)
class _Reading:
    ids: set[int] | None  # None is the whole library
    contracts: list[Contract]
    folders: dict[int, Folder]
    columns: dict[str, dict[int, Cell]]
    needs_review: set[int]
    fields: tuple[Field, ...]
    own: tuple[str, ...]
    watched: list[Path]
    news: dict[int, str]
    names: dict[int, str]
    agreements: dict[int, int]
    related: set[int]


class Snapshot(QObject):
    changed = Signal(object)  # the ids that changed, or None for any
    column_arrived = Signal(str)
    fields_changed = Signal(list)  # the ids of those that are new

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.library = library
        self.fields = {field.id: field for field in library.fields()}
        self.contracts = {contract.id: contract for contract in library.contracts()}
        self.folders = _folders(self.contracts.values())
        self.columns: dict[str, dict[int, Cell]] = {}
        self.needs_review: set[int] = set()
        self.just_added: set[int] = set()  # by the last import since the window opened
        self.own = library.companies.own()
        self.watched = library.watched.folders()
        self.news: dict[int, str] = {}  # a word for each file that has changed in a watched folder
        self.names: dict[int, str] = {}  # by counterparty and title, where those were found
        self.is_amended = False  # whether an agreement's cells are those in force under its amendments
        self.agreements: dict[int, int] = {}  # by amendment, while `is_amended`
        self._related: set[int] = set()  # in some family, as last read
        self._has_names = False
        self._today = date.today()
        self._wanted: set[str] = set()
        self._stale: set[int] = set()
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=GATHER_MS)
        self._timer.timeout.connect(self._read_stale)
        clock = QTimer(self, interval=CLOCK_MS)
        clock.timeout.connect(self._follow_the_day)
        clock.start()

    def cell(self, contract_id: int, field_id: str) -> Cell | None:
        column = self.columns.get(field_id)
        return None if column is None else column.get(contract_id)

    def name_of(self, contract: Contract) -> str:
        return self.names.get(contract.id) or contract.source.name

    def clause_behind(self, contract_id: int, field_id: str) -> tuple[int, str]:
        """The contract and the field that a cell's answer comes from."""
        cell = self.cell(contract_id, field_id)
        is_derived = field_id in self.fields and self.fields[field_id].group is Group.DEADLINES
        return (cell and cell.source_id) or contract_id, CLAUSE_BEHIND[field_id] if is_derived else field_id

    def set_amended(self, is_amended: bool) -> None:
        if is_amended != self.is_amended:
            self.is_amended = is_amended
            self.refresh()

    def in_state(self, *states: FileState) -> list[int]:
        return [contract.id for contract in self.contracts.values() if contract.state in states]

    def is_watched(self, path: Path) -> bool:
        return any(path.is_relative_to(folder) for folder in self.watched)

    def keep_columns(self, field_ids: Iterable[str]) -> None:
        """Only the columns on show are held. They arrive one by one, from the left."""
        wanted = list(field_ids)
        self.columns = {key: column for key, column in self.columns.items() if key in wanted}
        for field_id in wanted:
            if field_id not in self._wanted:
                self._read_column(field_id)
        self._wanted = set(wanted)
        if not self._has_names:
            self._has_names = True
            self._worker.run(self.library.companies.row_names, self._take_names)
        self.refresh(())  # for the families, which only some columns need

    def refresh(self, ids: Iterable[int] | None = None, then: Callable[[], object] | None = None) -> None:
        """Reads these contracts again, with their duplicates and the list of fields."""
        among = None if ids is None else self._with_duplicates({*ids, *self._stale})
        self._stale = set()
        field_ids = tuple(self._wanted)
        self._worker.run(lambda: self._read(among, field_ids), lambda reading: self._take(reading, then))

    def refresh_soon(self, ids: Iterable[int]) -> None:
        """At once after a quiet spell, and then with whatever has gathered meanwhile."""
        self._stale.update(ids)
        if not self._timer.isActive():
            self._read_stale()

    def _read_stale(self) -> None:
        if self._stale:
            self._timer.start()
            if not self._worker.is_busy:
                self.refresh(())

    def _with_duplicates(self, ids: set[int]) -> set[int]:
        copies = [(contract.id, contract.duplicate_of) for contract in self.contracts.values() if contract.duplicate_of]
        ids |= {original for copy, original in copies if copy in ids}
        return ids | {copy for copy, original in copies if original in ids}

    def _follow_the_day(self) -> None:
        if self._today != date.today():
            self._today = date.today()
            self.refresh()

    def _take_names(self, names: dict[int, str]) -> None:
        self.names = names
        self.column_arrived.emit(NAME_COLUMN)

    def _read_column(self, field_id: str) -> None:
        def take(column: dict[int, Cell]) -> None:
            if field_id in self._wanted:
                self.columns[field_id] = column
                self.column_arrived.emit(field_id)

        self._worker.run(lambda: self._cells(field_id, None), take)

    def _cells(self, field_id: str, ids: set[int] | None) -> dict[int, Cell]:
        """Once the user has named their own company, the parties' column holds only the others."""
        cells = self.library.column(field_id, ids, amended=self.is_amended)
        if field_id == PARTIES and cells and self.library.companies.own():
            others = self.library.companies.counterparties(ids)
            return {one: replace(cell, values=others.get(one, ())) for one, cell in cells.items()}
        return {one: _shared(cell) for one, cell in cells.items()}

    def _read(self, ids: set[int] | None, field_ids: tuple[str, ...]) -> _Reading:
        library = self.library
        shows_families = self.is_amended or any(one in CLAUSE_BEHIND for one in field_ids)
        families = library.families.all() if shows_families else []
        related = {one for family in families for one in family.ids}
        if ids:  # a change to one contract may change its whole family, or leave it in another
            ids = ids | related | self._related
        contracts, watched = library.contracts(ids), library.watched.folders()
        fields = library.fields()
        reviewed = [*KEY_FIELDS, *(field.id for field in fields if field.group is Group.TAUGHT)]
        return _Reading(
            ids=ids,
            contracts=contracts,
            folders=_folders(contracts),
            columns={field_id: self._cells(field_id, ids) for field_id in field_ids},
            needs_review=library.needs_review(reviewed),
            fields=fields,
            own=library.companies.own(),
            watched=watched,
            news=_in_words(library.watched.news()) if watched else {},
            names=library.companies.row_names(ids),
            agreements={one: family.agreement_id for family in families for one in family.ids[1:] if self.is_amended},
            related=related,
        )

    def _take(self, reading: _Reading, then: Callable[[], object] | None) -> None:
        stale = list(self.contracts) if reading.ids is None else reading.ids
        held = {key: column for key, column in reading.columns.items() if key in self.columns}
        tables: list[dict[int, Any]] = [self.contracts, self.folders, self.names, *(self.columns[key] for key in held)]
        for table in tables:
            for contract_id in stale:
                table.pop(contract_id, None)
        self.contracts.update((contract.id, contract) for contract in reading.contracts)
        self.folders.update(reading.folders)
        self.names.update(reading.names)
        self._related, heads = self._with_duplicates(reading.related) if reading.related else set(), reading.agreements
        copies = (one for one in self.contracts.values() if one.duplicate_of in heads) if heads else ()
        self.agreements = heads | {one.id: heads[one.duplicate_of or 0] for one in copies}
        for field_id, column in held.items():
            self.columns[field_id].update(column)
        self.needs_review, self.watched, self.news = reading.needs_review, reading.watched, reading.news
        self.changed.emit(reading.ids)
        if (reading.fields, reading.own) != (tuple(self.fields.values()), self.own):
            new = [field.id for field in reading.fields if field.id not in self.fields]
            self.fields, self.own = {field.id: field for field in reading.fields}, reading.own
            self.fields_changed.emit(new)
        if then is not None:
            then()


def _shared(cell: Cell) -> Cell:
    """Reuses equal cells. Most hold only a status and a score, and a library may have half a million."""
    if cell.values or cell.verdict or cell.note or cell.lapsed or cell.details or cell.reads_as or cell.source_id:
        return cell
    return _bare(cell.status, round(cell.score, 3))


@cache
def _bare(status: Status, score: float) -> Cell:
    return Cell(status, score=score)


def _in_words(news: News) -> dict[int, str]:
    kinds = {"New": news.new, "Moved": news.moved, "Changed": news.changed, "Missing": news.missing}
    return {one: word for word, ids in kinds.items() for one in ids}


def _folders(contracts: Iterable[Contract]) -> dict[int, Folder]:
    return {contract.id: _folder_of(contract.source) for contract in contracts}


def _folder_of(source: Source) -> Folder:
    """An archive counts as a folder."""
    inner = (part for member in source.whole.members for part in PurePosixPath(member).parts)
    return (*source.path.parts, *inner)[:-1]

"""Reading a library's contracts and answers, searching them, and reaching their originals."""

import os.path
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Span
from lexdesk.core.fields import Field
from lexdesk.core.options import ReadOptions
from lexdesk.core.records import Cell, Contract, Hit
from lexdesk.jobs import originals
from lexdesk.jobs.originals import PageRenderer
from lexdesk.jobs.tasks import Original
from lexdesk.library.base import LibraryBase, absolute
from lexdesk.portfolio import derived_columns
from lexdesk.portfolio.overview import Chart, overview
from lexdesk.portfolio.wordings import Wording, wordings
from lexdesk.search import SearchResult
from lexdesk.store import files, queries, saved_searches


class Browsing(LibraryBase):
    def fields(self) -> tuple[Field, ...]:
        with self._store.reading() as db:
            return queries.fields(db)

    def contracts(self, ids: Iterable[int] | None = None) -> list[Contract]:
        """All the contracts, or those of `ids` that still exist."""
        with self._store.reading() as db:
            return queries.contracts(db, ids)

    def contract(self, contract_id: int) -> Contract:
        with self._store.reading() as db:
            return queries.contract(db, contract_id)

    def column(self, field_id: str, ids: Iterable[int] | None = None, *, amended: bool = False) -> dict[int, Cell]:
        """One field, by contract id. A contract that was never read has no cell.

        If `amended`, an agreement has the answer that is in force under its amendments.
        """
        with self._store.reading() as db:
            return derived_columns.column(db, field_id, ids, amended=amended)

    def cells(self, contract_id: int) -> dict[str, Cell]:
        with self._store.reading() as db:
            return queries.cells(db, contract_id)

    def quotation(self, contract_id: int, field_id: str) -> str:
        with self._store.reading() as db:
            return queries.quotation(db, contract_id, field_id)

    def analysis(self, contract_id: int) -> Analysis | None:
        """Text, outline and answers, with what people entered in place of the models' answers."""
        with self._store.reading() as db:
            return queries.analysis(db, contract_id)

    def overview(self, today: date | None = None, ids: Iterable[int] | None = None) -> tuple[Chart, ...]:
        with self._store.reading() as db:
            return overview(db, today or date.today(), ids)

    def wordings(self, field_id: str, ids: Iterable[int] | None = None) -> list[Wording]:
        """One field's clauses, grouped by their wording, the commonest first."""
        with self._store.reading() as db:
            return wordings(db, field_id, ids)

    # Originals

    def original_is_present(self, contract_id: int) -> bool:
        return os.path.isfile(self.contract(contract_id).source.path)  # noqa: PTH113 (never raises)

    def relink(self, contract_id: int, path: Path | str) -> list[int]:
        """Points a contract at the same bytes in a new place. Gives the contracts that changed."""
        return originals.relink(self._store, self._viewer, contract_id, absolute(path))

    def page_renderer(self, contract_id: int, password: str | None = None) -> PageRenderer:
        with self._store.reading() as db:
            source, digest = queries.contract(db, contract_id).source, files.expected_digest(db, contract_id)
        return PageRenderer(self._viewer, Original(source, digest, ReadOptions(password=password)))

    # Searching

    def search(self, query: str, limit: int | None = None, *, closely: bool = False) -> SearchResult:
        """`closely` has a model read the first results of a search by meaning, which takes a second or two."""
        return self._searcher.search(query, limit, closely=closely)

    def hits(self, query: str, contract_id: int, limit: int = 3) -> list[Hit]:
        return self._searcher.hits(query, contract_id, limit)

    def find_similar(self, contract_id: int, spans: Sequence[Span]) -> list[tuple[int, Hit]]:
        return self._searcher.find_similar(contract_id, spans)

    def saved_searches(self) -> dict[str, str]:
        with self._store.reading() as db:
            return saved_searches.load(db)

    def save_search(self, name: str, query: str) -> None:
        with self._store.writing() as db:
            saved_searches.save(db, name, query)

    def delete_search(self, name: str) -> None:
        with self._store.writing() as db:
            saved_searches.delete(db, name)

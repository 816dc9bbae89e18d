"""A library as one transaction sees it. Each part is read when it is first needed, for all contracts at once."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cached_property

from sqlite_utils import Database

from lexdesk.core.answer import PRESENT
from lexdesk.core.companies import company_key
from lexdesk.core.errors import CONTRACT_GONE, LibraryError
from lexdesk.core.fields import EFFECTIVE_DATE, PERPETUAL
from lexdesk.core.records import Cell
from lexdesk.store import non_contracts, queries


class LibrarySnapshot:
    """Identical files are one document, which goes by the id of the first."""

    def __init__(self, db: Database, ids: Iterable[int] | None = None) -> None:
        self.db = db
        self.contents = queries.content_ids(db, ids)
        self.chosen = None if ids is None else list(self.contents)
        self.copies: dict[int, list[int]] = defaultdict(list)  # by document, its own id first
        self._documents: dict[int, int] = {}
        self._columns: dict[str, dict[int, Cell]] = {}
        self._values: dict[str, dict[int, tuple[str, ...]]] = {}
        firsts: dict[int, int] = {}
        for contract_id, content_id in self.contents.items():
            first = contract_id if content_id is None else firsts.setdefault(content_id, contract_id)
            self._documents[contract_id] = first
            self.copies[first].append(contract_id)
        self.non_contracts = non_contracts.ids(db)
        self.by_content = {content: one for content, one in firsts.items() if one not in self.non_contracts}

    def document(self, contract_id: int) -> int:
        if contract_id not in self._documents:
            raise LibraryError(CONTRACT_GONE)
        return self._documents[contract_id]

    def column(self, field_id: str) -> dict[int, Cell]:
        if field_id not in self._columns:
            self._columns[field_id] = queries.column(self.db, field_id, self.chosen)
        return self._columns[field_id]

    def values(self, contract_id: int, field_id: str) -> tuple[str, ...]:
        if field_id not in self._values:
            self._values[field_id] = queries.values(self.db, field_id, self.chosen, PRESENT)
        return self._values[field_id].get(contract_id, ())

    def title(self, contract_id: int) -> str:
        return " ".join(self.values(contract_id, "document_name"))

    def days(self, contract_id: int) -> list[date]:
        """The document's agreement date, then its effective date."""
        values = (*self.values(contract_id, "agreement_date"), *self.values(contract_id, EFFECTIVE_DATE))
        return [date.fromisoformat(value) for value in values if value != PERPETUAL]

    @cached_property
    def parties(self) -> dict[int, frozenset[str]]:
        """The keys of the companies, by document."""
        return {one: frozenset(filter(None, map(company_key, self.values(one, "parties")))) for one in self.copies}

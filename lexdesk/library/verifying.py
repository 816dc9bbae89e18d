"""People's verdicts, corrections and notes."""

from collections.abc import Iterable, Sequence

from lexdesk.core.document import Span
from lexdesk.core.facts import Fact
from lexdesk.core.records import Change
from lexdesk.library.base import LibraryBase
from lexdesk.store import queries, verification


class Verifying(LibraryBase):
    """Each edit is one step to undo, and gives the contracts that it changed, duplicates included."""

    def needs_review(self, field_ids: Iterable[str] | None = None) -> set[int]:
        """The contracts with a lapsed verdict, or with an unverified possible or unread answer in these fields."""
        with self._store.reading() as db:
            return queries.needs_review(db, field_ids)

    def review_queue(self, field_id: str, ids: Iterable[int] | None = None) -> list[int]:
        """The unverified contracts, least certain first, one for each set of duplicates."""
        with self._store.reading() as db:
            return queries.review_queue(db, field_id, ids)

    def confirm(self, ids: Iterable[int], field_id: str) -> list[int]:
        with self._store.writing() as db:
            return verification.confirm(db, ids, field_id)

    def mark_absent(self, ids: Iterable[int], field_id: str) -> list[int]:
        with self._store.writing() as db:
            return verification.mark_absent(db, ids, field_id)

    def correct(
        self,
        contract_id: int,
        field_id: str,
        values: Iterable[str] | None = None,
        spans: Sequence[Span] | None = None,
        fact: Fact | None = None,
    ) -> list[int]:
        """`values` are as a person types them. `spans` become the evidence. `fact` corrects any of its parts."""
        with self._store.writing() as db:
            return verification.correct(db, contract_id, field_id, values, spans, fact)

    def set_note(self, contract_id: int, field_id: str, text: str) -> list[int]:
        with self._store.writing() as db:
            return verification.set_note(db, contract_id, field_id, text)

    def undo(self) -> list[Change]:
        with self._store.writing() as db:
            return verification.undo(db)

    def history(self, contract_id: int | None = None, field_id: str | None = None) -> list[Change]:
        """The latest change first."""
        with self._store.reading() as db:
            return queries.history(db, contract_id, field_id)

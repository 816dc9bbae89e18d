"""Yes-or-no fields that a person teaches by example. docs/teaching.md describes them."""

import threading
from collections.abc import Collection, Iterable
from dataclasses import replace

from sqlite_utils import Database

from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, Group
from lexdesk.store import Store, queries, taught
from lexdesk.teaching.filling import basis, fill_in, learn_and_fill
from lexdesk.teaching.naming import named, tidied

__all__ = ["Teaching", "fill_in"]


class Teaching:
    """`reserved` are the names that no field may have. Safe to call from several threads."""

    def __init__(self, store: Store, reserved: Collection[str]) -> None:
        self._store, self._reserved = store, reserved
        self._lock = threading.Lock()

    def teach(self, name: str, examples: Iterable[str], question: str = "") -> Field:
        """Adds a field, and answers it for every contract, now and in later imports."""
        with self._lock:
            with self._store.reading() as db:
                field = named(name, question, queries.fields(db), self._reserved)
            learn_and_fill(self._store, field, tidied(examples))
        return field

    def examples(self, field_id: str) -> tuple[str, ...]:
        with self._store.reading() as db:
            return taught.examples(db, _taught(db, field_id).id)

    def set_examples(self, field_id: str, examples: Iterable[str]) -> list[int]:
        """Learns the field anew. Verdicts stay. Gives the contracts whose answer changed."""
        with self._lock:
            with self._store.reading() as db:
                field = _taught(db, field_id)
            return learn_and_fill(self._store, field, tidied(examples))

    def improve(self) -> list[int]:
        """Learns anew each field that has new verdicts or a much larger library. Gives the contracts that changed."""
        with self._lock:
            with self._store.reading() as db:
                bases = taught.bases(db)
                behind = {
                    field: taught.examples(db, field.id)
                    for field in taught.fields(db)
                    if basis(db, field.id) != bases[field.id]
                }
            return sorted({one for lesson in behind.items() for one in learn_and_fill(self._store, *lesson)})

    def rename(self, field_id: str, name: str, question: str = "") -> Field:
        """The id stays, and so does the question unless a new one is given."""
        with self._lock, self._store.writing() as db:
            old = _taught(db, field_id)
            others = [field for field in queries.fields(db) if field != old]
            field = replace(named(name, question or old.question, others, self._reserved), id=field_id)
            taught.rename(db, field)
        return field

    def remove(self, field_id: str) -> None:
        """Erases the field with its examples, answers, verdicts, notes and history. This can't be undone."""
        with self._lock, self._store.writing() as db:
            taught.remove(db, _taught(db, field_id).id)
        self._store.empty_journal()


def _taught(db: Database, field_id: str) -> Field:
    field = queries.field(db, field_id)
    if field.group is not Group.TAUGHT:
        raise LexDeskError(f"{field.label} is a built-in field, not a taught one.")
    return field

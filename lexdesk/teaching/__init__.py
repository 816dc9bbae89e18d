"""Fields that a person adds with a question, with examples or with both. docs/teaching.md describes them."""

import threading
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from sqlite_utils import Database

from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, Group
from lexdesk.questions import AT_ONCE, Questions
from lexdesk.questions.cache import FindingsCache
from lexdesk.questions.findings import Findings
from lexdesk.questions.question import understood
from lexdesk.store import Store, contents, queries, taught
from lexdesk.teaching.filling import Answerer, basis, fill_in, learn_and_fill
from lexdesk.teaching.naming import named, tidied

__all__ = ["Teaching", "fill_in"]

_SAVED_TOGETHER = 4 * AT_ONCE

Stop = Callable[[], bool]


def _never() -> bool:
    return False


class Teaching:
    """`reserved` are the names that no field may have. Safe to call from several threads.

    A kept question takes a while to put to each contract. Once `stop` is true, the rest is left to `catch_up`.
    """

    def __init__(self, store: Store, cache: FindingsCache, reserved: Collection[str]) -> None:
        self._store, self._cache, self._reserved = store, cache, reserved
        self._lock = threading.Lock()

    def teach(self, name: str, examples: Iterable[str] = (), question: str = "", *, stop: Stop = _never) -> Field:
        """Adds a field, and answers it for every contract, now and in later imports."""
        with self._lock:
            with self._store.reading() as db:
                field = named(name, question, queries.fields(db), self._reserved)
            if not (given := tidied(examples, may_be_none=bool(question.strip()))):
                if known := Questions(self._store, self._cache).check(question):
                    raise LexDeskError(f"The field “{known.label}” already answers that question.")
                field = replace(field, value_type=understood(question).value_type)
            learn_and_fill(self._store, field, given)
        self.catch_up(stop)
        return field

    def examples(self, field_id: str) -> tuple[str, ...]:
        with self._store.reading() as db:
            return taught.examples(db, _taught(db, field_id).id)

    def is_asked(self, field_id: str) -> bool:
        """Whether the field's question is put to the contracts, so that it needs no examples."""
        with self._store.reading() as db:
            return taught.asked(db)[_taught(db, field_id).id]

    def set_examples(self, field_id: str, examples: Iterable[str]) -> list[int]:
        """Learns the field anew. Verdicts stay. Gives the contracts whose answer changed."""
        with self._lock:
            with self._store.reading() as db:
                field = _taught(db, field_id)
            return learn_and_fill(self._store, field, tidied(examples, may_be_none=self.is_asked(field_id)))

    def improve(self, stop: Stop = _never) -> list[int]:
        """Learns anew each field that has new verdicts or a much larger library. Gives the contracts that changed."""
        with self._lock:
            with self._store.reading() as db:
                bases = taught.bases(db)
                behind = {
                    field: taught.examples(db, field.id)
                    for field in taught.fields(db)
                    if basis(db, field.id) != bases[field.id]
                }
            changed = {one for lesson in behind.items() for one in learn_and_fill(self._store, *lesson)}
        return sorted(changed.union(self.catch_up(stop)))

    def catch_up(self, stop: Stop = _never) -> list[int]:
        """Puts the kept questions to the contracts that have not been asked. Gives the contracts that changed."""
        with self._store.reading() as db:
            waiting = taught.still_to_ask(db)
        changed: set[int] = set()
        with ThreadPoolExecutor(AT_ONCE) as pool:
            while waiting and not stop():
                batch, waiting = waiting[:_SAVED_TOGETHER], waiting[_SAVED_TOGETHER:]
                questions, content_ids, _ = zip(*batch, strict=True)
                found = list(pool.map(self._cache.findings, map(understood, questions), content_ids))
                with self._lock, self._store.writing() as db:
                    for row, findings in zip(batch, found, strict=True):
                        changed.update(_keep(db, *row, findings))
        return sorted(changed)

    def still_to_ask(self) -> int:
        """How many answers `catch_up` has yet to give."""
        with self._store.reading() as db:
            return len(taught.still_to_ask(db))

    def rename(self, field_id: str, name: str, question: str = "", *, stop: Stop = _never) -> Field:
        """The id stays, and so does the question unless a new one is given. A kept question is then asked anew."""
        with self._lock:
            with self._store.writing() as db:
                old = _taught(db, field_id)
                others = [field for field in queries.fields(db) if field != old]
                new = named(name, question or old.question, others, self._reserved)
                field = replace(old, label=new.label, question=new.question)
                is_reworded = field.question != old.question and taught.asked(db)[field_id]
                if is_reworded and understood(field.question).value_type is not old.value_type:
                    raise LexDeskError("That question wants another kind of answer. Keep it as a new field.")
                taught.rename(db, field)
            if is_reworded:
                learn_and_fill(self._store, field, self.examples(field_id))
        if is_reworded:
            self.catch_up(stop)
        return field

    def remove(self, field_id: str) -> None:
        """Erases the field with its examples, answers, verdicts, notes and history. This can't be undone."""
        with self._lock, self._store.writing() as db:
            taught.remove(db, _taught(db, field_id).id)
        self._store.empty_journal()


def _keep(db: Database, question: str, content_id: int, serial: int, findings: Findings | None) -> list[int]:
    """Unless the field or the contract has gone or changed meanwhile."""
    asked = taught.asked(db)
    fields = [field for field in taught.fields(db) if field.question == question and asked[field.id]]
    if not fields or findings is None or taught.prose_serial(db, content_id) != serial:
        return []
    taught.keep_findings(db, question, serial, findings.packed())
    for field in fields:
        contents.save_answer(db, content_id, field.id, Answerer.stored(db, field).answer(db, content_id))
    return queries.sharing(db, [content_id])


def _taught(db: Database, field_id: str) -> Field:
    field = queries.field(db, field_id)
    if field.group is not Group.TAUGHT:
        raise LexDeskError(f"{field.label} is a built-in field, not a taught one.")
    return field

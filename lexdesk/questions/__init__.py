"""Any question, put to every contract. docs/questions.md describes it."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import NOT_ASKED_YET
from lexdesk.core.fields import PARTIES, Field, Group
from lexdesk.questions.actors import Sides
from lexdesk.questions.answering import answer
from lexdesk.questions.cache import FindingsCache
from lexdesk.questions.known_fields import field_for
from lexdesk.questions.question import Question, understood
from lexdesk.questions.replies import CitedPassage, Reply, Response, reply, unread
from lexdesk.store import Store, contents, context, queries, taught

__all__ = ["AT_ONCE", "CitedPassage", "Questions", "Reply", "Response"]

AT_ONCE = min(os.cpu_count() or 1, 4)  # contracts; the model runs outside the GIL


class Questions:
    """Safe to call from several threads. Asking writes nothing to the library."""

    def __init__(self, store: Store, cache: FindingsCache) -> None:
        self._store, self._cache = store, cache

    def check(self, question: str) -> Field | None:
        """Refuses what can't be asked. Gives the field that already answers the question, if there is one."""
        asked = understood(question)
        with self._store.reading() as db:
            is_asked = taught.asked(db)
            return field_for(asked.text, (field for field in queries.fields(db) if is_asked.get(field.id, True)))

    def ask(self, question: str, ids: Iterable[int] | None = None) -> Iterator[Reply]:
        """A reply for each contract, in the order given, as it is ready. Stop iterating to cancel."""
        field = self.check(question)
        with self._store.reading() as db:
            chosen = [contract.id for contract in queries.contracts(db)] if ids is None else ids
        return self._replies(understood(question), field, iter(chosen))

    def _replies(self, question: Question, field: Field | None, ids: Iterator[int]) -> Iterator[Reply]:
        with ThreadPoolExecutor(AT_ONCE) as pool:
            while batch := list(islice(ids, 4 * AT_ONCE)):
                yield from filter(None, pool.map(partial(self._reply, question, field), batch))

    def _reply(self, question: Question, field: Field | None, contract_id: int) -> Reply | None:
        with self._store.reading() as db:
            content_id = queries.content_id(db, contract_id)
            if content_id is None:
                return next(map(unread, queries.contracts(db, [contract_id])), None)
            analysis = contents.analysis(db, content_id)
            sides = Sides.of(analysis.answers.get(PARTIES), context.own_keys(db))
            cell = field and queries.column(db, field.id, [contract_id]).get(contract_id)
        if field and cell and (cell.verdict or _is_answered(analysis, field)):
            return reply(contract_id, field, analysis, analysis.answers[field.id], cell.verdict)
        if (findings := self._cache.findings(question, content_id)) is None:
            return None
        column = Field("", "", Group.TAUGHT, question.text, question.value_type)
        return reply(contract_id, column, analysis, answer(question, findings, analysis.document.text, sides))


def _is_answered(analysis: Analysis, field: Field) -> bool:
    return field.id in analysis.answers and analysis.answers[field.id].details != NOT_ASKED_YET

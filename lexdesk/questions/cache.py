"""Remembers what was found while the library is open, so that asking again or keeping it reads nothing twice."""

import threading

from lexdesk.questions.findings import Findings, find
from lexdesk.questions.question import Question
from lexdesk.store import Store, contents, taught

_MOST_REMEMBERED = 20_000


class FindingsCache:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._remembered: dict[tuple[str, int], bytes] = {}
        self._lock = threading.Lock()

    def findings(self, question: Question, content_id: int) -> Findings | None:
        """None if the contract has been removed."""
        with self._store.reading() as db:
            serial = taught.prose_serial(db, content_id)
            if serial is None:
                return None
            if packed := self._remembered.get((question.text, serial)):
                return Findings.unpacked(packed)
            analysis = contents.analysis(db, content_id)
        findings = find(question, analysis.document, analysis.outline)
        with self._lock:
            self._remembered[question.text, serial] = findings.packed()
            if len(self._remembered) > _MOST_REMEMBERED:
                del self._remembered[next(iter(self._remembered))]
        return findings

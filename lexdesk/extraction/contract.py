"""One contract with all that the models say of it. Each field's answer is a function of this."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from lexdesk.core.answer import MAX_EVIDENCE, Answer, Evidence
from lexdesk.core.document import Document, Span, narrow
from lexdesk.core.outline import Outline, Section
from lexdesk.extraction import chooser
from lexdesk.extraction.candidates import Candidate, cut_at, role_candidates, squeezed
from lexdesk.extraction.labels import COLUMNS, ROLES, Role
from lexdesk.extraction.models import Floats, Logits
from lexdesk.text.habits import Habits
from lexdesk.text.names import column_starts, joins_of
from lexdesk.text.parts import Parts
from lexdesk.text.sentences import Sentence
from lexdesk.text.tokens import plain

FieldReader = Callable[["Contract"], Answer]

_ALWAYS_SHOWN = 3  # so that a reviewer can check a "no"
_NEAR_MISS_LOGIT = -5.5
_UNREAD_CEILING = -2.5  # on the gate's logit, where it stands in for the encoder's
_LEAD_IN_MARGIN = 1.0


class Contract:
    def __init__(
        self,
        document: Document,
        outline: Outline,
        sentences: Sequence[Sentence],
        logits: Logits,
        readers: Mapping[str, FieldReader],
    ) -> None:
        self.document, self.outline, self.sentences = document, outline, sentences
        self._gate, self._readers = logits.gate, readers
        self._clauses = _clause_logits(sentences, logits)
        self._in_row = {row: role_candidates(row, sentences[row], one) for row, one in logits.readings.items()}
        self._of_role: dict[str, list[Candidate]] = defaultdict(list)
        for candidate in (one for found in self._in_row.values() for one in found if one.start >= 0):
            self._of_role[candidate.label].append(candidate)
        self._of_role[Role.PARTY] = list(self._names_apart(self._of_role[Role.PARTY]))
        self.parts = Parts(
            document, outline, sentences, [one.row for one in self._of_role[Role.PARTY] if one.logit > 0]
        )
        self._weighed: dict[str, list[Candidate]] = {}
        self._presence: dict[str, float] = {}
        self._answers: dict[str, Answer] = {}

    def _names_apart(self, names: list[Candidate]) -> Iterator[Candidate]:
        sure = {one.words.lower() for one in names if one.logit > 0}
        for name in names:
            gaps = [at for at in column_starts(self.document, self.spans(name)) if " " in name.words[:at].strip()]
            places = gaps or joins_of(name.words, sure)
            yield from cut_at(name, places) if places else [name]

    def answer(self, field_id: str) -> Answer:
        """As stated, before derivation. One field may rest on another."""
        if field_id not in self._answers:
            self._answers[field_id] = self._readers[field_id](self)
        return self._answers[field_id]

    def candidates(self, label: str) -> list[Candidate]:
        """By falling probability. Nothing in a cover note is one."""
        if label not in self._weighed:
            found, features = self.unweighed(label)
            for one, own in zip(found, features, strict=True):
                one.probability = chooser.weigh(chooser.CANDIDATE, one, own)
            if found and label not in ROLES:
                self._presence[label] = chooser.weigh(chooser.PRESENCE, found[0], features[0])
            self._weighed[label] = sorted(found, key=lambda one: -one.probability)
        return self._weighed[label]

    def unweighed(self, label: str) -> tuple[list[Candidate], list[chooser.Features]]:
        """By falling logit, with the chooser's features."""
        if label in ROLES:
            found = sorted((one for one in self._of_role[label] if one.row >= self.parts.start), key=lambda x: -x.logit)
        else:
            logits = self._clauses[:, COLUMNS[label]]
            rows = (np.argsort(-logits[self.parts.start :], kind="stable")[:MAX_EVIDENCE] + self.parts.start).tolist()
            rows = [row for rank, row in enumerate(rows) if rank < _ALWAYS_SHOWN or logits[row] > _NEAR_MISS_LOGIT]
            texts = (self.sentences[row].text for row in rows)
            found = [Candidate(label, at, 0, len(x), x, float(logits[at])) for at, x in zip(rows, texts, strict=True)]
        return found, chooser.features(found, self) if found else []

    def presence(self, clause: str) -> float:
        """The probability that the contract has such a clause."""
        self.candidates(clause)
        return self._presence.get(clause, 0.0)

    def logit(self, clause: str, row: int) -> float:
        return float(self._clauses[row, COLUMNS[clause]])

    def gate_logit(self, label: str, row: int) -> float:
        return float(self._gate[row, COLUMNS[label]])

    @cached_property
    def aliases(self) -> list[Candidate]:
        return [one for one in self._of_role[Role.ALIAS] if one.logit > 0]

    @cached_property
    def letters(self) -> str:
        return squeezed(self.document.text)

    def in_sentence(self, row: int, *roles: Role, least: float = -0.5) -> list[Candidate]:
        """The words that have one of the roles there, in order. If it has none, those of its lead-in or label."""
        found = [one for one in self._in_row.get(row, ()) if one.label in roles and one.logit > least]
        own = [one for one in found if one.start >= 0]
        leans = bool(found) and (self.sentences[row].lead_in is not None or self.sentences[row].context.endswith(":"))
        return sorted(found if leans and not own else own, key=lambda one: one.start)

    def in_paragraph(self, row: int) -> list[int]:
        """The rows of the sentence's paragraph, the nearest first."""
        near = range(max(row - 8, 0), min(row + 9, len(self.sentences)))
        rows = (other for other in near if self.sentences[other].section == self.sentences[row].section)
        return sorted(rows, key=lambda other: abs(other - row))

    @cached_property
    def habits(self) -> Habits:
        return Habits(self.document.text, self.answer("governing_law").values)

    def section(self, row: int) -> Section:
        return self.outline.sections[self.sentences[row].section]

    def sections_of(self, rows: Iterable[int]) -> list[Section]:
        return list(dict.fromkeys(map(self.section, rows)))

    def text(self, section: Section) -> str:
        return plain(self.document.text_of(section.spans))

    def text_of(self, rows: Iterable[int]) -> str:
        return plain(" ".join(self.sentences[row].text for row in rows))

    def before(self, candidate: Candidate, characters: int = 80) -> str:
        """In lower case, like `after`."""
        return self.text_of([candidate.row])[: max(candidate.start, 0)][-characters:].lower()

    def after(self, candidate: Candidate, characters: int = 80) -> str:
        return self.text_of([candidate.row])[max(candidate.end, 0) :][:characters].lower()

    def spans(self, candidate: Candidate) -> tuple[Span, ...]:
        whole = self.sentences[candidate.row].spans
        return narrow(whole, candidate.start, candidate.end) or whole

    def evidence(self, candidate: Candidate, score: float) -> Evidence:
        return Evidence(self.spans(candidate), score, self.sentences[candidate.row].section)

    def sentence_evidence(self, row: int, score: float) -> Evidence:
        return Evidence(self.sentences[row].spans, score, self.sentences[row].section)


def _clause_logits(sentences: Sequence[Sentence], logits: Logits) -> Floats:
    clauses = np.minimum(logits.gate[:, : -len(ROLES)], _UNREAD_CEILING)
    for row, reading in logits.readings.items():
        clauses[row] = reading.clauses
    # Words like "may terminate upon any of the following:" open many kinds of clause. Only the items say which.
    items = defaultdict(list)
    for row, sentence in enumerate(sentences):
        if sentence.lead_in is not None and sentences[sentence.lead_in].text.endswith(":"):
            items[sentence.lead_in].append(row)
    for lead_in, rows in items.items():
        ceiling = np.maximum(clauses[rows].max(axis=0) + _LEAD_IN_MARGIN, clauses[lead_in] - 2 * _LEAD_IN_MARGIN)
        clauses[lead_in] = np.minimum(clauses[lead_in], ceiling)
    return clauses

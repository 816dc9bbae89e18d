"""Learns a field from one library, and writes its answers there."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from sqlite_utils import Database

from lexdesk.core.answer import NOT_ASKED_YET, Answer, Status
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import PARTIES, Field, ValueType
from lexdesk.questions import answering, cross_encoder
from lexdesk.questions.actors import Sides
from lexdesk.questions.findings import Findings
from lexdesk.questions.question import Question, QuestionKind, understood
from lexdesk.store import Store, contents, context, entries, queries, taught
from lexdesk.teaching.answering import answer, found_from
from lexdesk.teaching.blending import blended
from lexdesk.teaching.learning import learn
from lexdesk.teaching.model import Model
from lexdesk.teaching.naming import NO_QUESTION
from lexdesk.teaching.prose import Prose
from lexdesk.teaching.shortlist import Specimen

SAMPLE = 80  # contracts without a verdict to learn from, spread over the library
MOST_VERDICTS = 60  # of each kind, the latest
_EXAMPLES_READ = 10
_LIKELY = 2.0  # a logit of the reader
_STAND_INS = 5  # answers, verified ones first, that serve as examples where none was given

_model_of = lru_cache(maxsize=20)(Model.unpacked)


@dataclass(frozen=True, slots=True)
class Answerer:
    """A field answers by its question, by what it learnt from examples and verdicts, or by both."""

    question: Question | None
    model: Model | None
    lessons: int  # examples and verdicts

    @classmethod
    def stored(cls, db: Database, field: Field) -> Self:
        packed = taught.model(db, field.id)
        return cls.of(db, field, taught.asked(db)[field.id], packed, taught.examples(db, field.id))

    @classmethod
    def of(cls, db: Database, field: Field, is_asked: bool, packed: bytes, examples: Sequence[str]) -> Self:
        if not is_asked:
            return cls(None, _model_of(packed), len(examples))
        lessons = len(examples) + len(taught.verdicts(db, field.id))
        return cls(understood(field.question), _model_of(packed) if packed else None, lessons)

    def answer(self, db: Database, content_id: int) -> Answer:
        learnt = answer(self.model, _prose(db, content_id)) if self.model else Answer(Status.UNKNOWN)
        if self.question is None:
            return learnt
        if (packed := taught.findings(db, self.question.text, content_id)) is None:
            return Answer(Status.UNKNOWN, details=dict(NOT_ASKED_YET))
        findings = Findings.unpacked(packed)
        if self.model:
            findings = blended(findings, learnt, found_from(self.model.norms), self.lessons)
        sides = Sides.of(contents.model_answers(db, content_id, PARTIES).get(PARTIES), context.own_keys(db))
        return answering.answer(self.question, findings, contents.text(db, content_id), sides)


def learn_and_fill(store: Store, field: Field, examples: Sequence[str]) -> list[int]:
    """Gives the contracts whose answer changed. The library stays free for others to write to until the last step.

    Its question is not put to any contract here: `Teaching.catch_up` does that.
    """
    with store.reading() as db:
        learnt_from, serials = basis(db, field.id), taught.prose_serials(db)
        is_asked = taught.asked(db).get(field.id)
        if is_asked is None:
            is_asked = _bears_out(examples, field)
        packed = _learnt(db, field.id, examples)
        answerer = Answerer.of(db, field, is_asked, packed, examples)
        answers = {serial: answerer.answer(db, content_id) for content_id, serial in serials.items()}
    with store.writing() as db:
        taught.save(db, field, examples, learnt_from, packed, is_asked)
        changed = [
            content_id
            for content_id, serial in taught.prose_serials(db).items()
            if contents.save_answer(db, content_id, field.id, answers.get(serial) or answerer.answer(db, content_id))
        ]
        return queries.sharing(db, changed)


def fill_in(db: Database, content_id: int) -> None:
    """Answers every taught field for a contract that was just analysed. Kept questions wait to be asked."""
    for field in taught.fields(db):
        contents.save_answer(db, content_id, field.id, Answerer.stored(db, field).answer(db, content_id))


def basis(db: Database, field_id: str) -> str:
    """Changes with each verdict, each time that the library has doubled, and with who "we" are."""
    size = len(taught.present_contents(db)).bit_length()
    own = sorted(context.own_keys(db))
    return " ".join(map(str, [size, zlib.crc32(json.dumps(taught.verdicts(db, field_id)).encode()), *own]))


def _bears_out(examples: Sequence[str], field: Field) -> bool:
    """Whether the question is one to ask. If it is not plainly answered yes by the examples, it is only a caption."""
    if not examples or field.value_type is not ValueType.FLAG:
        return True
    try:
        if field.question == NO_QUESTION or understood(field.question).kind is not QuestionKind.YES_OR_NO:
            return False
    except LexDeskError:
        return False
    answers, says_yes = cross_encoder.read(field.question, [("", example) for example in examples[:_EXAMPLES_READ]]).T
    return bool(np.mean((answers >= _LIKELY) & (says_yes >= _LIKELY)) > 0.5)


def _learnt(db: Database, field_id: str, examples: Sequence[str]) -> bytes:
    """Empty while a kept question has neither examples nor verdicts."""
    if not examples and taught.verdicts(db, field_id):
        surest = sorted(queries.column(db, field_id).items(), key=lambda row: (not row[1].verdict, -row[1].score))
        found = [contract_id for contract_id, cell in surest if cell.status is Status.FOUND][:_STAND_INS]
        examples = list(dict.fromkeys(filter(None, (queries.quotation(db, one, field_id) for one in found))))
    return learn(examples, _specimens(db, field_id)).packed() if examples else b""


def _specimens(db: Database, field_id: str) -> list[Specimen]:
    judged: dict[bool, list[Specimen]] = {True: [], False: []}
    verdicts = taught.verdicts(db, field_id)
    for content_id in verdicts:
        entry = entries.load(db, content_id, field_id)[field_id]
        is_there = entry.status is Status.FOUND
        if len(judged[is_there]) < MOST_VERDICTS:
            prose = _prose(db, content_id)
            chosen = prose.touched_by([span for passage in entry.passages for span in passage.spans])
            if chosen.any() == is_there:  # a yes with no passage teaches nothing
                judged[is_there].append(Specimen(prose, chosen))
    rest = [content_id for content_id in taught.present_contents(db) if content_id not in verdicts]
    size = min(SAMPLE, len(rest))
    return judged[True] + judged[False] + [Specimen(_prose(db, rest[at * len(rest) // size])) for at in range(size)]


def _prose(db: Database, content_id: int) -> Prose:
    return Prose.unpacked(taught.prose(db, content_id))

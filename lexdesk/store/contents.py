"""Results, stored once for each distinct content."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from sqlite_utils import Database

from lexdesk.core.analysis import Analysis, Outcome
from lexdesk.core.answer import PRESENT, Answer, Status
from lexdesk.core.display import count_of
from lexdesk.core.document import Document, Span
from lexdesk.core.outline import Outline
from lexdesk.core.records import Alert, AlertKind
from lexdesk.derivation import rederive
from lexdesk.store import (
    alerts,
    encoding,
    entries,
    identities,
    non_contracts,
    reanchoring,
    relations,
    search_index,
    taught,
)

# A new reading may report an unread page that an older one skipped silently; that is no loss of text.
_NEARLY_ALL = 0.98

_Body = tuple[bytes, bytes, bytes]  # the text, the outline and the layout
_AnswerRow = tuple[str, str, str, bytes, str, str | None]


@dataclass(frozen=True, slots=True)
class Encoded:
    """An analysis ready to be written. A worker makes it, so that the writer has little to do."""

    digest: str
    model_version: str
    message: str
    pages: int
    unread_pages: int
    cautions: str
    body: _Body
    answers: list[tuple[str, str, str, float, str, str | None]]
    grounds: list[tuple[str, bytes, bytes | None]]
    for_search: search_index.IndexEntry
    traits: relations.Traits
    prose: bytes  # for teaching


@dataclass(frozen=True, slots=True)
class StoredAnalysis:
    """An analysis as it was read from the library. Decoding takes far longer, and a worker can do it."""

    body: _Body
    answers: list[_AnswerRow]
    entered: dict[str, entries.Entry]
    is_contract: bool | None  # as a person ruled
    with_boxes: bool

    def decoded(self) -> Analysis:
        """With what people entered in place of the models' answers."""
        document, outline = _decoded_body(*self.body, self.with_boxes)
        answers = _decoded_answers(self.answers)
        for field_id, entry in self.entered.items():
            answers[field_id] = entry.applied_to(answers.get(field_id, Answer(Status.UNKNOWN)), outline)
        if self.is_contract is not None:
            outline = replace(outline, cautions=non_contracts.as_ruled(outline.cautions, self.is_contract))
        return Analysis(document, outline, answers)


def encode(outcome: Outcome, analysis: Analysis, model_version: str, prose: bytes) -> Encoded:
    document, answers = analysis.document, analysis.answers.items()
    for_search = search_index.prepare(analysis)
    return Encoded(
        digest=outcome.digest,
        model_version=model_version,
        message=outcome.message,
        pages=len(document.pages),
        unread_pages=len(document.unread_pages),
        cautions=encoding.encode_cautions(analysis.cautions),
        body=(
            encoding.encode_text(document.text),
            encoding.encode_outline(analysis.outline),
            encoding.encode_layout(document),
        ),
        answers=[(field, *in_brief(answer)) for field, answer in answers],
        grounds=[
            (field, encoding.encode_evidence(answer.evidence), _words(document.text, answer))
            for field, answer in answers
        ],
        for_search=for_search,
        traits=relations.prepare(analysis, for_search.all_terms()),
        prose=prose,
    )


def find(db: Database, digest: str, model_version: str | None = None) -> int | None:
    row = db.execute(
        "SELECT id FROM contents WHERE digest = ?1 AND (?2 IS NULL OR model_version = ?2)", (digest, model_version)
    ).fetchone()
    return None if row is None else int(row[0])


def exists(db: Database, content_id: int) -> bool:
    return db.execute("SELECT 1 FROM contents WHERE id = ?", (content_id,)).fetchone() is not None


def save(db: Database, new: Encoded) -> int:
    """Adds the result, or replaces an earlier one for the same bytes, unless that one read more of them."""
    content_id = identities.of_digest(db, new.digest)
    summary = (new.model_version, new.message, new.pages, new.unread_pages, new.cautions, content_id)
    earlier = db.execute("SELECT model_version, unread_pages FROM contents WHERE id = ?", (content_id,)).fetchone()
    if earlier is None:
        db.execute(
            "INSERT INTO contents (digest, model_version, message, pages, unread_pages, cautions, id)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (new.digest, *summary),
        )
        _write(db, content_id, new)
        return content_id
    old_text, new_text = text(db, content_id), encoding.decode_text(new.body[0])
    if new.unread_pages > earlier[1] and len(new_text) < _NEARLY_ALL * len(old_text):
        return content_id
    search_index.forget(db, content_id)
    for table in ("bodies", "answers", "grounds", "traits"):
        db.execute(f"DELETE FROM {table} WHERE content_id = ?", (content_id,))
    db.execute(
        "UPDATE contents SET model_version = ?, message = ?, pages = ?, unread_pages = ?, cautions = ? WHERE id = ?",
        summary,
    )
    _write(db, content_id, new)
    reanchoring.to_new_reading(db, content_id, old_text, new_text, model_answers(db, content_id))
    if earlier[0] != new.model_version and (gained := reanchoring.words_gained(old_text, new_text)):
        told = f"It was read again and gained {count_of(gained, 'word')} that an earlier version of LexDesk had missed."
        alerts.add(db, content_id, Alert(AlertKind.GAINED_TEXT, told))
    return content_id


def save_answer(db: Database, content_id: int, field_id: str, answer: Answer) -> bool:
    """Adds or replaces one answer. Tells whether its status or its first evidence is new."""
    old = model_answers(db, content_id, field_id).get(field_id)
    evidence = encoding.encode_evidence(answer.evidence)
    db.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", (field_id, content_id, *in_brief(answer)))
    db.execute("INSERT OR REPLACE INTO grounds VALUES (?, ?, ?, NULL)", (content_id, field_id, evidence))
    return old is None or _shown(old) != _shown(answer)


def delete(db: Database, content_id: int) -> None:
    search_index.forget(db, content_id)
    db.execute("DELETE FROM contents WHERE id = ?", (content_id,))


def text(db: Database, content_id: int) -> str:
    return encoding.decode_text(db.execute("SELECT text FROM bodies WHERE content_id = ?", (content_id,)).fetchone()[0])


def quote(whole_text: str, spans: Iterable[Span]) -> str:
    return " ".join(word for start, end in spans for word in whole_text[start:end].split())


def model_answers(db: Database, content_id: int, field_id: str | None = None) -> dict[str, Answer]:
    return _decoded_answers(_answer_rows(db, content_id, "(?2 IS NULL OR field_id = ?2)", field_id))


def model_analysis(db: Database, content_id: int) -> Analysis:
    """The models' own analysis, with dates derived from uncorrected answers."""
    return Analysis(*_decoded_body(*_body(db, content_id), True), rederive(model_answers(db, content_id)))


def analysis(db: Database, content_id: int) -> Analysis:
    """With what people entered in place of the models' answers."""
    return fetch(db, content_id).decoded()


def fetch(db: Database, content_id: int) -> StoredAnalysis:
    return _stored(db, content_id, _answer_rows(db, content_id, "1"), with_boxes=True)


def fetch_for_quoting(db: Database, content_id: int) -> StoredAnalysis:
    """Like `fetch`, and far quicker to decode. It has no boxes, and none of the models' answers that found nothing."""
    return _stored(db, content_id, _answer_rows(db, content_id, "status IN (?2, ?3)", *PRESENT), with_boxes=False)


def in_brief(answer: Answer) -> tuple[str, str, float, str, str | None]:
    values, details = encoding.encode_values(answer.values), encoding.encode_details(answer.details)
    return answer.status.value, values, float(answer.score), details, encoding.encode_fact(answer.fact)


def _words(whole_text: str, answer: Answer) -> bytes | None:
    """Kept with the evidence, so that quoting a field across a library unpacks no text."""
    is_found = answer.status is Status.FOUND and answer.evidence
    return encoding.encode_words(quote(whole_text, answer.evidence[0].spans)) if is_found else None


def _shown(answer: Answer) -> tuple[Status, tuple[Span, ...]]:
    return answer.status, answer.evidence[0].spans if answer.evidence else ()


def _stored(db: Database, content_id: int, answers: list[_AnswerRow], *, with_boxes: bool) -> StoredAnalysis:
    is_contract = non_contracts.rulings(db, content_id).get(content_id)
    return StoredAnalysis(_body(db, content_id), answers, entries.load(db, content_id), is_contract, with_boxes)


def _body(db: Database, content_id: int) -> _Body:
    body: _Body = db.execute("SELECT text, outline, layout FROM bodies WHERE content_id = ?", (content_id,)).fetchone()
    return body


def _answer_rows(db: Database, content_id: int, condition: str, *values: object) -> list[_AnswerRow]:
    return db.execute(
        "SELECT field_id, status, value_list, evidence, details, fact FROM grounds"
        f" JOIN answers USING (field_id, content_id) WHERE content_id = ?1 AND {condition}",
        (content_id, *values),
    ).fetchall()


def _decoded_answers(rows: list[_AnswerRow]) -> dict[str, Answer]:
    return {
        field: Answer(
            Status(status),
            encoding.decode_values(values),
            encoding.decode_evidence(evidence),
            encoding.decode_details(details),
            encoding.decode_fact(fact),
        )
        for field, status, values, evidence, details, fact in rows
    }


@lru_cache(maxsize=4)
def _decoded_body(text: bytes, outline: bytes, layout: bytes, with_boxes: bool) -> tuple[Document, Outline]:
    return encoding.decode_document(text, layout, with_boxes=with_boxes), encoding.decode_outline(outline)


def _write(db: Database, content_id: int, new: Encoded) -> None:
    db.execute("INSERT INTO bodies VALUES (?, ?, ?, ?)", (content_id, *new.body))
    db.conn.executemany(f"INSERT INTO answers VALUES (?, {content_id:d}, ?, ?, ?, ?, ?)", new.answers)
    db.conn.executemany(f"INSERT INTO grounds VALUES ({content_id:d}, ?, ?, ?)", new.grounds)
    db.execute("INSERT INTO traits VALUES (?, ?, ?)", (content_id, *new.traits))
    search_index.index(db, content_id, new.for_search)
    taught.keep_prose(db, content_id, new.prose)

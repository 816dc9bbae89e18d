"""Results, stored once for each distinct content."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from sqlite_utils import Database

from lexdesk.core.analysis import Analysis, Outcome
from lexdesk.core.answer import Answer, Status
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


@dataclass(frozen=True, slots=True)
class Encoded:
    """An analysis ready to be written. A worker makes it, so that the writer has little to do."""

    digest: str
    model_version: str
    message: str
    pages: int
    unread_pages: int
    cautions: str
    body: tuple[bytes, bytes, bytes]
    answers: list[tuple[str, str, str, float, str, str | None]]
    grounds: list[tuple[str, bytes, bytes | None]]
    for_search: search_index.IndexEntry
    traits: relations.Traits
    prose: bytes  # for teaching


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
    return _answers(db, "content_id = ?1 AND (?2 IS NULL OR field_id = ?2)", (content_id, field_id))


def _answers(db: Database, condition: str, values: tuple[object, ...]) -> dict[str, Answer]:
    rows = db.execute(
        "SELECT field_id, status, value_list, evidence, details, fact FROM grounds"
        f" JOIN answers USING (field_id, content_id) WHERE {condition}",
        values,
    )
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


def model_analysis(db: Database, content_id: int) -> Analysis:
    """The models' own analysis, with dates derived from uncorrected answers."""
    stored = _stored_analysis(db, content_id)
    return Analysis(stored.document, stored.outline, rederive(stored.answers))


def _stored_analysis(db: Database, content_id: int) -> Analysis:
    return Analysis(*_decoded(*_body(db, content_id)), model_answers(db, content_id))


def _body(db: Database, content_id: int) -> tuple[bytes, ...]:
    return tuple(db.execute("SELECT text, outline, layout FROM bodies WHERE content_id = ?", (content_id,)).fetchone())


def analysis(db: Database, content_id: int) -> Analysis:
    """With what people entered in place of the models' answers."""
    return _as_entered(db, content_id, _stored_analysis(db, content_id))


def for_quoting(db: Database, content_id: int) -> Analysis:
    """Like `analysis`, and far quicker. It has no boxes, and none of the models' answers that found nothing."""
    text, outline, layout = _body(db, content_id)
    document = encoding.decode_document(text, layout, with_boxes=False)
    answers = _answers(db, "content_id = ? AND status IN (?, ?)", (content_id, Status.FOUND, Status.POSSIBLE))
    return _as_entered(db, content_id, Analysis(document, encoding.decode_outline(outline), answers))


def _as_entered(db: Database, content_id: int, stored: Analysis) -> Analysis:
    for field_id, entry in entries.load(db, content_id).items():
        answer = stored.answers.get(field_id, Answer(Status.UNKNOWN))
        stored.answers[field_id] = entry.applied_to(answer, stored.outline)
    if (is_contract := non_contracts.rulings(db, content_id).get(content_id)) is None:
        return stored
    cautions = non_contracts.as_ruled(stored.outline.cautions, is_contract)
    return replace(stored, outline=replace(stored.outline, cautions=cautions))


def in_brief(answer: Answer) -> tuple[str, str, float, str, str | None]:
    values, details = encoding.encode_values(answer.values), encoding.encode_details(answer.details)
    return answer.status.value, values, float(answer.score), details, encoding.encode_fact(answer.fact)


def _words(whole_text: str, answer: Answer) -> bytes | None:
    """Kept with the evidence, so that quoting a field across a library unpacks no text."""
    is_found = answer.status is Status.FOUND and answer.evidence
    return encoding.encode_words(quote(whole_text, answer.evidence[0].spans)) if is_found else None


def _shown(answer: Answer) -> tuple[Status, tuple[Span, ...]]:
    return answer.status, answer.evidence[0].spans if answer.evidence else ()


@lru_cache(maxsize=4)
def _decoded(text: bytes, outline: bytes, layout: bytes) -> tuple[Document, Outline]:
    return encoding.decode_document(text, layout), encoding.decode_outline(outline)


def _write(db: Database, content_id: int, new: Encoded) -> None:
    db.execute("INSERT INTO bodies VALUES (?, ?, ?, ?)", (content_id, *new.body))
    db.conn.executemany(f"INSERT INTO answers VALUES (?, {content_id:d}, ?, ?, ?, ?, ?)", new.answers)
    db.conn.executemany(f"INSERT INTO grounds VALUES ({content_id:d}, ?, ?, ?)", new.grounds)
    db.execute("INSERT INTO traits VALUES (?, ?, ?)", (content_id, *new.traits))
    search_index.index(db, content_id, new.for_search)
    taught.keep_prose(db, content_id, new.prose)

"""What a person entered for one field of one contract, and its history."""

import msgspec
from sqlite_utils import Database

from lexdesk.core.answer import MAX_EVIDENCE, Answer, Evidence, Status
from lexdesk.core.document import spans_overlap
from lexdesk.core.facts import Fact
from lexdesk.core.outline import Outline
from lexdesk.core.quoting import SUPPORTING_SCORE
from lexdesk.core.records import Verdict
from lexdesk.store.encoding import as_spans, decode_details, decode_fact, decode_values, encode_fact, encode_values
from lexdesk.store.history import Lead


class StoredPassage(msgspec.Struct, frozen=True):
    """The words are kept even if the text changes: `spans` is then empty where the new text lacks them."""

    quotation: str
    spans: list[tuple[int, int]]


class Entry(msgspec.Struct, frozen=True):
    """Stored under these names."""

    verdict: Verdict | None = None
    status: Status | None = None
    values: tuple[str, ...] = ()
    note: str = ""
    lapsed: bool = False
    changed_at: str = ""
    details: dict[str, str] = {}
    passages: tuple[StoredPassage, ...] = ()
    fact: Fact | None = None

    @property
    def stands(self) -> bool:
        return self.verdict is not None and not self.lapsed

    def applied_to(self, answer: Answer, outline: Outline) -> Answer:
        if self.status is None or not self.stands:
            return answer
        chosen = [as_spans(passage.spans) for passage in self.passages if passage.spans]
        evidence = [Evidence(spans, 1.0, outline.section_at(spans[0].start)) for spans in chosen]
        # The model's candidates follow, except those that would pass for the person's evidence.
        others = [other for other in answer.evidence if not any(spans_overlap(other.spans, own) for own in chosen)]
        if self.status is Status.NOT_FOUND or (chosen and self.verdict is Verdict.CONFIRMED):
            evidence += others
        elif chosen:
            evidence += [other for other in others if other.score < SUPPORTING_SCORE]
        return Answer(self.status, self.values, tuple(evidence[:MAX_EVIDENCE]), self.details, self.fact)


def load(db: Database, content_id: int, field_id: str | None = None) -> dict[str, Entry]:
    rows = db.execute(
        "SELECT field_id, verdict, status, value_list, note, lapsed, changed_at, details, passages, fact FROM entries"
        " WHERE content_id = ?1 AND (?2 IS NULL OR field_id = ?2)",
        (content_id, field_id),
    )
    return {
        field: Entry(
            verdict=verdict and Verdict(verdict),
            status=status and Status(status),
            values=decode_values(values),
            note=note,
            lapsed=bool(lapsed),
            changed_at=changed_at,
            details=decode_details(details),
            passages=msgspec.json.decode(passages, type=tuple[StoredPassage, ...]),
            fact=decode_fact(fact),
        )
        for field, verdict, status, values, note, lapsed, changed_at, details, passages, fact in rows
    }


def save(db: Database, content_id: int, field_id: str, entry: Entry) -> None:
    if entry.verdict is None and not entry.note:
        db.execute("DELETE FROM entries WHERE field_id = ? AND content_id = ?", (field_id, content_id))
        return
    # The entry must show even where the models give no answer for its field.
    db.execute(
        "INSERT OR IGNORE INTO answers VALUES (?, ?, ?, '[]', 0, '{}', NULL)", (field_id, content_id, Status.UNKNOWN)
    )
    shown = (entry.verdict, entry.status, encode_values(entry.values), entry.note, entry.lapsed, entry.changed_at)
    db.execute(
        "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (field_id, content_id, *shown, _json(entry.details), _json(entry.passages), encode_fact(entry.fact)),
    )


def verified_contents(db: Database) -> list[int]:
    rows = db.execute("SELECT DISTINCT content_id FROM entries WHERE verdict NOT NULL AND NOT lapsed ORDER BY 1")
    return [row[0] for row in rows]


def packed(entry: Entry) -> str:
    """The entry in the form that the history stores."""
    return _json(entry)


def later_note(ours: Entry, theirs: Entry, lead: Lead) -> str:
    """The later note, or both if they were written independently."""
    if lead is not Lead.NEITHER:
        return ours.note if lead is Lead.OURS else theirs.note
    known = ours.note.splitlines()
    return "\n".join([*known, *(line for line in theirs.note.splitlines() if line not in known)])


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()

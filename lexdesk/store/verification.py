"""A person's verdicts and notes. Each call is one step to undo, and gives the contracts that it changed."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

import msgspec
from msgspec.structs import replace
from sqlite_utils import Database

from lexdesk.core.answer import Answer, Status
from lexdesk.core.display import summary
from lexdesk.core.document import Span
from lexdesk.core.errors import LexDeskError
from lexdesk.core.facts import Fact, Notice, RenewalKind, RenewalTerm
from lexdesk.core.fields import AUTO_RENEWAL, FIELDS_BY_ID, RENEWAL_TERM, Field, ValueType
from lexdesk.core.quoting import Bearing, candidates
from lexdesk.core.records import Change, Verdict
from lexdesk.derivation import is_source, rederived
from lexdesk.derivation.corrected_facts import blank_fact, with_values
from lexdesk.store import attributes, contents, derived, entries, history, identities, queries
from lexdesk.store.encoding import as_spans, plain_spans
from lexdesk.store.entries import Entry, StoredPassage
from lexdesk.store.history import ChangedPart
from lexdesk.store.typed import normalised, valid_text

# From a content's id and its present entry to the new entry and its line in the history.
_Edit = Callable[[int, Entry], tuple[Entry, str]]


def confirm(db: Database, ids: Iterable[int], field_id: str) -> list[int]:
    """Passes over answers that are verified already, and unread ones, which leave nothing to confirm."""
    field = queries.field(db, field_id)

    def edit(content_id: int, before: Entry) -> tuple[Entry, str]:
        if before.stands:
            return before, ""
        after = _as_answered(db, content_id, field, before.note)
        if after.status is Status.UNKNOWN:
            return before, ""
        return replace(after, verdict=Verdict.CONFIRMED), f"Confirmed: {_in_words(field, after)}"

    return _apply(db, _contents_of(db, ids), field_id, edit)


def mark_absent(db: Database, ids: Iterable[int], field_id: str) -> list[int]:
    queries.field(db, field_id)

    def edit(_content_id: int, before: Entry) -> tuple[Entry, str]:
        return Entry(Verdict.ABSENT, Status.NOT_FOUND, note=before.note), "Marked absent"

    return _apply(db, _contents_of(db, ids), field_id, edit)


def correct(
    db: Database,
    contract_id: int,
    field_id: str,
    values: Iterable[str] | None = None,
    spans: Sequence[Span] | None = None,
    fact: Fact | None = None,
) -> list[int]:
    """Marks the clause as present. What is not given stays as shown, and `values` override those of `fact`."""
    field = queries.field(db, field_id)
    typed = None if values is None else normalised(field, values)

    def edit(content_id: int, before: Entry) -> tuple[Entry, str]:
        shown = before if before.stands else _as_answered(db, content_id, field, before.note)
        after = replace(shown, verdict=Verdict.CORRECTED, status=Status.FOUND)
        if shown.status is not Status.FOUND:
            after = replace(after, details={})
        if fact is not None:
            if type(fact) is not type(shown.fact or blank_fact(field_id)):
                raise LexDeskError(f"{field.label} is not stated in that way.")
            after = _stating(db, content_id, field_id, after, fact)
        if typed is not None and typed.values != after.values:
            after = replace(after, values=typed.values)
            after = _stating(db, content_id, field_id, after, with_values(field_id, after.fact, typed.values))
        if typed is not None and typed.counted_in is not None and isinstance(after.fact, Notice):
            counted = replace(after.fact, in_business_days=bool(typed.counted_in))
            after = after if counted == after.fact else _stating(db, content_id, field_id, after, counted)
        elif typed is not None and typed.counted_in:
            raise LexDeskError(f"{field.label} can't be counted in business days. Put them in a note.")
        if spans:
            # A passage that is given again in full stays one of its own, so that each keeps its citation.
            kept = tuple(one for one in shown.passages if one.spans and set(spans).issuperset(one.spans))
            added = [span for span in spans if not any(span in one.spans for one in kept)]
            chosen = (*kept, _selected(contents.text(db, content_id), added)) if added else kept
            # The details of a yes or no were read from the words that are being replaced.
            is_replaced = field.value_type is ValueType.FLAG and chosen[:1] != shown.passages[:1]
            details = {} if is_replaced else after.details
            after = replace(after, passages=chosen, details=details, fact=None if is_replaced else after.fact)
        was, now = _in_words(field, shown), _in_words(field, after)
        if was == now and spans:
            return after, f"Evidence chosen: {now}"
        if was == now and fact is not None:
            return after, f"Corrected: {_what_differs(shown, after) or now}"
        return after, f"Corrected: {now}" if was == now else f"Corrected from {was} to {now}"

    changed = _apply(db, [_content_of(db, contract_id)], field_id, edit)
    if changed and isinstance(fact, RenewalTerm):
        _match_auto_renewal(db, contract_id, fact)
    return changed


def _match_auto_renewal(db: Database, contract_id: int, renewal: RenewalTerm) -> None:
    """Keeps Automatic renewal in step with a person's correction of how the contract renews."""
    shown = queries.cells(db, contract_id).get(AUTO_RENEWAL)
    if shown is None or renewal.kind is None or renewal.condition:
        return
    if renewal.kind is not RenewalKind.AUTOMATIC and shown.status is not Status.NOT_FOUND:
        mark_absent(db, [contract_id], AUTO_RENEWAL)
    elif renewal.kind is RenewalKind.AUTOMATIC and shown.status is not Status.FOUND:
        passages = entries.load(db, _content_of(db, contract_id), RENEWAL_TERM)[RENEWAL_TERM].passages
        correct(db, contract_id, AUTO_RENEWAL, spans=as_spans(passages[0].spans) if passages else None)


def set_note(db: Database, contract_id: int, field_id: str, text: str) -> list[int]:
    queries.field(db, field_id)
    note = valid_text(text).strip()

    def edit(_content_id: int, before: Entry) -> tuple[Entry, str]:
        return replace(before, note=note), f"Note: {note}" if note else "Note removed"

    return _apply(db, [_content_of(db, contract_id)], field_id, edit, ChangedPart.NOTE)


def undo(db: Database) -> list[Change]:
    """Takes back the latest step. The history keeps both the step and its undoing."""
    rows = db.execute(
        "SELECT id, identity_id, field_id, part, label, description, before FROM changes WHERE before IS NOT NULL"
        " AND step = (SELECT step FROM changes WHERE before IS NOT NULL ORDER BY step DESC LIMIT 1) ORDER BY id DESC"
    ).fetchall()
    labels, when = queries.labels(db), datetime.now().astimezone()
    undone: list[Change] = []
    for change_id, identity, field_id, part, label, description, before in rows:
        if part == ChangedPart.ATTRIBUTE:
            attributes.put_back(db, identity, field_id, before)
        else:
            entries.save(db, identity, field_id, msgspec.json.decode(before, type=Entry))
        db.execute("UPDATE changes SET before = NULL WHERE id = ?", (change_id,))
        history.log(db, identity, field_id, part, f"Undone. {description}", None, label)
        owners = identities.holders(db, [identity])
        undone[:0] = [Change(owner, field_id, when, description, labels.get(field_id, label)) for owner in owners]
    if rows:
        db.execute(
            "UPDATE alerts SET settled_in = NULL WHERE settled_in = (SELECT step FROM changes WHERE id = ?)",
            rows[0][:1],
        )
    for content_id in {row[1] for row in rows if row[3] == ChangedPart.VERDICT}:
        derived.refresh(db, content_id)
    return undone


def _apply(
    db: Database, content_ids: Iterable[int], field_id: str, edit: _Edit, part: ChangedPart = ChangedPart.VERDICT
) -> list[int]:
    changed = []
    for content_id in content_ids:
        before = entries.load(db, content_id, field_id).get(field_id, Entry())
        after, description = edit(content_id, before)
        if replace(after, changed_at=before.changed_at) != before:
            entries.save(db, content_id, field_id, replace(after, changed_at=history.now()))
            history.log(db, content_id, field_id, part, description, entries.packed(before))
            changed.append(content_id)
            if is_source(field_id) and replace(after, note=before.note) != before:
                _reopen_what_follows(db, content_id, field_id)
    return queries.sharing(db, changed)


def _reopen_what_follows(db: Database, content_id: int, source: str) -> None:
    for field_id in derived.refresh(db, content_id, source):
        confirmed = entries.load(db, content_id, field_id)[field_id]
        entries.save(db, content_id, field_id, replace(confirmed, lapsed=True))
        reason = f"To be checked again: it follows from the {FIELDS_BY_ID[source].label.lower()}"
        history.log(db, content_id, field_id, ChangedPart.VERDICT, reason, entries.packed(confirmed))


def _stating(db: Database, content_id: int, field_id: str, entry: Entry, fact: Fact | None) -> Entry:
    """The answer with values and details from `fact` alone, as the extracted ones no longer apply."""
    answer = rederived(field_id, Answer(Status.FOUND, entry.values, fact=fact), derived.in_force(db, content_id))
    return replace(entry, values=answer.values, details=answer.details, fact=answer.fact)


def _what_differs(before: Entry, after: Entry) -> str:
    changed = [(name, text) for name, text in after.details.items() if before.details.get(name) != text]
    return "; ".join(f"{name.replace('_', ' ')} is {text}" for name, text in changed)


def _as_answered(db: Database, content_id: int, field: Field, note: str) -> Entry:
    """Copies the models' answer into an entry, so that newer models don't change it."""
    answer = contents.model_answers(db, content_id, field.id).get(field.id, Answer(Status.UNKNOWN))
    if not answer.status.is_present:
        return Entry(status=answer.status, note=note, details=answer.details)
    text = contents.text(db, content_id)
    supporting = [found for found in candidates(answer) if found.bearing is not Bearing.NEAR_MISS]
    passages = tuple(StoredPassage(contents.quote(text, found.spans), plain_spans(found.spans)) for found in supporting)
    return Entry(
        status=Status.FOUND,
        values=answer.values,
        note=note,
        details=answer.details,
        passages=passages,
        fact=answer.fact,
    )


def _selected(text: str, spans: Sequence[Span]) -> StoredPassage:
    if not all(0 <= start < end <= len(text) for start, end in spans):
        raise LexDeskError("The selected words are not in this contract's text. Open it again and select them again.")
    ordered = sorted(spans)
    return StoredPassage(contents.quote(text, ordered), plain_spans(ordered))


def _in_words(field: Field, entry: Entry) -> str:
    return summary(field, entry.status or Status.UNKNOWN, entry.values).replace(
        " days", f" {entry.details.get('counted_in', 'days')}"
    )


def _contents_of(db: Database, ids: Iterable[int]) -> list[int]:
    rows = db.execute(f"SELECT DISTINCT content_id FROM files WHERE content_id AND {queries.among('id', ids)}")
    return [row[0] for row in rows]


def _content_of(db: Database, contract_id: int) -> int:
    content_id = queries.content_id(db, contract_id)
    if content_id is None:
        name = queries.contract(db, contract_id).source.name
        raise LexDeskError(f"{name} has not been read, so it has no answers to verify.")
    return content_id

"""Keeps stored answers in step with what people entered, so that whatever reads them finds the same dates.

Call `refresh` whenever a content's entries have changed.
"""

from dataclasses import replace

from sqlite_utils import Database

from lexdesk.core.answer import Answer, Status
from lexdesk.core.records import Verdict
from lexdesk.derivation import in_order, is_source, may_rest_on, rederived
from lexdesk.store import encoding

_ANSWER = "status, value_list, details, fact"


def refresh(db: Database, content_id: int, changed: str = "") -> list[str]:
    """Gives the confirmed fields that follow from the `changed` one and now have another value, to be reopened."""
    stored = db.execute(f"SELECT field_id, {_ANSWER} FROM answers WHERE content_id = ?", (content_id,))
    models = {row[0]: as_answer(*row[1:]) for row in stored if row[-1] or is_source(row[0])}
    entered = db.execute(
        f"SELECT field_id, verdict, {_ANSWER} FROM entries WHERE content_id = ? AND verdict NOT NULL AND NOT lapsed",
        (content_id,),
    )
    verdicts = {row[0]: (row[1], as_answer(*row[2:])) for row in entered}
    current: dict[str, Answer] = {}
    outdated = []
    for field_id in in_order(models.keys() | verdicts.keys()):
        if field_id in models:
            current[field_id] = rederived(field_id, models[field_id], current)
            _write(db, "answers", content_id, field_id, models[field_id], current[field_id])
        if field_id not in verdicts:
            continue
        verdict, entry = verdicts[field_id]
        now = replace(rederived(field_id, entry, current), status=entry.status)
        if now.values == entry.values:
            current[field_id] = entry
        elif verdict == Verdict.CORRECTED:
            current[field_id] = now
            _write(db, "entries", content_id, field_id, entry, now)
        elif may_rest_on(field_id, changed):
            outdated.append(field_id)
        else:
            current[field_id] = entry
    return outdated


def in_force(db: Database, content_id: int) -> dict[str, Answer]:
    """The current answers that others are derived from, without their evidence."""
    rows = db.execute(f"SELECT field_id, {_ANSWER} FROM cells WHERE content_id = ?", (content_id,))
    return {row[0]: as_answer(*row[1:]) for row in rows if is_source(row[0])}


def as_answer(status: str, values: str, details: str, fact: str | None) -> Answer:
    return Answer(
        Status(status), encoding.decode_values(values), (), encoding.decode_details(details), encoding.decode_fact(fact)
    )


def _write(db: Database, table: str, content_id: int, field_id: str, old: Answer, new: Answer) -> None:
    if new != old:
        shown = (encoding.encode_values(new.values), encoding.encode_details(new.details))
        db.execute(
            f"UPDATE {table} SET ({_ANSWER}) = (?, ?, ?, ?) WHERE field_id = ? AND content_id = ?",
            (new.status, *shown, encoding.encode_fact(new.fact), field_id, content_id),
        )

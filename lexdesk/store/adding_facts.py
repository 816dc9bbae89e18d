"""The migration that gives typed facts to the answers of the first format. It needs no original."""

import json
from dataclasses import replace
from itertools import groupby

from sqlite_utils import Database

from lexdesk.core.answer import Answer, Status
from lexdesk.core.facts import Fact, Start, Term
from lexdesk.core.fields import AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE
from lexdesk.core.places import plain_names
from lexdesk.derivation import rederived
from lexdesk.derivation.first_format import FIELDS_WITH_FACTS, with_facts
from lexdesk.store import derived
from lexdesk.store.encoding import decode_values, encode_details, encode_fact, encode_values

_HAS_A_FACT = f"field_id IN {FIELDS_WITH_FACTS!r}"
_ROW = "content_id = ? AND field_id = ?"


def add_facts(db: Database) -> None:
    rows = db.execute(
        f"SELECT content_id, field_id, status, value_list, details, NULL FROM answers WHERE {_HAS_A_FACT} ORDER BY 1"
    ).fetchall()
    reviewed = {row[0] for row in db.execute("SELECT content_id FROM entries UNION SELECT content_id FROM changes")}
    for content_id, own in groupby(rows, key=lambda row: row[0]):
        answers = with_facts({row[1]: derived.as_answer(*row[2:]) for row in own})
        facts = [(encode_fact(answer.fact), content_id, field_id) for field_id, answer in answers.items()]
        db.conn.executemany(f"UPDATE answers SET fact = ? WHERE {_ROW}", facts)
        if content_id in reviewed:
            _add_to_entries(db, content_id, answers)
            _complete_term(db, content_id)
            for field_id in derived.refresh(db, content_id, AGREEMENT_DATE):
                db.execute(f"UPDATE entries SET lapsed = 1 WHERE {_ROW}", (content_id, field_id))
    _name_laws_plainly(db)


def _add_to_entries(db: Database, content_id: int, answers: dict[str, Answer]) -> None:
    def fact_of(field_id: str, entered: Answer) -> Fact | None:
        return with_facts(answers | {field_id: entered})[field_id].fact

    for field_id, *entered in db.execute(
        f"SELECT field_id, status, value_list, details, NULL FROM entries WHERE content_id = ? AND {_HAS_A_FACT}"
        " AND status NOT NULL",
        (content_id,),
    ).fetchall():
        fact = encode_fact(fact_of(field_id, derived.as_answer(*entered)))
        db.execute(f"UPDATE entries SET fact = ? WHERE {_ROW}", (fact, content_id, field_id))
    for change_id, field_id, stored in db.execute(
        f"SELECT id, field_id, before FROM changes WHERE content_id = ? AND {_HAS_A_FACT} AND before NOT NULL",
        (content_id,),
    ).fetchall():
        before = json.loads(stored)
        if before["status"]:
            entered_before = Answer(Status(before["status"]), tuple(before["values"]), (), before["details"])
            fact = encode_fact(fact_of(field_id, entered_before))
            db.execute(
                "UPDATE changes SET before = json_set(before, '$.fact', json(?)) WHERE id = ?", (fact, change_id)
            )


def _complete_term(db: Database, content_id: int) -> None:
    """In the first format, correcting the effective date was the way to give an undated term its start."""
    is_given = db.execute(
        f"SELECT 1 FROM entries WHERE {_ROW} AND verdict = 'corrected' AND NOT lapsed", (content_id, EFFECTIVE_DATE)
    ).fetchone()
    answers = derived.in_force(db, content_id) if is_given else {}
    end = answers.get(EXPIRATION_DATE)
    if end is None or end.values or not isinstance(end.fact, Term) or not end.fact.lengths:
        return
    term = Term(Start(), end.fact.lengths)
    end = rederived(EXPIRATION_DATE, replace(end, fact=term), answers)
    shown = (encode_values(end.values), encode_details(end.details), encode_fact(end.fact))
    for table in ("answers", "entries"):
        db.execute(
            f"UPDATE {table} SET (value_list, details, fact) = (?, ?, ?) WHERE {_ROW} AND fact NOT NULL",
            (*shown, content_id, EXPIRATION_DATE),
        )


def _name_laws_plainly(db: Database) -> None:
    rows = db.execute("SELECT content_id, value_list FROM entries WHERE field_id = 'governing_law'").fetchall()
    for content_id, values in rows:
        names = list(dict.fromkeys(name for value in decode_values(values) for name in plain_names(value)))
        db.execute(
            f"UPDATE entries SET value_list = ? WHERE {_ROW}", (encode_values(names), content_id, "governing_law")
        )

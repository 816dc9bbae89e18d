"""Reading the library, by contract id."""

import json
from collections.abc import Collection, Iterable
from datetime import datetime
from functools import cache, lru_cache

from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Status
from lexdesk.core.errors import CONTRACT_GONE, LibraryError
from lexdesk.core.fields import DEADLINE_FIELDS, FIELDS, Field, Group
from lexdesk.core.records import Cell, Change, Contract, FileState, Verdict
from lexdesk.store import alerts, contents, context, entries, non_contracts, own_columns, taught
from lexdesk.store.encoding import (
    decode_cautions,
    decode_details,
    decode_fact,
    decode_source,
    decode_values,
    decode_words,
)
from lexdesk.store.sql import among as among
from lexdesk.store.sql import cell_lists, lists

_STATES = {state.value: state for state in FileState}
_STATUSES = {status.value: status for status in Status}
_CELL = ("status", "value_list", "score", "verdict", "note", "lapsed", "details", "fact")
_UNSCORED_CELL = tuple("0.0" if part == "score" else part for part in _CELL)
_DOUBTFUL = f"('{Status.POSSIBLE}', '{Status.UNKNOWN}')"
_cautions = lru_cache(maxsize=256)(decode_cautions)


def fields(db: Database) -> tuple[Field, ...]:
    """The catalogue as this library has it: the built-in fields, the taught ones, and people's own columns."""
    added = taught.fields(db) + own_columns.fields(db)
    taken = {field.id for field in added}  # in a library from before there were such columns
    return FIELDS + tuple(field for field in DEADLINE_FIELDS if field.id not in taken) + added


def labels(db: Database) -> dict[str, str]:
    return {field.id: field.label for field in fields(db)}


def field(db: Database, field_id: str) -> Field:
    """The field with this id. Raises unless it has answers to verify."""
    for known in fields(db):
        if known.id == field_id and known.group is Group.OWN:
            raise LibraryError(f"{known.label} is a column of your own, and has no answers or clauses to review.")
        if known.id == field_id and known.group is Group.DEADLINES:
            raise LibraryError(f"{known.label} is worked out from the term, the renewal and the notice. Verify those.")
        if known.id == field_id:
            return known
    raise LibraryError(f"There is no field called {json.dumps(field_id, ensure_ascii=False)}.")


def contracts(db: Database, ids: Iterable[int] | None = None) -> list[Contract]:
    """In the order in which they were added. Ids that are not in the library are left out."""
    rows = db.execute(
        "SELECT f.id, path, members, state, f.message, c.message, pages, unread_pages, cautions, identity_id,"
        " (SELECT min(id) FROM files same WHERE same.content_id = f.content_id AND same.digest = f.digest)"
        f" FROM files f LEFT JOIN contents c ON c.id = f.content_id WHERE {among('f.id', ids)} ORDER BY f.id"
    ).fetchall()
    listed, told, rulings = [], alerts.by_identity(db), non_contracts.rulings(db)
    for contract_id, path, members, stored, message, remark, pages, unread_pages, cautions, identity, first in rows:
        state, duplicate_of = _STATES[stored], None
        if state is FileState.ANALYSED:
            message = f"{remark} {message}".strip()
            if first != contract_id:
                state, duplicate_of = FileState.DUPLICATE, first
            elif unread_pages or remark:
                state = FileState.PARTIAL
        source = decode_source(path, members)
        warnings, news = (
            non_contracts.as_ruled(_cautions(cautions or "[]"), rulings.get(identity)),
            told.get(identity, ()),
        )
        listed.append(Contract(contract_id, source, state, message, pages or 0, warnings, duplicate_of, news))
    return listed


def contract(db: Database, contract_id: int) -> Contract:
    for found in contracts(db, [contract_id]):
        return found
    raise LibraryError(CONTRACT_GONE)


def content_id(db: Database, contract_id: int) -> int | None:
    row = db.execute("SELECT content_id FROM files WHERE id = ?", (contract_id,)).fetchone()
    return None if row is None else row[0]


def content_ids(db: Database, ids: Iterable[int] | None = None) -> dict[int, int | None]:
    """By contract, in the order in which they were added. One that was never read has None."""
    return dict(sorted(zip(*lists(db, ("id", "content_id"), f"files WHERE {among('id', ids)}"), strict=True)))


def are_most(db: Database, ids: Collection[int]) -> bool:
    """Whether reading the whole library would be about as quick as picking out these contracts."""
    return 2 * len(ids) > db["files"].count


def digests(db: Database, ids: Iterable[int]) -> dict[int, tuple[int, str]]:
    """The id and the digest of the content of each contract that was read."""
    rows = db.execute(
        f"SELECT f.id, c.id, c.digest FROM files f JOIN contents c ON c.id = f.content_id WHERE {among('f.id', ids)}"
    )
    return {one: (content, digest) for one, content, digest in rows}


def sharing(db: Database, held: Iterable[int]) -> list[int]:
    """The contracts that have these contents."""
    return [row[0] for row in db.execute(f"SELECT id FROM files WHERE {among('content_id', held)} ORDER BY id")]


def analysis(db: Database, contract_id: int) -> Analysis | None:
    content = content_id(db, contract_id)
    return None if content is None else contents.analysis(db, content)


def column(db: Database, field_id: str, ids: Iterable[int] | None = None, *, scored: bool = True) -> dict[int, Cell]:
    """Unless `scored`, the contracts with the same answer share one cell, which has no score."""
    if own_columns.exists(db, field_id):
        return own_columns.cells(db, field_id, ids)
    holders, *parts = cell_lists(db, field_id, _CELL if scored else _UNSCORED_CELL, ids)
    found = dict(sorted(zip(holders, map(_cell if scored else cache(_cell), *parts), strict=True)))
    return context.in_column(db, field_id, found, is_whole=ids is None)


def values(
    db: Database, field_id: str, ids: Iterable[int] | None = None, statuses: Collection[Status] = tuple(Status)
) -> dict[int, tuple[str, ...]]:
    """Like `column` and quicker, but only the values, and only of the answers that have one of the statuses."""
    rows = sorted(zip(*cell_lists(db, field_id, ("status", "value_list"), ids), strict=True))
    return {one: decode_values(stored) for one, status, stored in rows if status in statuses}


def cells(db: Database, contract_id: int) -> dict[str, Cell]:
    field_ids, *parts = lists(db, ("field_id", *_CELL), "cells WHERE content_id = ?", (content_id(db, contract_id),))
    return context.in_contract(db, dict(zip(field_ids, map(_cell, *parts), strict=True)))


def having(db: Database, field_id: str) -> list[int]:
    """The contents in which the field was found."""
    return lists(db, ["content_id"], "cells WHERE field_id = ? AND status = ?", (field_id, Status.FOUND))[0]


def quotation(db: Database, contract_id: int, field_id: str) -> str:
    """The words that a found or possible answer rests on."""
    content = content_id(db, contract_id)
    if content is None:
        return ""
    entry = entries.load(db, content, field_id).get(field_id)
    if entry is not None and entry.stands:
        return entry.passages[0].quotation if entry.passages else ""
    answer = contents.model_answers(db, content, field_id).get(field_id)
    if answer is None or not answer.status.is_present or not answer.evidence:
        return ""
    return contents.quote(contents.text(db, content), answer.evidence[0].spans)


def quotations(db: Database, field_id: str, ids: Iterable[int] | None = None) -> dict[int, str]:
    """The words behind the answer, for each contract in which the field was found, in the order of their ids."""
    rows = db.execute(
        "SELECT id, iif(verdict IS NULL, words, NULL) FROM files CROSS JOIN cells USING (content_id)"
        f" LEFT JOIN grounds USING (content_id, field_id) WHERE field_id = ? AND status = ? AND {among('id', ids)}"
        " ORDER BY id",
        (field_id, Status.FOUND),
    ).fetchall()
    return {one: decode_words(words) if words else quotation(db, one, field_id) for one, words in rows}


def needs_review(db: Database, field_ids: Iterable[str] | None = None) -> set[int]:
    """The contracts with a lapsed verdict, an unanswered alert, or an unverified doubt in `field_ids`."""
    [doubtful] = lists(
        db,
        ["id"],
        "files f WHERE EXISTS (SELECT 1 FROM entries WHERE content_id = f.content_id AND lapsed)"
        " OR identity_id IN (SELECT identity_id FROM alerts WHERE needs_review AND settled_in IS NULL)"
        f" OR NOT {non_contracts.CONDITION}"
        f" AND EXISTS (SELECT 1 FROM answers a WHERE a.content_id = f.content_id AND a.status IN {_DOUBTFUL}"
        " AND (?1 IS NULL OR +a.field_id IN (SELECT value FROM json_each(?1))) AND NOT EXISTS (SELECT 1 FROM entries e"
        " WHERE e.field_id = a.field_id AND e.content_id = a.content_id AND e.verdict IS NOT NULL))",
        (None if field_ids is None else json.dumps(list(field_ids)),),
    )
    return set(doubtful)


def review_queue(db: Database, field_id: str, ids: Iterable[int] | None = None) -> list[int]:
    """Lapsed, possible and unknown first; then by how close the model came to the opposite answer."""
    rows = db.execute(
        f"SELECT min(id) AS first FROM files f CROSS JOIN cells USING (content_id) WHERE NOT {non_contracts.CONDITION}"
        f" AND field_id = ? AND verdict IS NULL AND {among('id', ids)} GROUP BY content_id"
        f" ORDER BY lapsed DESC, status = '{Status.POSSIBLE}' DESC, status IN {_DOUBTFUL} DESC,"
        f" iif(status = '{Status.NOT_FOUND}', 1 - score, score), first",
        (field_id,),
    ).fetchall()
    return [row[0] for row in rows]


def history(db: Database, contract_id: int | None = None, field_id: str | None = None) -> list[Change]:
    """The latest change first."""
    rows = db.execute(
        "SELECT min(f.id), field_id, changed_at, description, label, coalesce(reviewer, '') FROM changes c"
        " JOIN files f USING (identity_id) WHERE description != '' AND (?1 IS NULL OR field_id = ?1)"
        f" AND {among('f.id', None if contract_id is None else [contract_id])}"
        " GROUP BY c.id ORDER BY changed_at DESC, c.id DESC",
        (field_id,),
    ).fetchall()
    named = labels(db)
    return [
        Change(owner, field, datetime.fromisoformat(when).astimezone(), text, named.get(field, label), reviewer)
        for owner, field, when, text, label, reviewer in rows
    ]


def _cell(
    status: str, values: str, score: float, verdict: str | None, note: str, lapsed: int, details: str, fact: str | None
) -> Cell:
    shown = () if values == "[]" else decode_values(values)
    given = Verdict(verdict) if verdict else None
    said = {} if details == "{}" else decode_details(details)
    return Cell(_STATUSES[status], shown, score, given, note, bool(lapsed), said, decode_fact(fact) if fact else None)

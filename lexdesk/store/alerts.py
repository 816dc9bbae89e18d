"""What a person must be told about a contract, until they have answered or dismissed it."""

import json
from collections import defaultdict
from collections.abc import Iterable

from sqlite_utils import Database

from lexdesk.core.records import Alert, AlertKind
from lexdesk.store.sql import among


def add(db: Database, identity: int, alert: Alert, earlier: int | None = None) -> None:
    """Replaces any alert of the same kind about the same earlier version."""
    db.execute(
        "INSERT OR REPLACE INTO alerts (identity_id, kind, subject, earlier_id, text, needs_review)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (identity, alert.kind, str(earlier or ""), earlier, alert.text, alert.needs_review),
    )


def by_identity(db: Database) -> dict[int, tuple[Alert, ...]]:
    rows = db.execute(
        "SELECT DISTINCT identity_id, kind, text, needs_review, iif(sides IS NULL, '', subject), coalesce(sides, '[]')"
        " FROM alerts WHERE settled_in IS NULL"
    )
    found: dict[int, tuple[Alert, ...]] = defaultdict(tuple)
    for identity, kind, text, needs_review, field_id, sides in rows:
        choices = tuple(side["words"] for side in json.loads(sides))
        found[identity] += (Alert(AlertKind(kind), text, bool(needs_review), field_id, choices),)
    return dict(found)


def has(db: Database, identity: int, kind: AlertKind) -> bool:
    return (
        db.execute("SELECT 1 FROM alerts WHERE identity_id = ? AND kind = ?", (identity, kind)).fetchone() is not None
    )


def earlier_versions(db: Database, identity: int, kind: AlertKind) -> list[int]:
    rows = db.execute(
        "SELECT earlier_id FROM alerts WHERE identity_id = ? AND kind = ? AND earlier_id NOT NULL", (identity, kind)
    )
    return [row[0] for row in rows]


def heirs(db: Database, earlier: int) -> list[int]:
    """The identities that inherited its entries and have not yet been confirmed as the same contract."""
    rows = db.execute("SELECT identity_id FROM alerts WHERE earlier_id = ? AND kind = ?", (earlier, AlertKind.CARRIED))
    return [row[0] for row in rows]


def hand_on(db: Database, earlier: int, later: int) -> None:
    """Moves an unanswered alert on to the file's next version."""
    db.execute(
        "INSERT OR IGNORE INTO alerts SELECT ?2, kind, subject, earlier_id, text, needs_review, sides, settled_in"
        " FROM alerts WHERE identity_id = ?1 AND kind != ?3 AND earlier_id IS NOT ?2",
        (earlier, later, AlertKind.GAINED_TEXT),
    )


def clear(db: Database, identities: Iterable[int], kind: AlertKind, earlier: int | None = None) -> None:
    db.execute(
        f"DELETE FROM alerts WHERE {among('identity_id', identities)} AND kind = ?1"
        " AND (?2 IS NULL OR earlier_id = ?2)",
        (kind, earlier),
    )

"""What people recorded about their contracts as a whole: notices, terminations, and the name of their own company."""

from collections.abc import Iterable
from datetime import date

from sqlite_utils import Database

from lexdesk.store.queries import among
from lexdesk.store.typed import valid_text


def load(db: Database) -> dict[int, tuple[str, date]]:
    rows = db.execute("SELECT file_id, kind, day FROM decisions")
    return {contract_id: (kind, date.fromisoformat(day)) for contract_id, kind, day in rows}


def save(db: Database, ids: Iterable[int], kind: str, day: date) -> None:
    rows = [(one, kind, f"{day.year:04}-{day:%m-%d}") for one in ids]
    db.conn.executemany("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?)", rows)


def clear(db: Database, ids: Iterable[int]) -> None:
    db.execute(f"DELETE FROM decisions WHERE {among('file_id', ids)}")


def own_names(db: Database) -> tuple[str, ...]:
    return tuple(name for (name,) in db.execute("SELECT name FROM own_names ORDER BY rowid"))


def set_own_names(db: Database, names: Iterable[str]) -> None:
    db.execute("DELETE FROM own_names")
    tidy = [" ".join(valid_text(name).split()) for name in names]
    db.conn.executemany("INSERT OR IGNORE INTO own_names VALUES (?)", [(name,) for name in tidy if name])

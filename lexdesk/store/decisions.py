"""What people recorded about their contracts as a whole: notices, terminations, and the name of their own company."""

from collections.abc import Iterable
from datetime import date

from sqlite_utils import Database

from lexdesk.core.display import format_date
from lexdesk.store import attributes
from lexdesk.store.typed import valid_text

DECISION = attributes.Attribute("renewal:decision", "Decision", rests_on_wording=True)


def load(db: Database) -> dict[int, tuple[str, date]]:
    stored = {one: text.split(" ", 1) for one, text in attributes.standing(db, DECISION.name).items()}
    return {contract_id: (kind, date.fromisoformat(day)) for contract_id, (day, kind) in stored.items()}


def save(db: Database, ids: Iterable[int], kind: str, day: date) -> None:
    attributes.enter(
        db, ids, DECISION, f"{day.year:04}-{day:%m-%d} {kind}", f"{kind.capitalize()} on {format_date(day)}"
    )


def clear(db: Database, ids: Iterable[int]) -> None:
    attributes.enter(db, ids, DECISION, None, "Taken back")


def own_names(db: Database) -> tuple[str, ...]:
    return tuple(name for (name,) in db.execute("SELECT name FROM own_names ORDER BY rowid"))


def set_own_names(db: Database, names: Iterable[str]) -> None:
    db.execute("DELETE FROM own_names")
    tidy = [" ".join(valid_text(name).split()) for name in names]
    db.conn.executemany("INSERT OR IGNORE INTO own_names VALUES (?)", [(name,) for name in tidy if name])

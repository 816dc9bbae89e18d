"""Who changed what, and when. Merging also uses it to tell which of two copies of an entry is newer."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, StrEnum, auto

from sqlite_utils import Database


class ChangedPart(StrEnum):
    """What a change was made to. Each has a history of its own."""

    VERDICT = "verdict"
    NOTE = "note"
    ATTRIBUTE = "attribute"


class Lead(Enum):
    """Which of two copies already includes every change made in the other."""

    OURS = auto()
    THEIRS = auto()
    NEITHER = auto()


@dataclass(slots=True)
class _Edit:
    reviewer: str
    step: int | None = None


_edit: ContextVar[_Edit] = ContextVar("edit")
_COPIED = "field_id, part, label, changed_at, description, reviewer"


@contextmanager
def one_step(reviewer: str) -> Iterator[None]:
    """All that is logged meanwhile is this person's, and is undone together."""
    token = _edit.set(_Edit(reviewer))
    try:
        yield
    finally:
        _edit.reset(token)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def log(
    db: Database, identity: int, field_id: str, part: ChangedPart, description: str, before: str | None, label: str = ""
) -> None:
    """A person's change. `before` is what undoing it puts back. `label` names what is not a field."""
    line = (_step(db), identity, field_id, part, now(), description)
    if part != ChangedPart.NOTE:  # whatever a person enters settles any dispute about it
        db.execute(
            "UPDATE alerts SET settled_in = ?1 WHERE identity_id = ?2 AND subject = ?3 AND settled_in IS NULL", line[:3]
        )
    is_amended = db.execute(
        "UPDATE changes INDEXED BY changes_by_identity SET changed_at = ?5, description = ?6"
        " WHERE step = ?1 AND identity_id = ?2 AND field_id = ?3 AND part = ?4 AND before IS NOT NULL",
        line,
    ).rowcount
    if not is_amended:
        db.execute(
            "INSERT INTO changes (step, identity_id, field_id, part, changed_at, description, before, label, reviewer)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*line, before, label, _edit.get().reviewer),
        )


def remark(
    db: Database, identity: int, field_id: str, description: str, *, label: str = "", carried_from: int | None = None
) -> None:
    """Logs a line that comes from LexDesk and not from a person."""
    db.execute(
        "INSERT INTO changes (step, identity_id, field_id, part, changed_at, description, label, carried_from)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (_step(db), identity, field_id, ChangedPart.VERDICT, now(), description, label, carried_from),
    )


def label_of(db: Database, name: str) -> str:
    """The label of an attribute, such as a decision or a link."""
    row = db.execute("SELECT label FROM changes WHERE field_id = ? AND label != ''", (name,)).fetchone()
    return str(row[0]) if row else name


def has_any(db: Database, identity: int) -> bool:
    return db.execute("SELECT 1 FROM changes WHERE identity_id = ?", (identity,)).fetchone() is not None


def forbid_undoing(db: Database, identity: int) -> None:
    db.execute("UPDATE changes SET before = NULL WHERE identity_id = ? AND before IS NOT NULL", (identity,))


class HistoryComparison:
    """The histories of two copies of a contract, which may be in different libraries."""

    def __init__(self, db: Database, ours: int, other_db: Database, theirs: int) -> None:
        self._db, self._identity = db, ours
        query = f"SELECT {_COPIED} FROM changes WHERE identity_id = ? ORDER BY changed_at, id"
        self._ours, self._theirs = db.execute(query, (ours,)).fetchall(), other_db.execute(query, (theirs,)).fetchall()
        self._our_times, self._their_times = _times(self._ours), _times(self._theirs)

    def lead(self, field_id: str, part: ChangedPart) -> Lead:
        ours, theirs = self._our_times[field_id, part], self._their_times[field_id, part]
        return Lead.OURS if theirs <= ours else Lead.THEIRS if ours <= theirs else Lead.NEITHER

    def last_changes(self, field_id: str, part: ChangedPart) -> list[tuple[str, str]]:
        """Who made the last change on our side and on theirs, and how the history describes it."""
        made = [
            [(line[5], line[4]) for line in lines if line[:2] == (field_id, part) and line[5] is not None]
            for lines in (self._ours, self._theirs)
        ]
        return [changes[-1] if changes else ("", "") for changes in made]

    def copy_lines(self, carried_from: int | None = None) -> int:
        """Copies the lines of their history that ours lacks. Gives their number."""
        known = {(*line[:2], line[3]) for line in self._ours}
        new = [line for line in self._theirs if (*line[:2], line[3]) not in known]
        self._db.conn.executemany(
            f"INSERT INTO changes (step, identity_id, carried_from, {_COPIED}) VALUES (0, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(self._identity, carried_from, *line) for line in new],
        )
        return len(new)


def only_carried(db: Database, identity: int, earlier: int) -> dict[tuple[str, ChangedPart], bool]:
    """Each field and part that was carried over from `earlier`, and whether nobody has changed it here."""
    rows = db.execute(
        "SELECT field_id, part, min(carried_from IS ?2) FROM changes WHERE identity_id = ?1 AND reviewer IS NOT NULL"
        " GROUP BY field_id, part HAVING max(carried_from IS ?2)",
        (identity, earlier),
    )
    return {(field_id, ChangedPart(part)): bool(is_untouched) for field_id, part, is_untouched in rows}


def forget_carried(db: Database, identity: int, earlier: int) -> None:
    db.execute("DELETE FROM changes WHERE identity_id = ? AND carried_from = ?", (identity, earlier))


def _times(lines: list[tuple[str, ...]]) -> defaultdict[tuple[str, str], set[str]]:
    times = defaultdict(set)
    for field_id, part, _, changed_at, _, reviewer in lines:
        if reviewer is not None:
            times[field_id, part].add(changed_at)
    return times


def _step(db: Database) -> int:
    edit = _edit.get()
    if edit.step is None:
        edit.step = int(db.execute("SELECT coalesce(max(step), 0) + 1 FROM changes").fetchone()[0])
    return edit.step

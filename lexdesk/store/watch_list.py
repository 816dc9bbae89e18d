"""The watched folders, and how their files stood when the user last looked."""

from collections.abc import Iterable
from pathlib import Path

from sqlite_utils import Database

from lexdesk.store import files
from lexdesk.store.encoding import decode_path, encode_path


def folders(db: Database) -> list[Path]:
    return [Path(decode_path(path)) for (path,) in db.execute("SELECT path FROM watched ORDER BY rowid")]


def add(db: Database, folder: Path) -> None:
    db.execute("INSERT OR IGNORE INTO watched VALUES (?)", (encode_path(folder),))


def remove(db: Database, folder: Path) -> None:
    db.execute("DELETE FROM watched WHERE path = ?", (encode_path(folder),))


def seen(db: Database) -> dict[int, tuple[str, str, bool]]:
    """By contract: its path, its digest, and whether it was missing."""
    rows = db.execute("SELECT file_id, path, digest, was_missing FROM seen")
    return {one: (decode_path(path), digest, bool(was_missing)) for one, path, digest, was_missing in rows}


def mark_seen(db: Database, rows: Iterable[files.FileRow], missing: set[int]) -> None:
    marks = [(row.id, encode_path(row.path), row.digest, row.id in missing) for row in rows]
    db.conn.executemany("INSERT OR REPLACE INTO seen VALUES (?, ?, ?, ?)", marks)


def pass_over(db: Database, marks: Iterable[bytes]) -> None:
    db.conn.executemany("INSERT OR IGNORE INTO passed_over VALUES (?)", [(mark,) for mark in marks])


def passed_over(db: Database) -> set[bytes]:
    return {mark for (mark,) in db.execute("SELECT mark FROM passed_over")}

"""The watched folders, and how their files stood when the user last looked."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from sqlite_utils import Database

from lexdesk.core.source import Source
from lexdesk.store import files
from lexdesk.store.encoding import decode_path, encode_members, encode_path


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


def mark_of(path: str, stamp: tuple[int, int] | None) -> bytes:
    """Stands for a file as it is now, without giving its name away."""
    return hashlib.sha256(encode_path(f"{path} {stamp}")).digest()


def note_removed(db: Database, rows: Iterable[files.FileRow]) -> None:
    """Members of archives, which reading the rest again must not bring back."""
    marks = [(mark_of(row.path, None), mark_of(row.path + row.members, None)) for row in rows if row.members]
    db.conn.executemany("INSERT OR IGNORE INTO removed_members VALUES (?, ?)", marks)


def was_removed(db: Database, source: Source) -> bool:
    marks = (mark_of(str(source.path), None), mark_of(str(source.path) + encode_members(source.members), None))
    return db.execute("SELECT 1 FROM removed_members WHERE archive = ? AND member = ?", marks).fetchone() is not None


def readmit_members(db: Database, path: str) -> bool:
    """Tells whether any had been removed from this archive."""
    return db.execute("DELETE FROM removed_members WHERE archive = ?", (mark_of(path, None),)).rowcount > 0

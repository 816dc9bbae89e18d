"""Finds the originals of a packed matter beside its library, wherever the two have been moved."""

import os.path
from pathlib import Path

from sqlite_utils import Database

from lexdesk.store.encoding import decode_path, encode_path


def moved(db: Database, folder: Path) -> list[tuple[bytes, int]]:
    """The new path of each contract whose original has come along to this folder."""
    rows = db.execute("SELECT file_id, relative, path FROM packed_files JOIN files ON id = file_id AND path = placed")
    places = [(os.path.join(folder, *relative.split("/")), one, decode_path(path)) for one, relative, path in rows]  # noqa: PTH118 (quicker)
    return [(encode_path(new), one) for new, one, old in places if new != old and os.path.isfile(new)]  # noqa: PTH113


def follow(db: Database, places: list[tuple[bytes, int]]) -> None:
    db.conn.executemany("UPDATE OR IGNORE files SET path = ? WHERE id = ?", places)
    db.conn.executemany("UPDATE packed_files SET placed = ? WHERE file_id = ?", places)

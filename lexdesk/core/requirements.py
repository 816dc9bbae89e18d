"""What LexDesk needs of the computer that pip can't install."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from lexdesk.core.errors import LexDeskError

OLDEST_SQLITE = (3, 35)  # for DROP COLUMN
_CPP_RUNTIME = ("msvcp140.dll", "msvcp140_1.dll")


def check_system() -> None:
    """Raises LexDeskError with the remedy. Without this, every file would seem damaged."""
    if sys.platform == "win32" and not _has_cpp_runtime():
        raise LexDeskError(
            "LexDesk needs the Microsoft Visual C++ Redistributable (x64), which is not on this computer. "
            "Install it from Microsoft's website, or ask your IT department to, and start LexDesk again."
        )
    if sqlite3.sqlite_version_info < OLDEST_SQLITE or not _has_full_text_search():
        raise LexDeskError(
            f"LexDesk needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later with full-text search (FTS5), and this "
            f"Python has SQLite {sqlite3.sqlite_version}. Use a newer Python, or LexDesk's installer."
        )


def _has_cpp_runtime() -> bool:
    """Looks for the files, because loading them would find Qt's own copies, which workers don't have."""
    app_folder = getattr(sys, "_MEIPASS", sys.base_prefix)
    folders = (Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "System32"), Path(app_folder))
    return all(any((folder / name).exists() for folder in folders) for name in _CPP_RUNTIME)


def _has_full_text_search() -> bool:
    with closing(sqlite3.connect(":memory:")) as db:
        return ("ENABLE_FTS5",) in db.execute("PRAGMA compile_options").fetchall()

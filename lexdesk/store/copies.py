"""Another library file, opened without being changed, and a backup put in a library's place."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from lexdesk.core.errors import LibraryError
from lexdesk.store import journals
from lexdesk.store.database import Store, plain_errors


@contextmanager
def opened_copy(path: Path) -> Iterator[Store]:
    """A temporary copy of a library, checked and brought up to the current format."""
    if not path.is_file() or not path.stat().st_size:
        raise LibraryError(f"There is no library at {path}.")
    journals.discard_foreign(path)
    with TemporaryDirectory(prefix="lexdesk-") as folder:
        copy = Path(folder, path.name)
        has_journal = any(journal.exists() for journal in journals.beside(path))
        with plain_errors(path), closing(journals.open_unchanged(path, has_journal)) as source:
            with closing(sqlite3.connect(copy)) as target:
                source.backup(target)
                is_sound = target.execute("PRAGMA quick_check").fetchall() == [("ok",)]
            if not is_sound:
                raise LibraryError(f"The library {path} is damaged.")
        try:
            store = Store(copy)
        except LibraryError as error:
            raise LibraryError(str(error).replace(str(copy), str(path))) from error
        with closing(store):
            yield store


def restore(backup: Path, path: Path) -> Path | None:
    """Replaces a closed library with a copy of the backup. Gives the path under which the old one is kept."""
    path = path.resolve()
    if path.exists() and backup.exists() and path.samefile(backup):
        raise LibraryError("That is the library itself. Choose a backup of it.")
    draft = path.with_name(f".lexdesk-{secrets.token_hex(4)}.restored")
    try:
        with opened_copy(backup) as copy:
            copy.back_up(draft)
        kept = _set_aside(path) if path.exists() else None
        for journal in journals.beside(path):
            journal.unlink(missing_ok=True)
        draft.replace(path)
    except OSError as error:
        raise LibraryError(f"The library {path} could not be replaced: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return kept


def _set_aside(path: Path) -> Path:
    journals.discard_foreign(path)
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.execute("PRAGMA journal_mode = DELETE").fetchall()
        except sqlite3.DatabaseError as error:  # a damaged library is expected here, as it is being restored
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise LibraryError(f"The library {path} is open elsewhere. Close it there and try again.") from error
    kept = path.with_name(f"{path.stem}.before-restore-{datetime.now():%Y%m%d-%H%M%S}{path.suffix}")
    while kept.exists():
        kept = kept.with_stem(f"{kept.stem}+")
    return path.replace(kept)

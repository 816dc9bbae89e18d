"""Opening the library file, and transactions on it from any thread."""

import os
import secrets
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from lexdesk.core.errors import LibraryError
from lexdesk.store.drives import Drive, drive_of
from lexdesk.store.schema import APPLICATION_ID, migrations

BUSY_SECONDS = 30.0
_OWNER_ONLY = 0o600
_LONGEST_PATH = 500  # bytes; SQLite takes 512, with the ending of a journal
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is in use by another program. Try again when that has finished.",
    sqlite3.SQLITE_READONLY: "is read-only, so nothing was changed. Copy it to a folder that you can write to.",
    sqlite3.SQLITE_FULL: "can't grow, as its disk is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check that its drive is connected and has free space.",
    sqlite3.SQLITE_CANTOPEN: "can't be opened. Check that you may read the file and write to its folder.",
    sqlite3.SQLITE_CORRUPT: "is damaged. Open a backup of it, or add the contracts to a new library.",
    sqlite3.SQLITE_NOTADB: "is damaged, or is not a LexDesk library.",
}


class Store:
    """Readers never wait for this process's writer on a local drive. A transaction may be nested in another."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: list[Database] = []
        self._current = threading.local()
        self._write_lock = threading.RLock()
        self._is_closed = False
        if (drive := drive_of(path)) is Drive.LOCKLESS:
            raise LibraryError(
                f"{path} is on a network drive without file locks, where two computers could damage a library. "
                "Keep the library on this computer. The contracts can stay where they are."
            )
        _create(path)
        try:
            self._bring_up_to_date()
            self._choose_journal(drive)
        except BaseException:
            self._close_idle()
            raise

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        with self._write_lock, self._transaction("BEGIN IMMEDIATE") as db:
            yield db

    def empty_journal(self) -> None:
        """The write-ahead log keeps old copies of pages, and so of deleted text."""
        with self._write_lock, self._connection() as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def back_up(self, destination: Path) -> None:
        if destination.exists() and destination.samefile(self.path):
            raise LibraryError("A backup can't replace the library itself. Choose another name.")
        draft = destination.with_name(f".lexdesk-{secrets.token_hex(4)}.part")
        _create(draft)
        try:
            with self._connection() as db, _plain_errors(destination), closing(sqlite3.connect(draft)) as copy:
                db.conn.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE").fetchall()
            draft.replace(destination)
        except OSError as error:
            raise LibraryError(f"The backup {destination} could not be written: {error.strerror}.") from error
        finally:
            draft.unlink(missing_ok=True)

    def close(self) -> None:
        """The last to close leaves one plain file, which can be copied anywhere, a network drive included."""
        with self._write_lock:
            if self._is_closed:
                return
            self._is_closed = True
            self._close_idle()
            with suppress(sqlite3.Error), closing(self._connect().conn) as last:
                last.execute("PRAGMA busy_timeout = 0")
                last.execute("PRAGMA journal_mode = DELETE").fetchall()

    def _bring_up_to_date(self) -> None:
        with self.reading() as db:
            is_new = not db.table_names()
            if not is_new and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise LibraryError(f"{self.path} is a database of another program, not a LexDesk library.")
            known = {migration.name for migration in migrations.pending(Database(memory=True, execute_plugins=False))}
            applied = {migration.name for migration in migrations.applied(db)}
        if applied - known:
            raise LibraryError(
                f"The library {self.path} is from a newer version of LexDesk. Update LexDesk to open it."
            )
        if applied == known:
            return
        if not is_new:
            stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
            self.back_up(self.path.with_name(f"{self.path.stem}.before-update-{stamp}{self.path.suffix}"))
        with self.writing() as db:
            migrations.apply(db)

    def _choose_journal(self, drive: Drive) -> None:
        """A write-ahead log needs memory that all users of the file share, which two computers can't."""
        with self._connection() as db:
            if drive is Drive.LOCAL:
                with suppress(sqlite3.OperationalError):  # read-only, or busy: the rollback journal is as safe
                    db.execute("PRAGMA journal_mode = WAL").fetchall()
            elif db.journal_mode == "wal":
                db.execute("PRAGMA journal_mode = DELETE").fetchall()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Database]:
        if (outer := getattr(self._current, "db", None)) is not None:
            yield outer
            return
        with self._connection() as db:
            self._current.db = db
            try:
                db.conn.execute(begin)
                yield db
                db.conn.commit()
            finally:
                self._current.db = None
                db.conn.rollback()

    @contextmanager
    def _connection(self) -> Iterator[Database]:
        if self._is_closed:
            raise LibraryError(f"The library {self.path} is closed.")
        with _plain_errors(self.path):
            try:
                db = self._idle.pop()
            except IndexError:
                db = self._connect()
            try:
                yield db
            finally:
                self._idle.append(db)
                if self._is_closed:
                    self._close_idle()

    def _connect(self) -> Database:
        connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
            connection.execute(f"PRAGMA {pragma}").fetchall()
        return Database(connection, execute_plugins=False)

    def _close_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()


def _create(path: Path) -> None:
    """SQLite gives a journal the permissions of its database, so this makes both private."""
    if len(os.fsencode(os.path.realpath(path))) > _LONGEST_PATH:
        raise LibraryError(f"The path {path} is too long for a library. Choose a folder higher up.")
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(_OWNER_ONLY)
        elif path.is_file() and not path.stat().st_size:  # made empty by another program, to be filled
            with suppress(OSError):  # some shared drives have no permissions
                path.chmod(_OWNER_ONLY)
    except OSError as error:
        raise LibraryError(f"No library can be written in {path.parent}: {error.strerror}.") from error


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except zlib.error as error:
        raise LibraryError(f"The library {path} {_CAUSES[sqlite3.SQLITE_CORRUPT]}") from error
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        raise LibraryError(f"The library {path} {cause}") from error

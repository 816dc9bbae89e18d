"""Opening the library file, and transactions on it from any thread."""

import os
import secrets
import sqlite3
import threading
import weakref
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlite_utils import Database

from lexdesk.core.errors import LibraryError
from lexdesk.core.file_types import SUFFIXES
from lexdesk.core.requirements import check_system
from lexdesk.core.settings import LIBRARY_SUFFIX
from lexdesk.store import history, journals, packed_files
from lexdesk.store.drives import Drive, drive_of
from lexdesk.store.schema import APPLICATION_ID, migrations

BUSY_SECONDS = 30.0
_READERS_AWAITED_MS = 1000
_OWNER_ONLY = 0o600
_LONGEST_PATH = 500  # bytes; SQLite takes 512, with the ending of a journal
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is in use by another program. Try again when that has finished.",
    sqlite3.SQLITE_READONLY: "is read-only, so nothing was changed. Copy it to a folder that you can write to.",
    sqlite3.SQLITE_FULL: "can't grow, as its disk is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check that its drive is connected and has free space.",
    sqlite3.SQLITE_CANTOPEN: "can't be opened. Check that you may read the file and write to its folder.",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore a backup of it, or add the contracts to a new library.",
    sqlite3.SQLITE_NOTADB: "is damaged, or is not a LexDesk library.",
}
_STORES: weakref.WeakKeyDictionary[Database, weakref.ref["Store"]] = weakref.WeakKeyDictionary()


class Store:
    """Readers never wait for this process's writer on a local drive. A transaction may be nested in another."""

    def __init__(self, path: Path) -> None:
        check_system()
        self.path = path
        self._stand_in: TemporaryDirectory[str] | None = None  # for one that is too old, and can't be written
        self._file = path
        self.reviewer = ""  # whom the history names
        self._idle: list[Database] = []
        self._current = threading.local()
        self._write_lock = threading.RLock()
        self._is_closed = self._is_behind = False
        if (drive := drive_of(path)) is Drive.LOCKLESS:
            raise LibraryError(
                f"{path} is on a network drive without file locks, where two computers could damage a library. "
                "Keep the library on this computer. The contracts can stay where they are."
            )
        if path.suffix.lower() == ".zip":
            raise LibraryError(f"{path} is a ZIP file. If it is a packed matter, unzip it and open the library in it.")
        _create(path)
        journals.discard_foreign(path)
        try:
            self._bring_up_to_date()
            self._choose_journal(drive)
            self._follow_originals()
        except BaseException:
            self._close_idle()
            raise

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with self._transaction(is_writing=False) as db:
            yield db
        if self._is_behind and self._write_lock.acquire(blocking=False):
            try:
                self._catch_up(wait_ms=0)
            finally:
                self._write_lock.release()

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """A transaction that is one step in the history. It ends by writing the journal into the library file."""
        with self._write_lock:
            with self.importing() as db:
                yield db
            self._catch_up(_READERS_AWAITED_MS)

    @contextmanager
    def importing(self) -> Iterator[Database]:
        """A transaction for results that can be made again. They may stay in the journal until the next `writing`."""
        with self._write_lock, self._transaction(is_writing=True) as db:
            yield db

    @staticmethod
    def state_of(db: Database) -> tuple["Store", int | None]:
        """The store of a transaction, and a number that changes with every edit. It is None during one."""
        store = _STORES[db]()
        assert store is not None
        return store, None if store._current.is_writing else db.execute("PRAGMA user_version").fetchone()[0]

    def empty_journal(self) -> None:
        """The write-ahead log keeps old copies of pages, and so of deleted text."""
        with self._write_lock, self._connection() as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def compact_into(self, destination: Path) -> None:
        """Writes the library anew as another file, with no free pages."""
        _create(destination)
        with self._connection() as db:
            db.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(destination),))

    def back_up(self, destination: Path) -> None:
        if destination.exists() and destination.samefile(self.path):
            raise LibraryError("A backup can't replace the library itself. Choose another name.")
        _check_replaceable(destination)
        draft = destination.with_name(f".lexdesk-{secrets.token_hex(4)}.part")
        _create(draft)
        try:
            with self._connection() as db, plain_errors(destination), closing(sqlite3.connect(draft)) as copy:
                db.conn.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE").fetchall()
                journals.start_afresh(copy)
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
            if self._stand_in is not None:
                self._stand_in.cleanup()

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
        if not is_new and not all(os.access(place, os.W_OK) for place in (self.path, self.path.parent)):
            self._use_a_stand_in()
            return
        self._choose_journal(Drive.SHARED)  # empties any log, in which the new serial number would look foreign
        if not is_new:
            stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
            self.back_up(self.path.with_name(f"{self.path.stem}.before-update-{stamp}{self.path.suffix}"))
        with self.writing() as db:
            journals.start_afresh(db.conn)
            migrations.apply(db)

    def _use_a_stand_in(self) -> None:
        """Migrates a temporary copy of a read-only library. The copy is read-only too."""
        folder = TemporaryDirectory(prefix="lexdesk-")
        self.back_up(copy := Path(folder.name, self.path.name))
        Store(copy).close()
        self._close_idle()
        self._stand_in, self._file = folder, copy

    def _follow_originals(self) -> None:
        with self.reading() as db:
            places = packed_files.moved(db, self.path.parent)
        if places:
            with suppress(LibraryError), self.writing() as db:  # a read-only one still opens
                packed_files.follow(db, places)

    def _choose_journal(self, drive: Drive) -> None:
        """A write-ahead log needs memory that all users of the file share, which two computers can't."""
        with self._connection() as db:
            if drive is Drive.LOCAL:
                with suppress(sqlite3.OperationalError):  # read-only, or busy: the rollback journal is as safe
                    db.execute("PRAGMA journal_mode = WAL").fetchall()
            elif db.journal_mode == "wal":
                db.execute("PRAGMA journal_mode = DELETE").fetchall()

    def _catch_up(self, wait_ms: int) -> None:
        """Moves the log into the file. A reader that is still on an older state holds that up until it has finished."""
        if getattr(self._current, "db", None) is not None or self._is_closed:
            return
        with self._connection() as db:
            db.execute(f"PRAGMA busy_timeout = {wait_ms:d}").fetchall()
            try:
                _, logged, moved = db.execute("PRAGMA wal_checkpoint(FULL)").fetchone()
                self._is_behind = moved < logged
            except sqlite3.OperationalError:  # as on a full disk; the edit is safe in the log
                self._is_behind = True
            finally:
                db.execute(f"PRAGMA busy_timeout = {round(BUSY_SECONDS * 1000):d}").fetchall()

    @contextmanager
    def _transaction(self, is_writing: bool) -> Iterator[Database]:
        if (outer := getattr(self._current, "db", None)) is not None:
            yield outer
            return
        with self._connection() as db, history.one_step(self.reviewer):
            self._current.db, self._current.is_writing = db, is_writing
            _STORES[db] = weakref.ref(self)
            try:
                db.conn.execute("BEGIN IMMEDIATE" if is_writing else "BEGIN")
                if is_writing:
                    journals.advance(db.conn)
                changes = db.conn.total_changes
                yield db
                if db.conn.total_changes != changes:
                    db.conn.commit()
            finally:
                self._current.db = None
                db.conn.rollback()

    @contextmanager
    def _connection(self) -> Iterator[Database]:
        if self._is_closed:
            raise LibraryError(f"The library {self.path} is closed.")
        with plain_errors(self.path):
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
        connection = sqlite3.connect(self._file, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
            connection.execute(f"PRAGMA {pragma}").fetchall()
        connection.execute(f"PRAGMA query_only = {self._stand_in is not None:d}")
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


def _check_replaceable(destination: Path) -> None:
    """A backup may replace an earlier one or an empty file, and never a contract or any other file of the user's."""
    is_named_so = destination.suffix.lower() == LIBRARY_SUFFIX
    if is_named_so or not os.path.isfile(destination):  # noqa: PTH113 (never raises)
        return
    with suppress(sqlite3.Error), closing(journals.open_unchanged(destination)) as other:
        is_empty = not destination.stat().st_size and destination.suffix.lower() not in SUFFIXES
        if is_empty or other.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID:
            return
    raise LibraryError(f"{destination} is not a backup of a library, and is never replaced. Choose another name.")


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except zlib.error as error:
        raise LibraryError(f"The library {path} {_CAUSES[sqlite3.SQLITE_CORRUPT]}") from error
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        raise LibraryError(f"The library {path} {cause}") from error

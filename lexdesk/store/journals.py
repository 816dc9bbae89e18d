"""A journal that a crash left beside a library must not be played into a backup that was put in its place.

SQLite takes any journal of the right name. So every transaction adds one to a serial number in the file's header,
which the journal then holds as well, and a backup starts from a number of its own.
"""

import secrets
import sqlite3
import struct
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

ENDINGS = ("-wal", "-shm", "-journal")
_SERIAL_AT = 60  # `user_version`, in the first page
_ROLLBACK_MAGIC = bytes.fromhex("d9d505f920a163d7")


def advance(connection: sqlite3.Connection) -> None:
    serial = connection.execute("PRAGMA user_version").fetchone()[0]
    connection.execute(f"PRAGMA user_version = {serial + 1:d}")


def start_afresh(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA user_version = {1 + secrets.randbelow(1 << 30):d}")


def beside(path: Path) -> list[Path]:
    real = path.resolve()
    return [real.with_name(real.name + ending) for ending in ENDINGS]


def open_unchanged(path: Path, with_journal: bool = False) -> sqlite3.Connection:
    """For reading alone. `as_uri` would name a Windows share's server as a host, which SQLite refuses."""
    address = f"file:{quote(bytes(path), safe='')}?{'mode=ro' if with_journal else 'immutable=1'}"
    return sqlite3.connect(address, uri=True)


def discard_foreign(path: Path) -> None:
    log, index, rollback = beside(path)
    for journal, read, others in ((log, _logged, [index]), (rollback, _rolled_back, [])):
        with suppress(OSError, sqlite3.Error, struct.error):  # SQLite then judges, and names any fault
            serials = _serials(journal, read)
            is_foreign = serials and not serials[0] - 1 <= _own_serial(path) <= serials[-1] + 1
            if is_foreign and serials == _serials(journal, read):  # or else another program is writing
                for stale in (journal, *others):
                    stale.unlink(missing_ok=True)


def _serials(journal: Path, read: Callable[[BinaryIO], Iterator[bytes]]) -> list[int]:
    with journal.open("rb") as file:
        return [serial for page in read(file) if (serial := struct.unpack_from(">I", page, _SERIAL_AT)[0])]


def _logged(file: BinaryIO) -> Iterator[bytes]:
    """Each version of the first page in a write-ahead log."""
    page_size, salts = struct.unpack(">8xI4x8s8x", file.read(32))
    while len(frame := file.read(24 + page_size)) == 24 + page_size and frame[8:16] == salts:
        if int.from_bytes(frame[:4]) == 1:
            yield frame[24:]


def _rolled_back(file: BinaryIO) -> Iterator[bytes]:
    """The first page as it was before the transaction, which changes it first."""
    magic, sector_size, page_size = struct.unpack(">8s12xII", file.read(28))
    file.seek(sector_size)
    if magic == _ROLLBACK_MAGIC and int.from_bytes(file.read(4)) == 1:
        yield file.read(page_size)


def _own_serial(path: Path) -> int:
    """Through SQLite, since closing the file in any other way would drop this process's locks on it."""
    with closing(open_unchanged(path)) as connection:
        serial: int = connection.execute("PRAGMA user_version").fetchone()[0]
        return serial

"""The list of files: which are waiting, and what became of the others."""

import itertools
import os.path
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from sqlite_utils import Database

from lexdesk.core.records import NOT_READ_AGAIN, FileState
from lexdesk.store import identities, search_index, succession
from lexdesk.store.encoding import decode_path, encode_members, encode_path
from lexdesk.store.schema import FIRST_READERS
from lexdesk.store.sql import among

# By digest, the contracts whose files are gone. One import looks once, however many copies it meets.
Gone = dict[str, list[int]]
_DISPLACED = "Another file has taken its place. Its text and answers are kept until you remove it."
_MOST_LOOKED_UP = 200  # paths, one by one; for more it is quicker to read every row


class Stamp(NamedTuple):
    """A file with the same stamp is taken to be unchanged."""

    size: int
    modified_ns: int


class FileRow(NamedTuple):
    id: int
    path: str
    members: str
    state: str
    message: str
    stamp: tuple[int | None, int | None]
    digest: str  # of the bytes last seen, which need not be those of the content
    content_id: int | None
    model_version: str | None


def rows(db: Database, ids: Iterable[int] | None = None, path: Path | str | None = None) -> list[FileRow]:
    found = db.execute(
        "SELECT f.id, path, members, state, f.message, size, modified_ns, f.digest, content_id, model_version"
        f" FROM files f LEFT JOIN contents c ON c.id = content_id WHERE {among('f.id', ids)}"
        f" {'' if path is None else 'AND path = ?'} ORDER BY f.id",
        () if path is None else (encode_path(path),),
    ).fetchall()
    return [FileRow._make((row[0], decode_path(row[1]), *row[2:5], row[5:7], *row[7:])) for row in found]


def by_path(db: Database, paths: Collection[str]) -> dict[str, list[FileRow]]:
    """It has those of `paths` that the library lists, and may have others."""
    listed = defaultdict(list)
    is_few = len(paths) <= _MOST_LOOKED_UP
    for row in [row for path in paths for row in rows(db, path=path)] if is_few else rows(db):
        listed[row.path].append(row)
    return dict(listed)


def add(db: Database, path: Path | str, members: tuple[str, ...] = ()) -> int:
    cursor = db.execute(
        "INSERT INTO files (path, members, state) VALUES (?, ?, ?)",
        (encode_path(path), encode_members(members), FileState.WAITING),
    )
    return cursor.lastrowid or 0


def mark_waiting(db: Database, ids: Iterable[int]) -> None:
    db.execute(f"UPDATE files SET state = ?, message = '' WHERE {among('id', ids)}", (FileState.WAITING,))


def mark_missing(db: Database, ids: Iterable[int], message: str) -> None:
    """Keeps the results. A contract that was waiting to be read again stops waiting."""
    db.execute(
        "UPDATE files SET message = ?1, state = iif(state = ?2, iif(content_id IS NULL, ?4, ?3), state)"
        f" WHERE {among('id', ids)}",
        (message, FileState.WAITING, FileState.ANALYSED, FileState.FAILED),
    )


def mark_tried(db: Database, ids: Iterable[int], model_version: str) -> None:
    db.execute(f"UPDATE files SET tried_by = ? WHERE {among('id', ids)}", (model_version,))


def outdated(db: Database, model_version: str) -> list[int]:
    """The contracts that another version read or refused. A missing one counts again once its file is back."""
    found = db.execute(
        "SELECT f.id, path, f.message FROM files f LEFT JOIN contents c ON c.id = content_id"
        " WHERE (state = ?2 AND model_version != ?1 AND (f.message = '' OR tried_by != ?1))"
        " OR (state = ?3 AND tried_by != ?1) ORDER BY f.id",
        (model_version, FileState.ANALYSED, FileState.FAILED),
    ).fetchall()
    return [one for one, path, message in found if not message or os.path.isfile(decode_path(path))]  # noqa: PTH113


def unfinished(db: Database, model_version: str) -> list[int]:
    """Waiting, outdated, or still to be given what was entered for an earlier version."""
    found = db.execute(
        "SELECT id FROM files WHERE state = ? OR identity_id IN (SELECT later_id FROM successions)",
        (FileState.WAITING,),
    )
    return sorted({*(row[0] for row in found), *outdated(db, model_version)})


def match_members(
    db: Database, path: Path, stamp: Stamp, digests: Mapping[tuple[str, ...], str], gone: Gone | None = None
) -> tuple[dict[tuple[str, ...], int], set[int]]:
    """Brings a file's rows in line with the contracts that it holds now. An empty digest is an unreadable one.

    Gives each contract's id, and the ids of all rows that were added, changed or dropped.
    """
    present = {row.members: row for row in rows(db, path=path)}
    listed = set(map(encode_members, digests))
    ids, touched, gone = {}, set(), {} if gone is None else gone
    for members, digest in digests.items():
        row = present.pop(encode_members(members), None)
        is_new = row is None or (row.content_id is None and not row.digest)
        moved = (_renamed_member(present, listed, digest) or _moved(db, digest, gone)) if is_new and digest else None
        if moved is not None:
            touched |= move(db, moved, path, members)
        ids[members] = moved or (row.id if row else add(db, path, members))
        if moved or row is None or (digest and digest != row.digest):
            mark_waiting(db, [ids[members]])
            touched.add(ids[members])
        if digest or row is None or row.stamp != stamp:
            db.execute("UPDATE files SET digest = ? WHERE id = ?", (digest, ids[members]))
        if digest and not moved and (row is None or row.content_id is None):
            touched |= succession.assign(db, ids[members], identities.of_digest(db, digest)) - {ids[members]}
    drop(db, [row.id for row in present.values()])
    for row in present.values():
        touched.add(row.id)
        fail(db, row.id, FileState.FAILED, "It is no longer in its archive.")
    db.execute("UPDATE files SET size = ?, modified_ns = ? WHERE path = ?", (*stamp, encode_path(path)))
    return ids, touched


def doubt_changed(db: Database, path: Path, stamp: Stamp) -> None:
    """For a file that can't be read: if its size or time changed, its content may have too."""
    db.execute(
        "UPDATE files SET digest = '', size = ?1, modified_ns = ?2"
        " WHERE path = ?3 AND (size IS NOT ?1 OR modified_ns IS NOT ?2)",
        (*stamp, encode_path(path)),
    )


def move(db: Database, contract_id: int, path: Path, members: tuple[str, ...]) -> set[int]:
    """Renames any other contract at the new path, and drops a second row for this one. Gives their ids."""
    (mover,), changed = rows(db, [contract_id]), {contract_id}
    if (other := _at(db, path, members)) is not None and other != contract_id:
        changed.add(other)
        if rows(db, [other])[0].content_id in (None, mover.content_id):
            succession.assign(db, other, identities.of_contract(db, contract_id))
            db.execute("UPDATE identities SET former_file = ? WHERE former_file = ?", (contract_id, other))
            db.execute("DELETE FROM files WHERE id = ?", (other,))
        else:
            _step_aside(db, other, path, members)
    _place(db, contract_id, path, members)
    return changed


def attach(db: Database, contract_id: int, content_id: int) -> set[int]:
    """Gives the file its results. Returns the contracts that may now read differently."""
    db.execute(
        "UPDATE files SET state = ?1, message = '', content_id = ?2,"
        " digest = (SELECT digest FROM contents WHERE id = ?2) WHERE id = ?3",
        (FileState.ANALYSED, content_id, contract_id),
    )
    changed = {contract_id, *succession.assign(db, contract_id, content_id)}
    if identities.first_holder(db, content_id) == contract_id:  # any others are now duplicates of this one
        changed.update(identities.holders(db, [content_id]))
    return changed


def fail(db: Database, contract_id: int, state: FileState, message: str) -> None:
    """Stored results stay. They are still the file's own unless its bytes have changed."""
    row = db.execute(
        "SELECT c.digest = f.digest, model_version FROM files f JOIN contents c ON c.id = content_id WHERE f.id = ?",
        (contract_id,),
    ).fetchone()
    if row is not None and row[0]:
        state, message = FileState.ANALYSED, f"{NOT_READ_AGAIN} {message}"
        message += " The version of LexDesk that read it could miss text." * (row[1] == FIRST_READERS)
    elif row is not None:
        message = f"{message} The text and answers shown are those of the file's earlier version."
    db.execute("UPDATE files SET state = ?, message = ? WHERE id = ?", (state, message, contract_id))


def drop(db: Database, ids: Collection[int]) -> None:
    """Deletes those of the contracts that have no results and nothing that a person entered."""
    db.execute(
        f"DELETE FROM files WHERE content_id IS NULL AND {among('id', ids)}"
        " AND NOT EXISTS (SELECT 1 FROM attributes WHERE identity_id = files.identity_id)"
        " AND NOT EXISTS (SELECT 1 FROM attributes WHERE refers_to = files.identity_id)"
    )


def remove(db: Database, ids: Collection[int]) -> None:
    """Removes contracts with their earlier versions. A content stays for as long as a duplicate has it."""
    succession.settle(db)
    db.execute(f"DELETE FROM files WHERE {among('id', ids)}")
    if succession.forget_unused(db, removed=ids):
        search_index.scrub(db)


def expected_digest(db: Database, contract_id: int) -> str:
    """The digest of the bytes that the contract's results, or else its failure, belong to."""
    row = db.execute(
        "SELECT coalesce(c.digest, f.digest) FROM files f LEFT JOIN contents c ON c.id = content_id WHERE f.id = ?",
        (contract_id,),
    ).fetchone()
    return str(row[0]) if row else ""


def _at(db: Database, path: Path, members: tuple[str, ...]) -> int | None:
    address = (encode_path(path), encode_members(members))
    row = db.execute("SELECT id FROM files WHERE path = ? AND members = ?", address).fetchone()
    return None if row is None else int(row[0])


def _place(db: Database, contract_id: int, path: Path, members: tuple[str, ...]) -> None:
    address = (encode_path(path), encode_members(members))
    db.execute("UPDATE files SET path = ?, members = ? WHERE id = ?", (*address, contract_id))


def _step_aside(db: Database, contract_id: int, path: Path, members: tuple[str, ...]) -> None:
    """Renames the contract to an unused name, such as "Lease (replaced).pdf"."""
    name = PurePosixPath(members[-1] if members else path.name)
    for count in itertools.count(1):
        other = str(name.with_stem(f"{name.stem} (replaced{f' {count}' * (count > 1)})"))
        address = (path, (*members[:-1], other)) if members else (path.with_name(other), ())
        if _at(db, *address) is None and (members or not os.path.lexists(address[0])):
            break
    _place(db, contract_id, *address)
    db.execute("UPDATE files SET digest = ? WHERE id = ?", (expected_digest(db, contract_id), contract_id))
    mark_missing(db, [contract_id], _DISPLACED)


def _renamed_member(unmatched: dict[str, FileRow], listed: set[str], digest: str) -> int | None:
    """Finds an archive member that was renamed: a row with these bytes, whose name the archive has lost."""
    names = [members for members, row in unmatched.items() if row.digest == digest and members not in listed]
    return unmatched.pop(names[0]).id if names else None


def _moved(db: Database, digest: str, gone: Gone) -> int | None:
    """A contract with these bytes whose file is gone."""
    if digest not in gone:
        same = db.execute("SELECT id, path FROM files WHERE digest = ? ORDER BY id DESC", (digest,)).fetchall()
        gone[digest] = [one for one, path in same if not os.path.lexists(decode_path(path))]
    while gone[digest]:
        for row in rows(db, [gone[digest].pop()]):
            if row.digest == digest and not os.path.lexists(row.path):
                return row.id
    return None

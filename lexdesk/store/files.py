"""The list of files: which are waiting, and what became of the others."""

import os.path
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from lexdesk.core.records import FileState
from lexdesk.store import carrying, contents, search_index
from lexdesk.store.encoding import decode_path, encode_members, encode_path
from lexdesk.store.queries import among, sharing


class Stamp(NamedTuple):
    """A file with the same stamp is taken to be unchanged."""

    size: int
    modified_ns: int


class Row(NamedTuple):
    id: int
    path: str
    members: str
    state: str
    message: str
    stamp: tuple[int | None, int | None]
    digest: str  # of the bytes last seen, which need not be those of the content
    content_id: int | None
    model_version: str | None


def rows(db: Database, ids: Iterable[int] | None = None, path: Path | None = None) -> list[Row]:
    found = db.execute(
        "SELECT f.id, path, members, state, f.message, size, modified_ns, f.digest, content_id, model_version"
        f" FROM files f LEFT JOIN contents c ON c.id = content_id WHERE {among('f.id', ids)}"
        f" {'' if path is None else 'AND path = ?'} ORDER BY f.id",
        () if path is None else (encode_path(path),),
    ).fetchall()
    return [Row._make((row[0], decode_path(row[1]), *row[2:5], row[5:7], *row[7:])) for row in found]


def by_path(db: Database) -> dict[str, list[Row]]:
    listed = defaultdict(list)
    for row in rows(db):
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
    """The results stay. One that was waiting to be read again has nothing left to wait for."""
    db.execute(
        f"UPDATE files SET message = ?1, state = iif(state = ?2, ?3, state) WHERE {among('id', ids)}",
        (message, FileState.WAITING, FileState.ANALYSED),
    )


def unfinished(db: Database, model_version: str) -> list[int]:
    """Waiting, or analysed by other models and not yet found unreadable."""
    found = db.execute(
        "SELECT f.id FROM files f LEFT JOIN contents c ON c.id = content_id"
        " WHERE state = ? OR (state = ? AND f.message = '' AND model_version != ?) ORDER BY f.id",
        (FileState.WAITING, FileState.ANALYSED, model_version),
    )
    return [row[0] for row in found]


def match_members(
    db: Database, path: Path, stamp: Stamp, digests: Mapping[tuple[str, ...], str]
) -> tuple[dict[tuple[str, ...], int], set[int]]:
    """Brings a file's rows in line with the contracts that it holds now. An empty digest is an unreadable one.

    Gives each contract's id, and the ids of all rows that were added, changed or dropped.
    """
    present = {row.members: row for row in rows(db, path=path)}
    listed = set(map(encode_members, digests))
    ids, touched = {}, set()
    for members, digest in digests.items():
        row = present.pop(encode_members(members), None)
        is_new = row is None or (row.content_id is None and not row.digest)
        moved = (_renamed_member(present, listed, digest) or _moved(db, digest)) if is_new and digest else None
        if moved is not None:
            touched |= move(db, moved, path, members)
        ids[members] = moved or (row.id if row else add(db, path, members))
        if moved or row is None or (digest and digest != row.digest):
            mark_waiting(db, [ids[members]])
            touched.add(ids[members])
        if digest or row is None or row.stamp != stamp:
            db.execute("UPDATE files SET digest = ? WHERE id = ?", (digest, ids[members]))
    for row in present.values():
        touched.add(row.id)
        if row.content_id is None:
            drop(db, [row.id])
        else:
            fail(db, row.id, FileState.FAILED, "It is no longer in its archive.")
    db.execute("UPDATE files SET size = ?, modified_ns = ? WHERE path = ?", (*stamp, encode_path(path)))
    return ids, touched


def doubt_changed(db: Database, path: Path, stamp: Stamp) -> None:
    """The file can't be read. If its stamp is new, so may its bytes be."""
    db.execute(
        "UPDATE files SET digest = '', size = ?1, modified_ns = ?2"
        " WHERE path = ?3 AND (size IS NOT ?1 OR modified_ns IS NOT ?2)",
        (*stamp, encode_path(path)),
    )


def move(db: Database, contract_id: int, path: Path, members: tuple[str, ...]) -> set[int]:
    """The contract takes the place of any row at its new address. Gives the ids of both."""
    place = (encode_path(path), encode_members(members), contract_id)
    replaced = db.execute("DELETE FROM files WHERE path = ? AND members = ? AND id != ? RETURNING id", place).fetchall()
    db.execute("UPDATE files SET path = ?, members = ? WHERE id = ?", place)
    return {contract_id, *(row[0] for row in replaced)}


def attach(db: Database, contract_id: int, content_id: int) -> set[int]:
    """Gives the file its results, and carries over what was entered for its earlier version.

    Returns the contracts that may now read differently.
    """
    earlier = db.execute("SELECT content_id FROM files WHERE id = ?", (contract_id,)).fetchone()[0]
    if earlier not in (None, content_id) and _may_inherit(db, contract_id, content_id) and _was_reviewed(db, earlier):
        old, new = contents.model_analysis(db, earlier), contents.model_analysis(db, content_id)
        carrying.to_new_version(db, earlier, old, content_id, new)
    db.execute(
        "UPDATE files SET state = ?1, message = '', content_id = ?2,"
        " digest = (SELECT digest FROM contents WHERE id = ?2) WHERE id = ?3",
        (FileState.ANALYSED, content_id, contract_id),
    )
    db.execute("UPDATE contents SET former_file = NULL WHERE id = ?", (content_id,))
    if earlier not in (None, content_id) and not sharing(db, [earlier]):
        db.execute("UPDATE contents SET former_file = ? WHERE id = ?", (contract_id, earlier))
    return set(sharing(db, [content_id] if earlier is None else [content_id, earlier]))


def fail(db: Database, contract_id: int, state: FileState, message: str) -> None:
    """Stored results stay. They are still the file's own unless its bytes have changed."""
    row = db.execute(
        "SELECT c.digest = f.digest FROM files f JOIN contents c ON c.id = content_id WHERE f.id = ?", (contract_id,)
    ).fetchone()
    if row is not None and row[0]:
        state, message = FileState.ANALYSED, f"It could not be read again, so its earlier results are kept. {message}"
    elif row is not None:
        message = f"{message} The text and answers shown are those of the file's earlier version."
    db.execute("UPDATE files SET state = ?, message = ? WHERE id = ?", (state, message, contract_id))


def drop(db: Database, ids: Collection[int]) -> None:
    """For rows that have no results."""
    db.execute(f"DELETE FROM files WHERE content_id IS NULL AND {among('id', ids)}")


def remove(db: Database, ids: Collection[int]) -> None:
    """With their earlier versions. A content stays for as long as a duplicate has it."""
    owned = [row.content_id for row in rows(db, ids) if row.content_id is not None]
    db.execute(f"DELETE FROM files WHERE {among('id', ids)}")
    _delete_unused(db, f"{among('id', owned)} OR {among('former_file', ids)}")
    if owned:
        search_index.scrub(db)


def forget_earlier_versions(db: Database) -> None:
    """Those that were reviewed are kept, for the day that they turn up again under some name."""
    _delete_unused(db, "former_file IS NOT NULL AND NOT EXISTS (SELECT 1 FROM entries WHERE content_id = contents.id)")


def expected_digest(db: Database, contract_id: int) -> str:
    """Of the bytes that the contract's results, or else its failure, belong to."""
    row = db.execute(
        "SELECT coalesce(c.digest, f.digest) FROM files f LEFT JOIN contents c ON c.id = content_id WHERE f.id = ?",
        (contract_id,),
    ).fetchone()
    return str(row[0]) if row else ""


def _delete_unused(db: Database, condition: str) -> None:
    unused = "NOT EXISTS (SELECT 1 FROM files WHERE content_id = contents.id)"
    for (content_id,) in db.execute(f"SELECT id FROM contents WHERE ({condition}) AND {unused}").fetchall():
        contents.delete(db, content_id)


def _renamed_member(unmatched: dict[str, Row], listed: set[str], digest: str) -> int | None:
    """Takes from an archive's rows one with these bytes, under a name that the archive no longer has."""
    names = [members for members, row in unmatched.items() if row.digest == digest and members not in listed]
    return unmatched.pop(names[0]).id if names else None


def _moved(db: Database, digest: str) -> int | None:
    """A contract with these bytes whose file is gone."""
    for contract_id, path in db.execute(
        "SELECT id, path FROM files WHERE digest = ? ORDER BY id", (digest,)
    ).fetchall():
        if not os.path.lexists(decode_path(path)):
            return int(contract_id)
    return None


def _may_inherit(db: Database, contract_id: int, content_id: int) -> bool:
    """Not where the bytes have a review of their own, or are changing hands, as when two files swap names."""
    former_file = db.execute("SELECT former_file FROM contents WHERE id = ?", (content_id,)).fetchone()[0]
    if former_file is not None:
        return bool(former_file == contract_id)
    owners = rows(db, sharing(db, [content_id]))
    return not _was_reviewed(db, content_id) and all(owner.state == FileState.ANALYSED for owner in owners)


def _was_reviewed(db: Database, content_id: int) -> bool:
    return db.execute("SELECT 1 FROM changes WHERE content_id = ?", (content_id,)).fetchone() is not None

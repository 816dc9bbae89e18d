"""Contracts that were removed from an archive, which reading the rest again must not bring back."""

from collections.abc import Iterable, Sequence

from sqlite_utils import Database

from lexdesk.core.source import Source
from lexdesk.store.encoding import decode_path, encode_members, encode_path, mark_of

_ALL_UNLISTED = b""  # the first format kept no record of removals, but it listed every other member


def note(db: Database, members: Iterable[tuple[str, str]]) -> None:
    """Records removed members. Each is a path, and its members as they are stored."""
    marks = [(mark_of(path, None), mark_of(path + inner, None)) for path, inner in members if inner]
    db.conn.executemany("INSERT OR IGNORE INTO removed_members VALUES (?, ?)", marks)


def note_first_archives(db: Database) -> None:
    for (path,) in db.execute("SELECT DISTINCT path FROM files WHERE members != ''").fetchall():
        db.execute("INSERT INTO removed_members VALUES (?, ?)", (mark_of(decode_path(path), None), _ALL_UNLISTED))


def among(db: Database, path: str, stamp: tuple[int, int], sources: Sequence[Source]) -> set[Source]:
    """Which of the contracts that the file now holds were removed."""
    archive = mark_of(path, None)
    if db.execute("DELETE FROM removed_members WHERE archive = ? AND member = ?", (archive, _ALL_UNLISTED)).rowcount:
        _note_unlisted(db, path, stamp, sources)
    marks = {mark for (mark,) in db.execute("SELECT member FROM removed_members WHERE archive = ?", (archive,))}
    return {one for one in sources if marks and mark_of(path + encode_members(one.members), None) in marks}


def readmit(db: Database, path: str) -> bool:
    """Forgets the removals from this archive. Tells whether there may have been any."""
    return db.execute("DELETE FROM removed_members WHERE archive = ?", (mark_of(path, None),)).rowcount > 0


def _note_unlisted(db: Database, path: str, stamp: tuple[int, int], sources: Sequence[Source]) -> None:
    """A changed archive may have new members. So may a listed one, such as an email that could not be opened then."""
    rows = db.execute(
        "SELECT members FROM files WHERE path = ? AND size = ? AND modified_ns = ?", (encode_path(path), *stamp)
    )
    if listed := {members for (members,) in rows}:
        for members in (source.members for source in sources):
            if listed.isdisjoint(encode_members(members[:depth]) for depth in range(len(members) + 1)):
                note(db, [(path, encode_members(members))])

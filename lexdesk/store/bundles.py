"""Files that hold several contracts. Each is a row whose digest names its pages, so the rows record the division."""

from collections.abc import Collection

from sqlite_utils import Database

from lexdesk.core.errors import LibraryError
from lexdesk.core.file_types import IMAGE_SUFFIXES
from lexdesk.core.records import Contract, FileState
from lexdesk.core.source import PageRange, Source, page_ranges, part_digest, split_digest
from lexdesk.store import attributes, files, identities, queries, succession
from lexdesk.store.encoding import decode_source, encode_members
from lexdesk.store.regrouping import KEPT_WHOLE
from lexdesk.store.sql import among

_OF_FILE = "FROM identities i JOIN files f ON identity_id = i.id WHERE i.digest >= ?1 AND i.digest < ?1 || ';'"


def division(db: Database, file_digest: str) -> list[PageRange]:
    """The page ranges of a file's contracts, removed ones included. Empty for a file that is one contract."""
    rows = db.execute(
        "SELECT digest FROM identities i WHERE digest > ?1 AND digest < ?1 || ';'"
        " AND ?1 != '' AND EXISTS (SELECT 1 FROM files WHERE identity_id = i.id)",
        (file_digest,),
    )
    parts = [pages for (digest,) in rows if (pages := split_digest(digest)[1])]
    edges = {edge for pages in parts for edge in (pages.first, pages.last + 1)}
    return page_ranges(edges, parts[0].total) if parts else []


def is_kept_whole(db: Database, identity: int) -> bool:
    return KEPT_WHOLE in attributes.load(db, identity)


def split(db: Database, contract_id: int, first_pages: Collection[int]) -> list[int]:
    """The pages are counted within the contract. Gives the new contracts, which are waiting to be read."""
    contract = queries.contract(db, contract_id)
    if not contract.source.name.lower().endswith((".pdf", *IMAGE_SUFFIXES)):
        raise LibraryError(
            "Only a PDF or a scan has pages of its own to split at. Save this file as PDF, and add that."
        )
    file_digest, own = _place(db, contract)
    if contract.pages < 2:
        raise LibraryError("This contract has only one page.")
    if not first_pages or not all(1 < page <= contract.pages for page in first_pages):
        raise LibraryError(f"A further contract can begin on pages 2 to {contract.pages} of this one.")
    starts = {pages.first for pages in division(db, file_digest)} | {own.first + page - 1 for page in first_pages}
    return list(divide(db, file_digest, page_ranges(starts, own.total)))


def join(db: Database, ids: Collection[int]) -> list[int]:
    """Gives the new contracts, which are waiting to be read."""
    places = sorted({_place(db, queries.contract(db, one)) for one in ids})
    if len(places) < 2 or len({digest for digest, _ in places}) > 1:
        raise LibraryError("Only two or more parts of the same file can be joined.")
    (file_digest, first), (_, last) = places[0], places[-1]
    if sum(pages.last - pages.first + 1 for _, pages in places) != last.last - first.first + 1:
        raise LibraryError("Only parts that follow one another can be joined.")
    starts = {pages.first for pages in division(db, file_digest) if not first.first < pages.first <= last.last}
    return list(divide(db, file_digest, page_ranges(starts, first.total)))


def divide(db: Database, file_digest: str, parts: list[PageRange]) -> dict[int, tuple[Source, str]]:
    """In every copy of the file. What people entered follows once the new rows are read.

    Gives the source and digest of each new row.
    """
    added: dict[Source, tuple[int, str]] = {}
    query = f"SELECT f.id, i.id, i.digest, path, members, size, modified_ns {_OF_FILE} ORDER BY f.id"
    replaced = []
    for contract_id, earlier, digest, path, members, *stamp in db.execute(query, (file_digest,)).fetchall():
        own = split_digest(digest)[1] or PageRange(1, parts[0].total, parts[0].total)
        if own in parts:
            continue
        replaced.append(contract_id)
        for pages in filter(own.overlaps, parts):
            named = pages if len(parts) > 1 else None
            source, later_digest = decode_source(path, members).part(named), part_digest(file_digest, named)
            later = identities.of_digest(db, later_digest)
            if source not in added:
                added[source] = _add_row(db, source, later, later_digest, stamp), later_digest
            db.execute("INSERT OR IGNORE INTO successions VALUES (?, ?)", (earlier, later))
            if named is None:
                attributes.save(db, later, KEPT_WHOLE, attributes.AttributeValue("", rests_on_wording=False))
    db.execute(f"DELETE FROM files WHERE {among('id', replaced)}")
    return {contract_id: (source, digest) for source, (contract_id, digest) in added.items()}


def _add_row(db: Database, source: Source, identity: int, digest: str, stamp: list[int]) -> int:
    """Adds a row for one part, or reuses the row that an earlier version of the file had at that path."""
    known = [row.id for row in files.rows(db, path=source.path) if row.members == encode_members(source.members)]
    contract_id = known[0] if known else files.add(db, source.path, source.members)
    files.mark_waiting(db, [contract_id])
    db.execute("UPDATE files SET digest = ?, size = ?, modified_ns = ? WHERE id = ?", (digest, *stamp, contract_id))
    if not known:
        succession.assign(db, contract_id, identity)
    return contract_id


def _place(db: Database, contract: Contract) -> tuple[str, PageRange]:
    [row] = files.rows(db, [contract.id])
    file_digest, pages = split_digest(files.expected_digest(db, contract.id))
    is_pending = db.execute(f"SELECT 1 {_OF_FILE} AND i.id IN (SELECT later_id FROM successions)", (file_digest,))
    if contract.state is FileState.WAITING or is_pending.fetchone() or not (pages or row.content_id):
        raise LibraryError(f"{contract.source.name} has to be read before it can be split or joined.")
    if not contract.source.path.is_file() or split_digest(row.digest)[0] != file_digest:
        raise LibraryError(f"{contract.source.path.name} has moved or changed. Locate it, or add it again.")
    return file_digest, pages or PageRange(1, contract.pages, contract.pages)

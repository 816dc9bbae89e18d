"""A library and its originals in one file, for a colleague."""

import zipfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlite_utils import Database

from lexdesk.core.display import count_of
from lexdesk.core.errors import ExportError, UnreadableError
from lexdesk.core.records import Contract, FileState
from lexdesk.core.settings import LIBRARY_SUFFIX
from lexdesk.core.source import Source
from lexdesk.export.destination import draft_for
from lexdesk.jobs import tasks
from lexdesk.sharing import layout
from lexdesk.sharing.unpacking import MARK
from lexdesk.store import Store, contents, files, identities, queries, reanchoring, search_index, succession, taught
from lexdesk.store.encoding import encode_members, encode_path
from lexdesk.store.history import ChangedPart
from lexdesk.store.schema import FIRST_READERS
from lexdesk.teaching.filling import learn_and_fill

_OF_THIS_COMPUTER = ("watched", "seen", "passed_over", "removed_members")
_LOCKED = "It needs a password. Its text was not packed."
_NOT_PACKED = "Its original was not packed."


@dataclass(slots=True)
class Packed:
    contracts: int = 0
    without_original: list[str] = field(default_factory=list)  # a file's name, and why
    without_text: list[str] = field(default_factory=list)

    @property
    def left_out(self) -> list[str]:
        return [*self.without_original, *self.without_text]

    def __str__(self) -> str:
        return f"Packed {count_of(self.contracts, 'contract')}."


def pack(
    store: Store,
    path: Path,
    in_worker: Callable[..., Any],
    *,
    locked_text: bool,
    on_progress: Callable[[int, int], None] | None,
) -> Packed:
    """Whatever is raised, from `on_progress` too, any earlier file is intact."""
    if path.suffix.lower() != ".zip":
        raise ExportError("The name of a packed matter must end in .zip.")
    with draft_for(store, path) as draft, TemporaryDirectory(prefix="lexdesk-") as folder:
        store.back_up(library := Path(folder, f"matter{LIBRARY_SUFFIX}"))
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.comment = MARK
            with closing(Store(library)) as copy:
                with copy.writing() as db:
                    result, locked = _pack_originals(db, archive, in_worker, on_progress)
                    _leave_this_computer_behind(db)
                    if not locked_text:
                        result.without_text = _withhold(copy, db, locked)
                    search_index.scrub(db)
                copy.compact_into(compacted := library.with_stem("compacted"))
            library.unlink()
            archive.write(compacted, f"{layout.portable(store.path.stem)}{LIBRARY_SUFFIX}")
    return result


def _pack_originals(
    db: Database,
    archive: zipfile.ZipFile,
    in_worker: Callable[..., Any],
    on_progress: Callable[[int, int], None] | None,
) -> tuple[Packed, set[int]]:
    """Points each contract at its place in the pack. Also gives the contracts that need a password, or may."""
    carried: dict[Source, list[Contract]] = defaultdict(list)
    for contract in queries.contracts(db):
        carried[layout.carrier(contract.source)].append(contract)
    result, locked = Packed(sum(map(len, carried.values()))), set()
    db.execute("DELETE FROM packed_files")
    db.execute("UPDATE files SET path = CAST(id AS BLOB), size = NULL, modified_ns = NULL")
    for done, (carrier, place) in enumerate(layout.places(carried).items(), 1):
        ids = [contract.id for contract in carried[carrier]]
        digests = {contract.source: files.expected_digest(db, contract.id) for contract in carried[carrier]}
        try:
            content, are_locked = in_worker(tasks.fetch, carrier, digests)
        except UnreadableError as error:
            result.without_original.append(f"{carrier.name}: {_NOT_PACKED} {error}")
            locked.update(_may_be_locked(db, carried[carrier]))
        else:
            archive.writestr(place, content, zipfile.ZIP_STORED)  # PDF and Word files are compressed already
            locked.update(one for one, is_locked in zip(ids, are_locked, strict=True) if is_locked)
        for contract in carried[carrier]:
            whole = Source(Path(place), contract.source.whole.members[len(carrier.members) :])
            members = encode_members(whole.part(contract.source.pages).members)
            db.execute(
                "UPDATE files SET path = ?, members = ? WHERE id = ?", (encode_path(place), members, contract.id)
            )
            db.execute("INSERT INTO packed_files VALUES (?, ?, ?)", (contract.id, place, encode_path(place)))
        if on_progress:
            on_progress(done, len(carried))
    return result, locked


def _may_be_locked(db: Database, contracts: list[Contract]) -> list[int]:
    """Whether a missing original may need a password. The first format did not record that."""
    query = (
        "SELECT had_password OR (model_version = ? AND ?) FROM files f JOIN contents c ON c.id = content_id"
        " JOIN identities i ON i.id = c.id WHERE f.id = ?"
    )
    asked = {one.id: (FIRST_READERS, one.source.name.lower().endswith(".pdf"), one.id) for one in contracts}
    return [one for one, about in asked.items() if any(db.execute(query, about).fetchone() or ())]


def _leave_this_computer_behind(db: Database) -> None:
    """Removes this computer's own details from the copy, and earlier versions of files, which the sender can't see."""
    for table in _OF_THIS_COMPUTER:
        db.execute(f"DELETE FROM {table}")
    db.execute("UPDATE changes SET before = NULL")
    succession.settle(db)
    succession.forget_unused(db, removed=[row.id for row in files.rows(db)])


def _withhold(copy: Store, db: Database, ids: set[int]) -> list[str]:
    """Removes locked contracts' text, and the verdicts, notes and examples that may quote it. Gives a line on each."""
    withheld = {row.content_id for row in files.rows(db, ids) if row.content_id is not None}
    texts = [reanchoring.solid(contents.text(db, one)) for one in withheld]
    holders = identities.holders(db, withheld)
    for content_id in withheld:
        db.execute(
            "UPDATE files SET content_id = NULL, state = ?, message = ? WHERE content_id = ?",
            (FileState.LOCKED, _LOCKED, content_id),
        )
        contents.delete(db, content_id)
        db.execute("DELETE FROM changes WHERE identity_id = ? AND part != ?", (content_id, ChangedPart.ATTRIBUTE))
        db.execute(
            "DELETE FROM alerts WHERE identity_id = ?1 AND subject NOT IN"
            " (SELECT name FROM attributes WHERE identity_id = ?1)",
            (content_id,),
        )
    for lesson in taught.fields(db) if withheld else ():
        examples = taught.examples(db, lesson.id)
        safe = [one for one in examples if not any(reanchoring.solid(one) in text for text in texts)]
        if safe or not examples:
            learn_and_fill(copy, lesson, safe)
        else:
            taught.remove(db, lesson.id)
    cause = "It is locked, so its text, verdicts and notes were not packed."
    return [f"{contract.source.name}: {cause}" for contract in queries.contracts(db, holders)]

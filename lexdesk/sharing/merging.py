"""Taking in what a colleague entered in their copy. It is one transaction, so a merge that fails changes nothing."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlite_utils import Database

from lexdesk.core.display import count_of
from lexdesk.core.errors import LibraryError
from lexdesk.core.fields import Field
from lexdesk.sharing.contract_merging import ContractMerge
from lexdesk.sharing.field_merging import merge_fields
from lexdesk.sharing.unpacking import unpack_library
from lexdesk.store import (
    Store,
    attributes,
    contents,
    copies,
    decisions,
    identities,
    playbooks,
    queries,
    saved_searches,
    succession,
)
from lexdesk.store.history import ChangedPart
from lexdesk.teaching.filling import learn_and_fill


@dataclass(slots=True)
class Merged:
    changed: list[int] = field(default_factory=list)
    disputed: list[int] = field(default_factory=list)  # those with a new disagreement
    fields: list[Field] = field(default_factory=list)  # the taught fields and columns that are new
    left_out: list[str] = field(default_factory=list)  # a file's name, and why
    has_other_news: bool = False  # such as examples, choices or saved searches

    def __str__(self) -> str:
        if not (self.changed or self.fields):
            return "Merged. No contract changed." if self.has_other_news else "There was nothing new to merge."
        text = f"Merged work on {count_of(len(self.changed), 'contract')}."
        if self.fields:
            text += f" New: {', '.join(one.label for one in self.fields)}."
        return f"{text} Reviewers disagree in {len(self.disputed):,}." if self.disputed else text


def merge(store: Store, path: Path, reserved: Collection[str]) -> Merged:
    if path.exists() and path.samefile(store.path):
        raise LibraryError("That is this library itself. Choose a colleague's copy of it.")
    with _copy_of(path) as other, other.writing() as theirs, store.writing() as db:
        result, changes = Merged(), db.conn.total_changes
        counterparts = _counterparts(db, theirs)
        if not counterparts:
            raise LibraryError(f"{path.name} has no contract in common with this library, so nothing was merged.")
        result.fields, lessons = merge_fields(db, theirs, reserved)
        fields = {one.id: one for one in (*queries.fields(db), *result.fields)}
        changed, disputed = [], []
        for (identity,) in theirs.execute("SELECT DISTINCT identity_id FROM changes ORDER BY 1").fetchall():
            if cause := _leave_out_what_has_no_place(db, theirs, identity, counterparts):
                holders = queries.contracts(theirs, identities.holders(theirs, [identity])[:1])
                result.left_out += [f"{contract.source.name}: {cause}" for contract in holders]
            if identity in counterparts and (one := ContractMerge(db, theirs, identity, counterparts, fields)).run():
                changed.append(counterparts[identity])
                disputed += changed[-1:] * bool(one.disputes)
        result.changed = sorted({*identities.holders(db, changed), *succession.pass_on(db, changed)})
        result.disputed = identities.holders(db, disputed)
        for taught, examples in lessons.items():
            learn_and_fill(store, taught, examples)
        saved_searches.adopt(db, theirs)
        playbooks.adopt(db, theirs)
        if not decisions.own_names(db):
            decisions.set_own_names(db, decisions.own_names(theirs))
        result.has_other_news = db.conn.total_changes != changes
    return result


@contextmanager
def _copy_of(path: Path) -> Iterator[Store]:
    with TemporaryDirectory(prefix="lexdesk-") as folder:
        library = unpack_library(path, Path(folder)) if path.suffix.lower() == ".zip" else path
        with copies.opened_copy(library) as other:
            yield other


def _counterparts(db: Database, theirs: Database) -> dict[int, int]:
    """Maps their identities to ours: by content, or by name for a file that they could not open."""
    ours = dict(db.execute("SELECT digest, id FROM identities WHERE digest IS NOT NULL"))
    found = {one: ours[digest] for one, digest in theirs.execute("SELECT id, digest FROM identities") if digest in ours}
    unseen = theirs.execute(
        "SELECT f.id, i.id FROM files f JOIN identities i ON i.id = identity_id AND i.digest IS NULL"
    )
    for contract_id, identity in unseen.fetchall():
        name = queries.contract(theirs, contract_id).source.name
        if len(namesakes := [one.id for one in queries.contracts(db) if one.source.name == name]) == 1:
            found[identity] = identities.of_contract(db, namesakes[0])
    return found


def _leave_out_what_has_no_place(db: Database, theirs: Database, identity: int, counterparts: dict[int, int]) -> str:
    """Drops entries that can't be merged, with their history, so that a later merge retries them. Gives the reason."""
    if identity not in counterparts:
        return "This library does not have the file, or has another version of it. Add it, and merge again."
    causes = []
    if not contents.exists(db, counterparts[identity]):
        theirs.execute("DELETE FROM entries WHERE content_id = ?", (identity,))
        if theirs.execute(
            "DELETE FROM changes WHERE identity_id = ? AND part != ?", (identity, ChangedPart.ATTRIBUTE)
        ).rowcount:
            causes.append("It has not been read here, so it can't take verdicts or notes. Merge again once it is.")
    for name, value in attributes.load(theirs, identity).items():
        if value.refers_to is not None and value.refers_to not in counterparts:
            attributes.save(theirs, identity, name, None)
            theirs.execute("DELETE FROM changes WHERE identity_id = ? AND field_id = ?", (identity, name))
            causes.append("It is linked to an agreement that this library does not have.")
    return " ".join(causes)

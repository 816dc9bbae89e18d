"""Where two people disagree. Both sides are kept, and neither counts until a person has chosen or entered another."""

import msgspec
from msgspec.structs import replace
from sqlite_utils import Database

from lexdesk.core.errors import LexDeskError
from lexdesk.core.records import AlertKind
from lexdesk.store import attributes, contents, derived, entries, history, identities, reanchoring
from lexdesk.store.entries import Entry
from lexdesk.store.history import ChangedPart


class DisputeSide(msgspec.Struct, frozen=True):
    """Stored under these names. It means the same in any library, so a link gives its target's digest."""

    reviewer: str
    words: str
    entry: Entry | None = None
    value: attributes.AttributeValue | None = None
    target: str | None = None


def sides(db: Database, identity: int, field_id: str) -> list[DisputeSide]:
    """The sides of a dispute, or None if there is none."""
    row = db.execute(
        "SELECT sides FROM alerts WHERE identity_id = ? AND kind = ? AND subject = ? AND settled_in IS NULL",
        (identity, AlertKind.DISPUTE, field_id),
    ).fetchone()
    return [] if row is None else msgspec.json.decode(row[0], type=list[DisputeSide])


def record(db: Database, identity: int, field_id: str, label: str, rivals: list[DisputeSide]) -> None:
    """Stores the sides of a dispute. With no rivals, it ends any dispute."""
    key = (identity, AlertKind.DISPUTE, field_id)
    db.execute("DELETE FROM alerts WHERE identity_id = ? AND kind = ? AND subject = ?", key)
    if rivals:
        said = " ".join(f"{side.reviewer or 'A reviewer'}: {side.words.rstrip('.')}." for side in rivals)
        db.execute(
            "INSERT INTO alerts (identity_id, kind, subject, text, needs_review, sides) VALUES (?, ?, ?, ?, 1, ?)",
            (*key, f"Reviewers disagree on {label}. {said}", msgspec.json.encode(rivals).decode()),
        )


def settle(db: Database, contract_id: int, field_id: str, choice: int) -> list[int]:
    identity = identities.of_contract(db, contract_id)
    rivals = sides(db, identity, field_id)
    if not 0 <= choice < len(rivals):
        raise LexDeskError("That disagreement has been settled, or has no such side.")
    side, description = rivals[choice], f"Settled: {rivals[choice].words}"
    if side.entry is not None:
        before = entries.load(db, identity, field_id).get(field_id, Entry())
        chosen = reanchoring.placed_in(side.entry, contents.text(db, identity))
        entries.save(db, identity, field_id, replace(chosen, note=before.note, lapsed=False, changed_at=history.now()))
        history.log(db, identity, field_id, ChangedPart.VERDICT, description, entries.packed(before))
        derived.refresh(db, identity)
    elif side.value is not None:
        former = msgspec.json.encode(attributes.load(db, identity).get(field_id)).decode()
        target = identities.find(db, side.target) if side.target else None
        if side.target and target is None:
            raise LexDeskError("The agreement that it was linked to is no longer in the library.")
        attributes.save(db, identity, field_id, replace(side.value, refers_to=target, lapsed=False))
        history.log(db, identity, field_id, ChangedPart.ATTRIBUTE, description, former, history.label_of(db, field_id))
    return identities.holders(db, [identity])

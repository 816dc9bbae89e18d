"""What a person enters about a contract as a whole: a decision, a link, the value in a column of their own.

Whatever is kept here has a history, can be undone, follows the contract, is erased with it, and is merged.
"""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from sqlite_utils import Database

from lexdesk.store import history, identities
from lexdesk.store.sql import among


class Attribute(NamedTuple):
    name: str  # a field's id, or else with a colon in it, so that no field can have it
    label: str
    rests_on_wording: bool  # it lapses when the contract's words change


class AttributeValue(msgspec.Struct, frozen=True):
    """Stored under these names."""

    text: str
    rests_on_wording: bool
    refers_to: int | None = None  # the identity of another contract
    lapsed: bool = False


def standing(db: Database, name: str, ids: Iterable[int] | None = None) -> dict[int, str]:
    """The values that have not lapsed, by contract."""
    rows = db.execute(
        "SELECT f.id, value FROM attributes JOIN files f USING (identity_id)"
        f" WHERE name = ? AND NOT lapsed AND {among('f.id', ids)}",
        (name,),
    )
    return dict(rows)


def references(db: Database, name: str) -> dict[int, int | None]:
    """The contract, or None, that each contract's value refers to. References to earlier versions are left out."""
    rows = db.execute(
        "SELECT f.id, (SELECT min(id) FROM files WHERE identity_id = refers_to) AS target"
        " FROM attributes JOIN files f USING (identity_id)"
        " WHERE name = ? AND NOT lapsed AND (refers_to IS NULL OR target IS NOT NULL)",
        (name,),
    )
    return dict(rows)


def enter(
    db: Database,
    ids: Iterable[int],
    attribute: Attribute,
    text: str | None,
    description: str,
    refers_to: int | None = None,
) -> list[int]:
    """None takes it away. `refers_to` is a contract. Gives the contracts that changed, duplicates included."""
    target = None if refers_to is None else identities.of_contract(db, refers_to)
    after = None if text is None else AttributeValue(text, attribute.rests_on_wording, target)
    changed = []
    for identity in dict.fromkeys([identities.of_contract(db, one) for one in ids]):
        if (before := load(db, identity).get(attribute.name)) != after:
            save(db, identity, attribute.name, after)
            packed = msgspec.json.encode(before).decode()
            history.log(
                db, identity, attribute.name, history.ChangedPart.ATTRIBUTE, description, packed, attribute.label
            )
            changed.append(identity)
    return identities.holders(db, changed)


def load(db: Database, identity: int) -> dict[str, AttributeValue]:
    rows = db.execute(
        "SELECT name, value, rests_on_wording, refers_to, lapsed FROM attributes WHERE identity_id = ?", (identity,)
    )
    return {name: AttributeValue(text, bool(rests), target, bool(lapsed)) for name, text, rests, target, lapsed in rows}


def save(db: Database, identity: int, name: str, value: AttributeValue | None) -> None:
    """A reference to a contract that has been removed is not saved."""
    db.execute("DELETE FROM attributes WHERE name = ? AND identity_id = ?", (name, identity))
    if value is not None:
        db.execute(
            "INSERT INTO attributes SELECT ?1, ?2, ?3, ?4, ?5, ?6, NULL"
            " WHERE ?5 IS NULL OR EXISTS (SELECT 1 FROM identities WHERE id = ?5)",
            (name, identity, value.text, value.rests_on_wording, value.refers_to, value.lapsed),
        )


def put_back(db: Database, identity: int, name: str, before: str) -> None:
    """Restores a value from the history, for undo."""
    save(db, identity, name, msgspec.json.decode(before, type=AttributeValue | None))


def referring_to(db: Database, identity: int) -> list[int]:
    return [row[0] for row in db.execute("SELECT identity_id FROM attributes WHERE refers_to = ?", (identity,))]


def erase(db: Database, name: str) -> None:
    """Erases the attribute from every contract, with its history."""
    db.execute("DELETE FROM attributes WHERE name = ?", (name,))
    db.execute("DELETE FROM changes WHERE field_id = ?", (name,))
    db.execute("DELETE FROM alerts WHERE subject = ?", (name,))

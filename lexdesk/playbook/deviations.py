"""Deviations that a person has accepted. An acceptance lapses if the requirement or the answers change."""

import hashlib
from collections.abc import Collection, Sequence

from sqlite_utils import Database

from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field
from lexdesk.playbook.rules import Rule
from lexdesk.portfolio.derived_columns import cells_with
from lexdesk.store import attributes
from lexdesk.store.typed import one_line

LONGEST_NOTE = 2000


def accepted(db: Database, rule: Rule, fields: Sequence[Field], ids: Collection[int]) -> dict[int, str]:
    """The notes, by contract. `fields` are those that the rule requires something of."""
    stored = attributes.standing(db, _attribute(rule).name)
    entries = ((one, *text.rpartition(" ")) for one, text in stored.items() if one in ids)
    return {one: note for one, note, _, mark in entries if mark == _mark(db, one, fields)}


def accept(db: Database, contract_id: int, rule: Rule, fields: Sequence[Field], note: str) -> list[int]:
    if not (note := one_line(note)):
        raise LexDeskError("Say in a note why it is accepted.")
    if len(note) > LONGEST_NOTE:
        raise LexDeskError(f"A note can have {LONGEST_NOTE:,} characters at most.")
    text = f"{note} {_mark(db, contract_id, fields)}"
    return attributes.enter(db, [contract_id], _attribute(rule), text, f"Deviation accepted: {note}")


def reopen(db: Database, contract_id: int, rule: Rule) -> list[int]:
    return attributes.enter(db, [contract_id], _attribute(rule), None, "Deviation reopened")


def _attribute(rule: Rule) -> attributes.Attribute:
    """The acceptance is keyed by the requirement, so it survives renaming the rule but not changing its limit."""
    return attributes.Attribute(f"deviation:{one_line(rule.require)}", rule.name, rests_on_wording=True)


def _mark(db: Database, contract_id: int, fields: Sequence[Field]) -> str:
    """A fingerprint of the answers. Confirming an answer does not change it."""
    cells = cells_with(db, contract_id, fields)
    said = [cell.values if (cell := cells.get(one.id)) and cell.status.is_present else None for one in fields]
    return f"#{hashlib.sha256(ascii(said).encode()).hexdigest()[:8]}"

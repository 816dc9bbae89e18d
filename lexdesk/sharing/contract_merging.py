"""One contract's entries, from a colleague's copy. The histories show who has seen whose changes."""

from collections.abc import Mapping

from msgspec.structs import replace
from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.display import format_values, qualified
from lexdesk.core.fields import Field, ValueType
from lexdesk.core.records import Alert, AlertKind, Cell
from lexdesk.register.cell_values import split_list
from lexdesk.store import (
    alerts,
    attributes,
    contents,
    derived,
    disputes,
    entries,
    history,
    identities,
    queries,
    reanchoring,
)
from lexdesk.store.attributes import AttributeValue
from lexdesk.store.disputes import DisputeSide
from lexdesk.store.encoding import decode_values, encode_values
from lexdesk.store.entries import Entry
from lexdesk.store.history import ChangedPart, Lead

_ON_HOLD = (
    "In a colleague's copy, its decision or link was made for an earlier text. It counts if this is the same contract."
)


class ContractMerge:
    """`counterparts` maps the colleague's identities to ours."""

    def __init__(
        self,
        db: Database,
        theirs: Database,
        identity: int,
        counterparts: Mapping[int, int],
        fields: Mapping[str, Field],
    ) -> None:
        self._db, self._their_db, self._counterparts, self._fields = db, theirs, counterparts, fields
        self._ours, self._theirs = counterparts[identity], identity
        self._histories = history.HistoryComparison(db, self._ours, theirs, identity)
        self.disputes = 0

    def run(self) -> bool:
        """Tells whether their copy had anything new."""
        if not self._histories.copy_lines():
            return False
        history.forbid_undoing(self._db, self._ours)
        if contents.exists(self._db, self._ours):
            self._merge_entries()
        ours, theirs = attributes.load(self._db, self._ours), attributes.load(self._their_db, self._theirs)
        for name in ours | theirs:
            self._merge_attribute(name, ours.get(name), theirs.get(name))
        return True

    def _merge_entries(self) -> None:
        ours, theirs = entries.load(self._db, self._ours), entries.load(self._their_db, self._theirs)
        if not (ours or theirs):
            return
        text = contents.text(self._db, self._ours) if theirs else ""
        for field_id in ours | theirs:
            own, other = ours.get(field_id, Entry()), reanchoring.placed_in(theirs.get(field_id, Entry()), text)
            note = entries.later_note(own, other, self._histories.lead(field_id, ChangedPart.NOTE))
            merged = self._verdict(field_id, own, other)
            entries.save(
                self._db,
                self._ours,
                field_id,
                replace(merged, note=note, changed_at=merged.changed_at or history.now()),
            )
        derived.refresh(self._db, self._ours)

    def _verdict(self, field_id: str, own: Entry, other: Entry) -> Entry:
        lead = self._histories.lead(field_id, ChangedPart.VERDICT)
        if lead is Lead.OURS or field_id not in self._fields:
            return own
        field, last = self._fields[field_id], self._histories.last_changes(field_id, ChangedPart.VERDICT)
        sides = [
            [DisputeSide(name, _in_words(field, entry), replace(entry, note=""))] if entry.stands else []
            for (name, _), entry in zip(last, (own, other), strict=True)
        ]
        rivals = self._weigh(field_id, field.label, lead, *sides)
        chosen = other if lead is Lead.THEIRS or not rivals or not own.verdict else rivals[0].entry or own
        return replace(chosen, lapsed=True) if len(rivals) > 1 else chosen

    def _merge_attribute(self, name: str, own: AttributeValue | None, other: AttributeValue | None) -> None:
        lead = self._histories.lead(name, ChangedPart.ATTRIBUTE)
        if lead is Lead.OURS:
            return
        if other is not None and other.refers_to is not None:
            other = replace(other, refers_to=self._counterparts[other.refers_to])
        column = self._fields.get(name)
        if own and other and lead is Lead.NEITHER and column and column.value_type is ValueType.TAGS:
            attributes.save(self._db, self._ours, name, replace(own, text=_all_values([own, other])))
            return
        sides = [
            [self._side(column, about, value)] if value and not value.lapsed else []
            for about, value in zip(
                self._histories.last_changes(name, ChangedPart.ATTRIBUTE), (own, other), strict=True
            )
        ]
        rivals = self._weigh(name, column.label if column else history.label_of(self._db, name), lead, *sides)
        merged = other if lead is Lead.THEIRS or own is None or (not sides[0] and sides[1]) else own
        if merged and len(rivals) > 1:  # a column shows every value meanwhile
            text = _all_values([side.value for side in rivals if side.value]) if column else merged.text
            merged = replace(merged, text=text, lapsed=True)
        elif merged and merged.lapsed and merged is other:
            alerts.add(self._db, self._ours, Alert(AlertKind.CARRIED, _ON_HOLD, needs_review=True))
        attributes.save(self._db, self._ours, name, merged)

    def _side(self, column: Field | None, last_word: tuple[str, str], value: AttributeValue) -> DisputeSide:
        reviewer, said = last_word
        words = format_values(column, decode_values(value.text)) if column else said
        words = words if words and not words.startswith("Undone") else value.text or "Linked"
        if value.refers_to is None:
            return DisputeSide(reviewer, words, value=value)
        target = identities.digest_of(self._db, value.refers_to)
        return DisputeSide(
            reviewer, self._linked_to(value.refers_to), value=replace(value, refers_to=None), target=target
        )

    def _linked_to(self, identity: int) -> str:
        named = queries.contracts(self._db, identities.holders(self._db, [identity])[:1])
        return f"Linked to {named[0].source.name if named else 'an earlier version of a file'}"

    def _weigh(
        self, field_id: str, label: str, lead: Lead, own: list[DisputeSide], other: list[DisputeSide]
    ) -> list[DisputeSide]:
        """Gives the different views that remain, and records a dispute if there are several."""
        was = disputes.sides(self._db, self._ours, field_id)
        other = disputes.sides(self._their_db, self._theirs, field_id) or other
        views: dict[object, DisputeSide] = {}
        for side in other if lead is Lead.THEIRS else (*(was or own), *other):
            views.setdefault(_view(side), side)
        rivals = list(views.values())
        disputes.record(self._db, self._ours, field_id, label, rivals if len(rivals) > 1 else [])
        self.disputes += len(rivals) > 1 and rivals != was
        return rivals


def _in_words(field: Field, entry: Entry) -> str:
    cell = Cell(
        entry.status or Status.UNKNOWN, entry.values, verdict=entry.verdict, details=entry.details, fact=entry.fact
    )
    return qualified(field, cell)


def _view(side: DisputeSide) -> object:
    """A key that is equal where two people agree, whatever passage each chose and in whatever order."""
    if side.value is None:
        return frozenset(side.words.casefold().split("; "))
    return side.value.text.casefold(), side.target


def _all_values(values: list[AttributeValue]) -> str:
    return encode_values(split_list(one for value in values for one in decode_values(value.text)))

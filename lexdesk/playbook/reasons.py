"""Why a contract passes or fails a rule, in a sentence."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from lexdesk.core import display
from lexdesk.core.answer import Status
from lexdesk.core.facts import Notice
from lexdesk.core.fields import FIELDS_BY_ID, PARTIES, Field, Group, ValueType
from lexdesk.core.liability import CAP_FIELDS
from lexdesk.core.records import Cell
from lexdesk.core.sides import BOTH_SIDES, THEIR_SIDE, WHO_FIELDS, sides_in_words
from lexdesk.playbook.building import value_in_words
from lexdesk.search.field_tests import CLAUSE_OF, wanted_presence, wanted_sides
from lexdesk.search.query import Filter, Leaf, Near
from lexdesk.search.values import RANGED

_WHAT_THEY_DO = {
    "convenience_holder": "may end it without cause",
    "assignment_restricted_party": "must get consent or give notice to assign",
    "assignment_exception_party": "may assign to an affiliate or a successor",
    "change_of_control_party": "would be caught by a change of control",
    "exclusivity_bound_party": "must deal exclusively",
    "liability_cap_party": "can rely on the cap",
    "indemnifying_party": "must indemnify",
}
_SUBJECTS = {
    "liability_cap": "the cap on liability",
    "liability_cap_amount": "the cap on liability",
    "liability_cap_months": "the cap, in fees,",
    "signature_status": "it",
}
_MISSING = {
    "liability_cap": "no cap on liability was found",
    "liability_cap_amount": "no cap as a fixed sum was found",
    "liability_cap_months": "no cap in months of fees was found",
    "expiration_date": "no end date was found",
    "notice_period_to_terminate_renewal": "no notice that stops a renewal was found",
    "annual_fees": "no fixed annual fees were found",
    "payment_terms": "no period for payment was found",
    "governing_law": "no governing law was found",
    "signature_status": "no signature block was found",
    "current_term_end": "it has no current term that ends",
    "next_notice_deadline": "no notice deadline lies ahead",
}
_PLURAL = (PARTIES, "annual_fees", "payment_terms")
_LONGEST_VALUE = 160


class Ground(NamedTuple):
    """One test in a condition, and whether the contract meets it before any negation."""

    leaf: Leaf
    field: Field | None
    is_negated: bool
    is_met: bool | None


class Reasons:
    """For one contract. `why_unread` is empty for one that has answers."""

    def __init__(self, cells: Mapping[str, Cell], own_keys: Collection[str], why_unread: str) -> None:
        self._cells, self._own_keys, self._why_unread = cells, own_keys, why_unread

    def for_result(self, grounds: Sequence[Ground], doubts_of_scope: Sequence[Ground]) -> str:
        if self._why_unread and any(one.is_met is None for one in (*grounds, *doubts_of_scope)):
            return self._why_unread
        if all(self._is_unread(one) for one in grounds):
            return "It can't be checked, as some of the text was not read."
        said, doubted = self._said(grounds), self._said(doubts_of_scope)
        return _sentence(said) + (f" The rule may not apply: {doubted}." if doubted and doubted != said else "")

    def for_leaving_out(self, grounds: Sequence[Ground]) -> str:
        return f"The rule does not apply: {self._said(grounds, with_demand=False)}."

    def _is_unread(self, ground: Ground) -> bool:
        cell = self._cells.get(ground.field.id) if ground.field and ground.is_met is None else None
        return cell is not None and cell.status is Status.UNKNOWN

    def _said(self, grounds: Sequence[Ground], with_demand: bool = True) -> str:
        parts: list[str] = []
        for field, members in groupby(grounds, lambda ground: ground.field):
            same = list(members)
            if field is None:
                parts += map(_of_words, same)
            else:
                parts.append(self._of_field(same[0], field) + (self._demand(same, field) if with_demand else ""))
        return "; ".join(dict.fromkeys(parts))

    def _of_field(self, ground: Ground, field: Field) -> str:
        cell, name = self._cells.get(field.id, Cell(Status.UNKNOWN)), _lowered(field.label)
        assert isinstance(ground.leaf, Filter)
        if ground.leaf.name == "verified":
            return f"{name} has {'' if ground.is_met else 'not '}been verified"
        if cell.status is Status.UNKNOWN:
            return f"{name} is not known, as some of the text was not read"
        if cell.status is Status.NOT_FOUND:
            return self._absence(ground, field, cell)
        if field.group is Group.DEADLINES and not cell.values:
            return f"the date for “{field.label}” can't be worked out"
        is_sure = cell.status is Status.FOUND
        if field.value_type is ValueType.FLAG:
            article = "an" if name[0] in "aeiouI" else "a"
            return f"it {'has' if is_sure else 'may have'} {article} {name} clause"
        if not cell.values and field.id in WHO_FIELDS:
            clause = FIELDS_BY_ID.get(WHO_FIELDS[field.id])
            is_doubted = not is_sure and clause and self._cells.get(clause.id, cell).status is Status.POSSIBLE
            return self._of_field(ground, clause) if clause and is_doubted else f"it is not clear {name}"
        if not cell.values:
            return f"the clause on {name} gives no value" if is_sure else f"it may have a clause on {name}"
        stated = self._who(field, cell) if field.id in WHO_FIELDS else _value(field, cell)
        return stated + (self._doubt(ground.leaf, field, cell) if ground.is_met is None or not is_sure else "")

    def _absence(self, ground: Ground, field: Field, cell: Cell) -> str:
        if field.group is Group.OWN:
            return f"{field.label} is empty"
        if cell.reads_as and field.id in (*CAP_FIELDS, "cap_on_liability", "uncapped_liability"):
            return "no cap was found, so liability is unlimited"
        if clause := FIELDS_BY_ID.get(CLAUSE_OF.get(field.id, "")):
            if ground.is_met is None:
                return f"it is not clear {_lowered(field.label)}"
            if not self._cells.get(clause.id, cell).status.is_present:
                return self._absence(ground, clause, self._cells.get(clause.id, cell))
        if field.id in _MISSING:
            return _MISSING[field.id]
        name = _lowered(field.label)
        return f"no {name} clause was found" if field.value_type is ValueType.FLAG else f"nothing was found on {name}"

    def _who(self, field: Field, cell: Cell) -> str:
        parties = self._cells[PARTIES].values if PARTIES in self._cells else ()
        side, names = sides_in_words(cell.values, parties, self._own_keys), " and ".join(cell.values)
        subject = {"": names, BOTH_SIDES: "both sides", THEIR_SIDE: f"only they ({names})"}.get(side, "only we")
        return f"{subject} {_WHAT_THEY_DO[field.id]}"

    def _doubt(self, typed: Filter, field: Field, cell: Cell) -> str:
        if cell.status is Status.POSSIBLE:
            return ", but that answer needs checking"
        if wanted_sides(typed, field) and not self._own_keys:
            return ", and you have not yet named your company"
        if field.id in CLAUSE_OF:
            clause = self._cells.get(CLAUSE_OF[field.id])
            is_missing = clause and clause.status is Status.NOT_FOUND
            return ", but the clause itself was not found" if is_missing else ", and it is not clear which side is ours"
        if isinstance(cell.fact, Notice) and cell.fact.in_business_days:
            return ", so it depends on how the days are counted"
        return (
            ", and only some of these meet the rule"
            if len(cell.values) > 1
            else ", in another currency than the rule's"
        )

    def _demand(self, grounds: Sequence[Ground], field: Field) -> str:
        """What the rule wanted of a value, where the contract does not give it."""
        unmet = [
            (one.is_negated, value_in_words(field, one.leaf))
            for one in grounds
            if one.is_met is one.is_negated
            and isinstance(one.leaf, Filter)
            and wanted_presence(one.leaf, field) is None
            and not wanted_sides(one.leaf, field)
        ]
        wanted = " or ".join(words for is_negated, words in unmet if not is_negated)
        barred = " or ".join(words for is_negated, words in unmet if is_negated and field.value_type in RANGED)
        return f", where the rule asks for {wanted}" if wanted else barred and f", and the rule bars {barred}"


def _value(field: Field, cell: Cell) -> str:
    words = display.clipped(display.qualified(field, cell), _LONGEST_VALUE)
    subject = _SUBJECTS.get(field.id) or _lowered(field.label)
    return f"{subject} {'are' if field.id in _PLURAL else 'is'} {words.lower() if subject == 'it' else words}"


def _of_words(ground: Ground) -> str:
    leaf = ground.leaf
    if isinstance(leaf, Filter):
        where = "its path" if leaf.name == "file" else "a note"
        return f"“{leaf.value}” is {'' if ground.is_met else 'not '}in {where}"
    groups = leaf.groups if isinstance(leaf, Near) else ((leaf,),)
    words = " near ".join(
        " or ".join(f"“{' '.join(one.words)}{'…' * one.is_open}”" for one in group) for group in groups
    )
    if ground.is_met is None:
        return f"{words} may be in the text that was not read"
    return f"it {'says' if ground.is_met else 'never says'} {words}"


def _lowered(label: str) -> str:
    """A label in lower case, for use in a sentence. An abbreviation keeps its capitals."""
    return re.sub(r"^[A-Z](?=[a-z])", lambda first: first[0].lower(), label)


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}".removesuffix(".") + "."

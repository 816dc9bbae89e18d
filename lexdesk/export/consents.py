"""Whose consent an assignment or a change of control needs. The fields say only who is restricted, and how."""

from collections.abc import Mapping
from typing import NamedTuple

from lexdesk.core.answer import Status
from lexdesk.core.companies import company_key
from lexdesk.core.fields import CONTROL_EFFECT, PARTIES
from lexdesk.export.worded_answer import WordedAnswer


class _Trigger(NamedTuple):
    effect: str  # the field that says what follows
    consent: str  # its value where that is consent
    party: str  # the field that says who is restricted
    when: str


TRIGGERS = {
    "anti_assignment": _Trigger(
        "assignment_consent", "Consent required", "assignment_restricted_party", "if {} assigns"
    ),
    "change_of_control": _Trigger(CONTROL_EFFECT, "Consent", "change_of_control_party", "if control of {} changes"),
}
_INSTEAD = {
    "Notice only": "notice only",
    "Notice": "notice is due",
    "Termination": "it may be terminated",
    "Freely assignable": "freely assignable",
}


class Consent(NamedTuple):
    who: str
    when: str = ""
    is_needed: bool = False
    rests_on: tuple[WordedAnswer, ...] = ()  # the answers, beside the clause's own, that it follows from

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.who, self.when)))


def who_must_consent(field_id: str, findings: Mapping[str, WordedAnswer]) -> Consent:
    """Empty if no such clause is known. A doubtful answer never leads to a party being named."""
    trigger = TRIGGERS[field_id]
    clause, effect, restricted = findings[field_id], findings[trigger.effect], findings[trigger.party]
    if not clause.is_present:
        return Consent("No one" if clause.cell.verdict else "")
    values = effect.cell.values if effect.cell.status is Status.FOUND else ()
    if not values:
        return Consent("Unclear: see the provision")
    bound = restricted.cell.values if restricted.cell.status is Status.FOUND else ()
    parties = findings[PARTIES].cell.values if findings[PARTIES].cell.status is Status.FOUND else ()
    keys = set(map(company_key, bound))
    others = [name for name in parties if company_key(name) not in keys]
    if parties[1:] and not others:
        when = trigger.when.format("either party" if len(parties) == 2 else "any party")
    else:
        when = trigger.when.format(" or ".join(bound)) if bound else ""
    rests_on = (effect, restricted) if bound else (effect,)
    if trigger.consent not in values:
        instead = " and ".join(_INSTEAD.get(value, value) for value in values)
        return Consent(f"No consent stated: {instead}", when, False, rests_on)
    if not bound:
        return Consent("Consent is needed: see the provision", "", True, rests_on)
    if len(parties) > 2:  # only the clause says which of them
        return Consent("One or more of the other parties", when, True, rests_on)
    return Consent(others[0] if len(parties) == 2 and len(others) == 1 else "The other party", when, True, rests_on)

"""Whose consent an assignment or a change of control needs. The fields say only who is restricted, and how."""

from collections.abc import Mapping
from typing import NamedTuple

from lexdesk.core.answer import Status
from lexdesk.core.companies import company_key
from lexdesk.core.fields import CONTROL_EFFECT, PARTIES
from lexdesk.export.finding import WordedAnswer


class _Trigger(NamedTuple):
    effect: str  # the field that says what follows
    consent: str  # its value where that is consent
    party: str  # the field that says who is restricted
    one_does: str
    either_does: str


TRIGGERS = {
    "anti_assignment": _Trigger(
        "assignment_consent", "Consent required", "assignment_restricted_party", "if {} assigns", "if either assigns"
    ),
    "change_of_control": _Trigger(
        CONTROL_EFFECT,
        "Consent",
        "change_of_control_party",
        "on a change of control of {}",
        "on a change of control of either",
    ),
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
    """Empty where no such clause is known. Nobody is named on the strength of a doubtful answer."""
    trigger = TRIGGERS[field_id]
    clause, effect, restricted = findings[field_id], findings[trigger.effect], findings[trigger.party]
    if not clause.is_present:
        return Consent("No one" if clause.cell.verdict else "")
    values = effect.cell.values if effect.cell.status is Status.FOUND else ()
    if not values:
        return Consent("Unclear: see the provision")
    bound = restricted.cell.values if restricted.cell.status is Status.FOUND else ()
    others, is_mutual = _other_parties(bound, findings[PARTIES])
    when = trigger.either_does if is_mutual else trigger.one_does.format(" or ".join(bound)) if bound else ""
    rests_on = (effect, restricted) if bound else (effect,)
    if trigger.consent not in values:
        instead = " and ".join(_INSTEAD.get(value, value) for value in values)
        return Consent(f"No consent stated: {instead}", when, False, rests_on)
    if not bound:
        return Consent("Consent is needed: see the provision for whose", "", True, rests_on)
    return Consent(others[0] if len(others) == 1 else "The other party", when, True, rests_on)


def _other_parties(bound: tuple[str, ...], parties: WordedAnswer) -> tuple[list[str], bool]:
    """With whether both are bound. Among three or more parties, only the clause says whose consent counts."""
    names = parties.cell.values if parties.cell.status is Status.FOUND else ()
    keys = set(map(company_key, bound))
    if len(names) != 2 or not keys or not keys <= set(map(company_key, names)):
        return [], False
    others = [name for name in names if company_key(name) not in keys]
    return others, not others

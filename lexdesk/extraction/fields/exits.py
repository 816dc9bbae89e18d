"""Leaving or passing on the contract: the notice for convenience, consent to assign, and a change of control."""

import re

from msgspec import structs

from lexdesk.core.answer import Answer
from lexdesk.core.durations import find_durations
from lexdesk.core.facts import Notice
from lexdesk.core.fields import CONVENIENCE
from lexdesk.extraction.candidates import Candidate
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.fields.holders import clause_rows, right_in
from lexdesk.extraction.fields.lengths import lengths_of, notice_of, why_missing
from lexdesk.extraction.labels import Clause, Role
from lexdesk.extraction.statement import FOUND, POSSIBLE, clause_evidence, stated

CONSENT, NOTICE, FREE = "Consent required", "Notice only", "Freely assignable"
MERGER, AFFILIATE = "merger or sale of the business", "affiliates"
_BAR, _CONTROL = "anti_assignment", "change_of_control"
_UNCLEAR_NOTICE = "the clause gives a period, which may be the notice"
_EFFECTS = {
    Clause.CONTROL_CONSENT: "Consent",
    Clause.CONTROL_NOTICE: "Notice",
    Clause.CONTROL_TERMINATION: "Termination",
}
_EXCEPTIONS = {
    MERGER: re.compile(
        r"merge|consolidat|amalgamat|substantially all|control|reorgani[sz]|acqui|successor|buyer|purchaser|sale"
    ),
    AFFILIATE: re.compile(r"(?<!non-)(?<!un)affiliat|subsidiar|\bparent\b|\bgroup\b|related (?:entity|compan|body)"),
}


def convenience_notice(contract: Contract) -> Answer:
    rows = clause_rows(contract, CONVENIENCE)
    periods = [one for row in rows for one in _periods(contract, row, rows)]
    right, _ = right_in(contract, rows, Role.LEAVER)
    evidence, probability = clause_evidence(contract, CONVENIENCE), contract.presence(CONVENIENCE)
    if not periods:
        doubt = _UNCLEAR_NOTICE if any(find_durations(contract.text_of(rows[:1]))) else ""
        missing = "no notice period was found" if doubt else "no notice period is given"
        return stated(contract, probability, evidence, fact=Notice(holder=right), doubt=doubt, missing=missing)
    fact = structs.replace(notice_of(periods[0]), holder=right)
    own = {_leaver(contract, one): length for one in reversed(periods) for length in lengths_of(one).readings[:1]}
    each = ""
    if len(set(own.values())) > 1 and all(own):
        lengths = sorted(set(own.values()), key=lambda length: length.approximate_days)
        fact = structs.replace(fact, lengths=tuple(lengths))
        each = "; ".join(f"{leaver}: {own[leaver]}" for leaver in sorted(own, key=lambda x: lengths.index(own[x])))
    missing = why_missing(periods[0])
    return stated(contract, probability, evidence, fact=fact, rests_on=periods, periods=each, missing=missing)


def _periods(contract: Contract, row: int, clauses: list[int]) -> list[Candidate]:
    """The period may be in the next sentence."""
    further = [other for other in contract.in_paragraph(row) if other == row + 1 and other not in clauses]
    return next(filter(None, (contract.in_sentence(one, Role.EXIT) for one in (row, *further))), [])


def _leaver(contract: Contract, period: Candidate) -> str:
    leavers = contract.in_sentence(period.row, Role.LEAVER)
    earlier = [one for one in leavers if one.start < period.start]
    return (earlier[-1] if earlier else leavers[0]).words if leavers else ""


def assignment_consent(contract: Contract) -> Answer:
    """Where the parties' rights differ, the stricter rule is the value."""
    excepting = [one.row for one in contract.candidates(Clause.ASSIGNMENT_EXCEPTION) if one.logit > 0]
    text = contract.text_of(excepting).lower()
    exceptions = "; ".join(name for name, words in _EXCEPTIONS.items() if words.search(text))
    barred = max(contract.presence(_BAR), contract.presence(Clause.ASSIGNMENT_ON_NOTICE))
    free = contract.presence(Clause.FREE_ASSIGNMENT)
    if barred >= FOUND or barred >= max(free, POSSIBLE):
        rows = clause_rows(contract, _BAR)
        needs_consent = [row for row in rows if contract.logit(Clause.ASSIGNMENT_ON_NOTICE, row) < 0]
        rule, consent = (CONSENT, _consent(contract.text_of(rows).lower())) if needs_consent else (NOTICE, "")
        evidence = clause_evidence(contract, _BAR)
        return stated(contract, barred, evidence, values=[rule], consent=consent, exceptions=exceptions)
    if free >= POSSIBLE or not excepting:
        right, _ = right_in(contract, clause_rows(contract, Clause.FREE_ASSIGNMENT), Role.FREE)
        doubt = "it speaks of one party only" if right and not right.is_mutual else ""
        return stated(contract, free, clause_evidence(contract, Clause.FREE_ASSIGNMENT), values=[FREE], doubt=doubt)
    doubt = "it allows some assignments, and says nothing of others"
    evidence = clause_evidence(contract, Clause.ASSIGNMENT_EXCEPTION)
    return stated(contract, FOUND, evidence, exceptions=exceptions, doubt=doubt)


def _consent(clause: str) -> str:
    if "unreasonabl" in clause:
        return "not to be unreasonably withheld"
    return (
        ""
        if re.search(r"consent|approv|permi|authori|agree[sd]?\b|unless|without", clause)
        else "assignment is prohibited"
    )


def change_of_control_effect(contract: Contract) -> Answer:
    rows = clause_rows(contract, _CONTROL)
    near = {other for row in rows for other in contract.in_paragraph(row) if abs(other - row) <= 1}
    logits = {effect: max(contract.logit(label, row) for row in near) for label, effect in _EFFECTS.items()}
    effects = [effect for effect, logit in logits.items() if logit > 0]
    doubt = "" if effects else "it is not clear what follows from the change"
    evidence, values = clause_evidence(contract, _CONTROL), effects or [max(logits, key=logits.__getitem__)]
    return stated(contract, contract.presence(_CONTROL), evidence, values=values, doubt=doubt)

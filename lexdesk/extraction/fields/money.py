"""What the contract costs: the time to pay, a year's fees and a stated total."""

import re

from lexdesk.core.answer import Answer
from lexdesk.core.facts import Sum
from lexdesk.core.numbers import number
from lexdesk.core.sums import SumMention
from lexdesk.derivation.description import BLANK_OR_REDACTED
from lexdesk.extraction.candidates import Candidate
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.fields.lengths import lengths_of, notice_of, why_missing
from lexdesk.extraction.labels import TIMES_A_YEAR, Clause, Role
from lexdesk.extraction.statement import FOUND, choose, stated, value_evidence

_COUNTED_FROM = re.compile(r"\)?,? (?:of|after|from|following) ([^,;.(]{3,70})")
_FOR_ALL = re.compile(r"\b(?:for all|in all|in total|altogether)\b")
_MOST_CHARGES = 5


def payment_terms(contract: Contract) -> Answer:
    chosen = choose(contract, Role.PAY)
    evidence = value_evidence(contract, chosen, Role.PAY)
    if chosen is None:
        return stated(contract, 0, evidence)
    fact = notice_of(chosen, "D")
    others = [one for one in contract.candidates(Role.PAY) if one.logit > 0]
    lengths = dict.fromkeys(length for one in others for length in lengths_of(one, "D").readings)
    counted = _COUNTED_FROM.match(contract.text_of([chosen.row]), chosen.end)
    return stated(
        contract,
        chosen.probability,
        evidence,
        fact=fact,
        rests_on=[chosen],
        missing=why_missing(chosen),
        counted_from=counted[1].strip() if counted else "",
        other_payments=", ".join(str(length) for length in lengths if length not in fact.lengths),
    )


def contract_value(contract: Contract) -> Answer:
    chosen = choose(contract, Role.TOTAL)
    evidence = value_evidence(contract, chosen, Role.TOTAL)
    if chosen is None:
        return stated(contract, 0, evidence)
    fact = sum_of(contract, chosen.mention)
    totals = {one.value for one in contract.candidates(Role.TOTAL) if one.probability >= 0.8 * chosen.probability}
    doubt = "the contract states several totals" if len(totals) > 1 else ""
    if contract.logit("cap_on_liability", chosen.row) > 0 and chosen.rival > 0:
        doubt = "the sum may be a limit of liability"
    missing = "" if fact else _why_no_sum(chosen)
    return stated(contract, chosen.probability, evidence, fact=fact, rests_on=[chosen], doubt=doubt, missing=missing)


def annual_fees(contract: Contract) -> Answer:
    chosen = choose(contract, *TIMES_A_YEAR)
    evidence = value_evidence(contract, chosen, *TIMES_A_YEAR)
    if chosen is None:
        return stated(contract, 0, evidence)
    sure = [one for role in TIMES_A_YEAR for one in contract.candidates(role) if one.probability >= FOUND]
    places = {(one.row, one.start): one for one in sorted(sure or [chosen], key=lambda one: one.logit)}
    charges = {one: _charge(contract, one) for _, one in sorted(places.items())}
    priced = [charge for charge in charges.values() if charge]
    if not priced:
        return stated(contract, chosen.probability, evidence, missing=_why_no_sum(chosen))
    parts, doubt = _without_restatements(priced), ""
    if len({one.currency for one in parts}) > 1:
        parts, doubt = parts[:1], "there are further fees in another currency"
    elif len(priced) < len(charges):
        doubt = "there are further fees whose amount is blank or depends on use"
    elif len(parts) > _MOST_CHARGES:
        doubt = "the contract lists many prices, and not all may apply"
    return stated(contract, chosen.probability, evidence, fact=_together(parts), rests_on=charges, doubt=doubt)


def sum_of(contract: Contract, mention: object) -> Sum | None:
    if not isinstance(mention, SumMention) or mention.amount is None:
        return None
    return Sum(contract.habits.currency(mention.currency), mention.amount)


def _why_no_sum(words: Candidate) -> str:
    if isinstance(words.mention, SumMention):
        return (
            "the price is for each unit, and their number is not stated" if words.mention.amount else BLANK_OR_REDACTED
        )
    return why_missing(words) or f"“{words.words}” is not a sum in a currency"


def _charge(contract: Contract, words: Candidate) -> Sum | None:
    price = sum_of(contract, words.mention)
    if price is None:
        return None
    units = 1
    if _is_a_unit_price(contract, words):
        quantities = contract.in_sentence(words.row, Role.QUANTITY) or [
            one for one in contract.candidates(Role.QUANTITY)[:1] if one.logit > 0
        ]
        nearest = min(quantities, key=lambda one: abs(one.start - words.start), default=None)
        units = number(nearest.words.replace(",", "")) if nearest else 0
    return Sum(price.currency, price.amount, TIMES_A_YEAR[Role(words.label)], units) if units else None


def _is_a_unit_price(contract: Contract, words: Candidate) -> bool:
    """A sentence may give both the price of each and the total."""
    rate = re.split(r"[,;(]| and | plus ", contract.after(words, 45))[0]
    if contract.logit(Clause.PER_UNIT, words.row) <= 0 or _FOR_ALL.search(rate):
        return rate.count("per ") > 1
    sums = contract.in_sentence(words.row, *TIMES_A_YEAR)
    return len(sums) == 1 or len(re.findall(r"\b(?:per|each|a|for every)\b|/", rate)) > 1


def _without_restatements(charges: list[Sum]) -> list[Sum]:
    """A contract repeats a fee, gives it by the month and by the year, or totals its fees."""
    distinct: list[Sum] = []
    for charge in sorted(charges, key=lambda one: one.times_a_year):
        if all(abs(charge.own_total - other.own_total) > 1 for other in distinct):
            distinct.append(charge)
    for together in (charges, distinct):
        largest = max(together, key=lambda one: one.own_total)
        others = [one for one in together if abs(one.own_total - largest.own_total) > 1]
        if abs(sum(one.own_total for one in others) - largest.own_total) <= 1:
            return [largest]
    return distinct


def _together(parts: list[Sum]) -> Sum:
    first, *others = parts
    return Sum(first.currency, first.amount, first.times_a_year, first.units, plus=tuple(others))

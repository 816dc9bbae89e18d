"""The general cap on liability: as worded, as a sum, as months of fees, and whom it protects."""

import re
from dataclasses import replace

from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK
from lexdesk.core.durations import Duration
from lexdesk.core.facts import Notice
from lexdesk.core.numbers import number
from lexdesk.core.sums import find_sums
from lexdesk.derivation.description import BLANK_OR_REDACTED
from lexdesk.extraction.candidates import Candidate
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.fields.holders import UNKNOWN_HOLDER, right_in
from lexdesk.extraction.fields.money import sum_of
from lexdesk.extraction.labels import Role
from lexdesk.extraction.statement import FOUND, choose, stated, value_evidence
from lexdesk.text.definitions import meanings
from lexdesk.text.periods import period_in

_LONGEST_LIST = 4
_FEES = re.compile(r"(?i)fee|charge|paid|pay|rent|price|remunerat|commission|invoic|bill|amounts")
_DEFINED_TERM = re.compile(r"(?:the )?([A-Z][a-z]+(?: [A-Z][a-z]+){0,3})")
_MULTIPLE = re.compile(r"(?i)(\d+(?:\.\d+)?) ?(%|per ?cent|x\b|times)|\b(\w+)(?: \(\d+\))? times\b|\b(twice|double)\b")
_CHOICE = re.compile(r"(?i)(?:the )?\b(?:greater|higher|larger|(lesser|lower|smaller))\b(?P<listed> of\W*$)?")


def liability_cap(contract: Contract) -> Answer:
    cap = _cap(contract)
    words = cap.words if cap else ""
    is_blank = len(re.sub(rf"(?i){BLANK}|\W", "", words)) < 3
    carved_out = [one for one in contract.candidates("uncapped_liability")[:1] if one.probability >= FOUND]
    return _of_the_cap(
        contract,
        cap,
        values=[] if is_blank else [words],
        missing=BLANK_OR_REDACTED * is_blank,
        carve_outs=" ".join(one.words for one in carved_out),
    )


def liability_cap_amount(contract: Contract) -> Answer:
    cap = _cap(contract)
    sums = find_sums(cap.words) if cap else []
    if cap is None or not sums:
        return _of_the_cap(contract, None)
    fact = sum_of(contract, sums[0])
    doubt = "the cap names several sums" if len({one.amount for one in sums}) > 1 else ""
    return _of_the_cap(contract, cap, fact=fact, missing=BLANK_OR_REDACTED * (not fact), doubt=doubt, basis=_basis(cap))


def liability_cap_months(contract: Contract) -> Answer:
    cap = _cap(contract)
    words = cap.words if cap else ""
    # "£1m in any year" is a sum for each year, and no year's fees.
    is_of_fees = not find_sums(words) or _FEES.search(words)
    period = period_in(words) if is_of_fees else None
    if cap is None or period is None or any(length.unit in "DW" for length in period.readings):
        return _of_the_cap(contract, None)
    months = [length.count * (12 if length.unit == "Y" else 1) * _multiple(words) for length in period.readings]
    fact = Notice(tuple(Duration(round(count), "M") for count in months))
    arithmetic = f"{_multiple(words):g} × {period.readings[0]} of fees" if months and _multiple(words) != 1 else ""
    doubt = "it is a share of a period's fees" if any(count != round(count) for count in months) else ""
    missing = BLANK_OR_REDACTED * (not months)
    return _of_the_cap(contract, cap, fact=fact, missing=missing, doubt=doubt, arithmetic=arithmetic, basis=_basis(cap))


def liability_cap_party(contract: Contract) -> Answer:
    cap = _cap(contract)
    if cap is None:
        return _of_the_cap(contract, None)
    rows = [cap.row, *(one.row for one in contract.candidates(Role.CAP) if one.probability >= FOUND)]
    right, is_known = right_in(contract, rows, Role.PROTECTED)
    return _of_the_cap(contract, cap, fact=right, doubt="" if is_known else UNKNOWN_HOLDER)


def _of_the_cap(contract: Contract, cap: Candidate | None, **statement: object) -> Answer:
    evidence = value_evidence(contract, cap, Role.CAP)
    return stated(contract, cap.probability if cap else 0, evidence, **statement)  # type: ignore[arg-type]


def _cap(contract: Contract) -> Candidate | None:
    """Whole, though the model may have marked it in pieces, or the contract set it out as a list."""
    chosen = choose(contract, Role.CAP)
    if chosen is None:
        return None
    pieces = [
        chosen,
        *(
            one
            for one in contract.in_sentence(chosen.row, Role.CAP)
            if abs(one.start - chosen.end) < 12 or abs(chosen.start - one.end) < 12
        ),
    ]
    start, end = min(one.start for one in pieces if one.start >= 0), max(one.end for one in pieces)
    sentence = contract.sentences[chosen.row]
    lead_in = chosen.row if sentence.text.endswith(":") else sentence.lead_in
    choice = None if lead_in is None else _CHOICE.search(contract.text_of([lead_in]))
    if lead_in is None or not (choice and choice["listed"]):
        words = " ".join(contract.text_of([chosen.row])[start:end].split())
        return replace(chosen, start=start, end=end, words=_defined(contract, words) or words)
    rows = range(lead_in + 1, min(lead_in + 1 + _LONGEST_LIST, len(contract.sentences)))
    items = contract.sections_of(row for row in rows if contract.sentences[row].lead_in == lead_in)
    return replace(chosen, words=" ".join([choice[0], *map(contract.text, items)]).rstrip("."))


def _defined(contract: Contract, words: str) -> str:
    """What a cap such as "the Liability Limit" stands for."""
    if name := _DEFINED_TERM.fullmatch(words):
        for row, start, end, is_behind in meanings(contract.sentences, name[1]):
            if not is_behind:
                return contract.text_of([row])[start:end].strip(" .;")
    return ""


def _multiple(words: str) -> float:
    match = _MULTIPLE.search(words)
    if match is None:
        return 1
    if match[1]:
        return float(match[1]) / (1 if match[2].lower() in ("x", "times") else 100)
    return 2 if match[4] else number(match[3]) or 1


def _basis(cap: Candidate) -> str:
    choice = _CHOICE.search(cap.words)
    return f"the cap is the {'lesser' if choice[1] else 'greater'} of this and another amount" if choice else ""

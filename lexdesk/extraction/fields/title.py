"""The title: the heading that names the contract, over however many lines, or else what it calls itself."""

import re
from dataclasses import replace

from lexdesk.core.answer import Answer, Evidence
from lexdesk.core.outline import SectionKind
from lexdesk.extraction.candidates import LEAST_LOGIT, Candidate
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.labels import Role
from lexdesk.extraction.statement import FOUND, POSSIBLE, SURE, choose, stated
from lexdesk.text.parts import INSTRUMENT

_MOST_LINES = 4
_RIVAL = 0.15  # what is left of a candidate's probability once another has been chosen
_TAIL = re.compile(r" ?\((?:[A-Z]{2,5}|(?i:version) [\d.]+)\)(?: [A-Z]+){0,2}")
_NAMES_A_CONTRACT = re.compile(rf"(?i)\b(?:{INSTRUMENT}|(?<!key )terms|letter|order|convention|instrument)\b")
_ENDS_AS_A_TITLE = re.compile(rf"{_NAMES_A_CONTRACT.pattern}$")
_ITS_NUMBER = re.compile(r"(?i)(?:agreement|contract)( (?:agreement|contract) (?:no\b|number|#))")
_LINK = r"(?:to|for|of|and|&|on|under|the)"


def document_name(contract: Contract) -> Answer:
    chosen = choose(contract, Role.TITLE)
    if chosen is None or chosen.probability < FOUND:
        chosen = _heading(contract, chosen) or chosen
    rivals = [one for one in contract.candidates(Role.TITLE) if not chosen or one.value != chosen.value]
    evidence = [contract.evidence(one, _RIVAL * one.probability) for one in rivals[:5]]
    if chosen is None:
        return stated(contract, 0, evidence)
    lines = [*_further(contract, chosen, -1)[::-1], chosen, *_further(contract, chosen, 1)]
    lines[-1:] = _with_its_tail(contract, lines[-1])
    title = " ".join(" ".join(one.words for one in lines).split())
    # Wordings of one title share the probability that there is one.
    is_at_the_head = chosen.row <= contract.parts.opening + 3
    probability = max(chosen.probability, FOUND * (chosen.logit > SURE and is_at_the_head))
    spans = tuple(span for one in lines for span in contract.spans(one))
    whole = Evidence(spans, probability, contract.sentences[lines[0].row].section)
    return stated(contract, probability, [whole, *evidence], values=[title], rests_on=lines)


def _heading(contract: Contract, doubtful: Candidate | None) -> Candidate | None:
    """What the page sets as its title, where the encoder is sure of no other."""
    rows = range(contract.parts.start, min(contract.parts.opening + 3, len(contract.sentences)))
    row = next((row for row in rows if contract.section(row).kind is SectionKind.TITLE), None)
    if row is None or (doubtful and doubtful.logit > 0) or contract.in_sentence(row, Role.PARTY):
        return None
    line = _whole_line(contract, row)
    if not contract.in_sentence(row, Role.TITLE, least=LEAST_LOGIT):
        return replace(line, probability=POSSIBLE) if _ENDS_AS_A_TITLE.search(line.words) else None
    return replace(line, probability=FOUND if _NAMES_A_CONTRACT.search(line.words) else POSSIBLE)


def _with_its_tail(contract: Contract, line: Candidate) -> list[Candidate]:
    """A heading's abbreviation or version is part of it, on its own line too. Its reference number is not."""
    text = contract.text_of([line.row])
    if (number := _ITS_NUMBER.search(text, line.start)) and number.start(1) < line.end:
        return [replace(line, end=number.start(1), words=text[line.start : number.start(1)])]
    if _TAIL.fullmatch(text, line.end):
        return [replace(line, end=len(text), words=text[line.start :])]
    below = (
        [_whole_line(contract, line.row + 1)] if line.end == len(text) and contract.sentences[line.row + 1 :] else []
    )
    return [line, *(one for one in below if _TAIL.fullmatch(one.words))]


def _whole_line(contract: Contract, row: int) -> Candidate:
    text = contract.text_of([row])
    return Candidate(Role.TITLE, row, 0, len(text), text, 0)


def _further(contract: Contract, line: Candidate, step: int) -> list[Candidate]:
    """The lines that carry a title on, upwards or downwards."""
    lines = [line]
    while len(lines) < _MOST_LINES and (found := _beside(contract, lines[-1], step)):
        upper, lower = (found[-1], lines[-1]) if step < 0 else (lines[-1], found[0])
        touch = lower.start == 0 <= upper.start and upper.end == len(contract.sentences[upper.row].text)
        is_whole = re.search(rf"(?i){INSTRUMENT}$", upper.words) and not re.match(rf"(?i){_LINK}\b", lower.words)
        if not touch or is_whole or upper.words.lower() in lower.words.lower():
            break
        lines.append(upper if step < 0 else lower)
    return lines[1:]


def _beside(contract: Contract, line: Candidate, step: int) -> list[Candidate]:
    """No title begins with "to" or ends with "for", so the heading next to one that does is the rest of it."""
    row = line.row + step
    is_open = re.search(rf"(?i)^(?!the){_LINK}\b" if step < 0 else rf"(?i)\b{_LINK}$", line.words)
    if is_open and 0 <= row < len(contract.sentences) and contract.section(row).kind is SectionKind.TITLE:
        return [_whole_line(contract, row)]
    return contract.in_sentence(row, Role.TITLE)

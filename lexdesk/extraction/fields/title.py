"""The title: the heading that names the contract, over however many lines, or else what it calls itself."""

import re
from dataclasses import replace

from lexdesk.core.answer import Answer, Evidence
from lexdesk.core.outline import SectionKind
from lexdesk.extraction.candidates import Candidate
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.labels import Role
from lexdesk.extraction.statement import FOUND, POSSIBLE, choose, stated
from lexdesk.text.parts import INSTRUMENT

_MOST_LINES = 4
_RIVAL = 0.15  # what is left of a candidate's probability once another has been chosen
_TAIL = re.compile(r" ?\((?:[A-Z]{2,5}|(?i:version) [\d.]+)\)(?: [A-Z]+){0,2}")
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
    lines[-1] = _to_the_end(contract, lines[-1])
    title = " ".join(" ".join(one.words for one in lines).split())
    # Wordings of one title share the probability that there is one.
    probability = max(chosen.probability, FOUND * (chosen.logit > 2))
    spans = tuple(span for one in lines for span in contract.spans(one))
    whole = Evidence(spans, probability, contract.sentences[lines[0].row].section)
    return stated(contract, probability, [whole, *evidence], values=[title], rests_on=lines)


def _heading(contract: Contract, doubtful: Candidate | None) -> Candidate | None:
    """What the page sets as its title, where the encoder is sure of no other."""
    rows = range(contract.parts.start, min(contract.parts.opening + 3, len(contract.sentences)))
    row = next((row for row in rows if contract.section(row).kind is SectionKind.TITLE), None)
    if row is None or (doubtful and doubtful.logit > 0) or contract.in_sentence(row, Role.PARTY):
        return None
    text = contract.text_of([row])
    probability = FOUND if re.search(rf"(?i)\b(?:{INSTRUMENT}|terms|letter|order)\b", text) else POSSIBLE
    return Candidate(Role.TITLE, row, 0, len(text), text, 0, probability=probability)


def _to_the_end(contract: Contract, line: Candidate) -> Candidate:
    """A heading's abbreviation or version is part of it."""
    text = contract.text_of([line.row])
    return replace(line, end=len(text), words=text[line.start :]) if _TAIL.fullmatch(text, line.end) else line


def _further(contract: Contract, line: Candidate, step: int) -> list[Candidate]:
    """The lines that carry a title on, upwards or downwards."""
    lines = [line]
    while len(lines) < _MOST_LINES and (found := contract.in_sentence(lines[-1].row + step, Role.TITLE)):
        upper, lower = (found[-1], lines[-1]) if step < 0 else (lines[-1], found[0])
        touch = lower.start == 0 <= upper.start and upper.end == len(contract.sentences[upper.row].text)
        is_whole = re.search(rf"(?i){INSTRUMENT}$", upper.words) and not re.match(rf"(?i){_LINK}\b", lower.words)
        if not touch or is_whole or upper.words.lower() in lower.words.lower():
            break
        lines.append(upper if step < 0 else lower)
    return lines[1:]

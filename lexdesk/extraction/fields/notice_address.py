"""The postal addresses to which notices must go, wherever the notice clause says that they stand."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from lexdesk.core.answer import MAX_EVIDENCE, Answer, Evidence, Status
from lexdesk.core.dates import BLANK
from lexdesk.core.outline import SectionKind
from lexdesk.derivation.description import BLANK_OR_REDACTED
from lexdesk.extraction.candidates import squeezed
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.labels import Clause
from lexdesk.extraction.statement import clause_evidence, stated
from lexdesk.text.address_blocks import addresses_in

_CLAUSES_READ = 4
_LONGEST_BLOCK = 60  # sentences
_PROSE = re.compile(r"(?=.{60})(?:.*\b(?:shall|will|may|is|are|have|has)\b)")
_ON_NOTICES = re.compile(
    r"noti[cf]|address|communication|deemed|\bmail|deliver|\bif to|\battn|attention|receipt|details"
)
_REFERENCE = re.compile(r"(?:address(?:es)?\b|registered office|principal (?:place|office|business))[^.;]{0,110}")
_ANYWHERE = r"herein|(?:in|portion of|part of) th(?:is|e) (?:agreement|contract)"
_IN_FRONT = re.compile(
    r"above|heretofore|hereinbefore|first (?:page|paragraph|written|set|stated)|preamble"
    r"|(?:head|beginning|top|start|front|face) of|cover"
    rf"|introduct|opening|page (?:one|1)|recital|registered office|principal (?:place|office|business)|{_ANYWHERE}"
)
_AT_SIGNATURES = re.compile(rf"signature|below|following|end of this|{_ANYWHERE}")
_ATTACHMENT = re.compile(r"\b(schedule|exhibit|annex|appendix|attachment)\W{1,4}([a-z]|\d\d?|[ivx]+)\b")
_WITHHELD = re.compile(rf"(?i)(?:if to|address|att(?:n|ention))[^.]{{0,80}}{BLANK}")


def notice_address(contract: Contract) -> Answer:
    evidence = clause_evidence(contract, Clause.NOTICES)
    probability = contract.presence(Clause.NOTICES)
    likely = [one for one in contract.candidates(Clause.NOTICES)[:_CLAUSES_READ] if one.logit > -2]
    clauses = [_clause_from(contract, one.row) for one in likely]
    # Each party's address may have its own clause.
    listed = sorted({row for one, rows in zip(likely, clauses, strict=True) if one.logit > 0 for row in rows})
    texts = [contract.text_of(rows).lower() for rows in clauses]
    references = " ".join(reference for text in texts for reference in _REFERENCE.findall(text))
    places = [("", listed or clauses[0] if clauses else []), *_places_referred_to(contract, references)]
    # The schedule that the clause names comes before any other list of addresses.
    for place, rows in sorted(places, key=lambda pair: not _ATTACHMENT.match(pair[0].lower())):
        spans = [span for section in contract.sections_of(rows) for span in section.spans]
        if found := dict(addresses_in(contract.document, spans)):
            shown = [Evidence((span,), evidence[0].score, contract.outline.section_at(span.start)) for span in found]
            evidence = (evidence[0], *shown, *evidence[1:])[:MAX_EVIDENCE]
            return stated(contract, probability, evidence, values=_distinct(found.values()), given_in=place)
    answer = stated(contract, probability, evidence, missing=BLANK_OR_REDACTED)
    return answer if any(map(_WITHHELD.search, texts)) else replace(answer, status=Status.NOT_FOUND, details={})


def _distinct(addresses: Iterable[str]) -> tuple[str, ...]:
    """One address is often spelt two ways, but its numbers stay the same."""
    firsts: dict[str, str] = {}
    for address in addresses:
        numbers = re.findall(r"\d+", address)
        firsts.setdefault(" ".join(numbers) if len(numbers) > 1 else squeezed(address), address)
    return tuple(firsts.values())


def _clause_from(contract: Contract, first: int) -> range:
    """Address lines are no sentences, so the clause runs until prose on another subject."""
    limit = min(first + _LONGEST_BLOCK, len(contract.sentences))
    for row in range(first + 1, limit):
        text = contract.sentences[row].text.lower()
        is_other_prose = _PROSE.match(text) and not _ON_NOTICES.search(text)
        if is_other_prose or text.startswith("in witness") or _ATTACHMENT.match(text):
            return range(first, row)
    return range(first, limit)


def _places_referred_to(contract: Contract, references: str) -> Iterator[tuple[str, Iterable[int]]]:
    parts = contract.parts
    if named := _ATTACHMENT.search(references):
        starts = (_ATTACHMENT.match(one.text.lower()) for one in contract.sentences)
        headings = {row: match.groups() for row, match in enumerate(starts) if match and not _PROSE.match(match.string)}
        for first, end in pairwise([*headings, len(contract.sentences)]):
            if headings[first] == named.groups():
                yield f"{named[1].title()} {named[2].upper()}", range(first, end)[:_LONGEST_BLOCK]
    rows = range(parts.opening, len(contract.sentences))
    signing = [row for row in rows if contract.section(row).kind is SectionKind.SIGNATURE][:_LONGEST_BLOCK]
    if "signature" in references:
        yield "the signature block", signing
    if _IN_FRONT.search(references):
        further = [row for row in rows[1:12] if contract.section(row).kind is SectionKind.PREAMBLE]
        yield "the opening of the contract", [*range(parts.start, parts.opening + 1)[-_LONGEST_BLOCK:], *further]
    if _AT_SIGNATURES.search(references):
        yield "the signature block", signing

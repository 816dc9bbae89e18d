"""The postal addresses to which notices must go, wherever the notice clause says that they stand."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from lexdesk.answers.terms.addresses import find_addresses, one_line
from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading, by_odds
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding
from lexdesk.answers.values.wording import Range, Wording, squeezed
from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK

_PRIOR = -3.0
_CLAUSES_READ = 6
_CLAUSE_LINES = 90
_LONGEST_BLOCK = 4000  # characters
_LINE_OF_PROSE = 58  # characters; a longer line has wrapped, and its end means nothing
_COLUMN_GAP = 130  # points between the addresses of two columns
_OUTDENT = 75  # points by which a label may stand left of its address

_SENDING = re.compile(r"address|as follows|following|:$|\bsent\b|\bmail|deliver|in writing|\bif to\b")
_WORDING = Cues(
    {
        r"\b(?:all|any|each|every) (?:[\w/]+,? ){0,4}(?:notice|communication)|^(?:\w+ )?notices?\b": 1.5,
        r"(?:notice|communication)[^;]{0,90}(?:required|permitted|hereunder|provided for"
        r"|(?:under|pursuant to|in connection with|relating to) th[ie]s)": 1.5,
        r"address(?:es|ed)?\b|as follows|\bif to\b": 1.5,
        r"certified|registered (?:or|mail|post)|courier|postage|prepaid|first.class|by hand|personal(?:ly| del)": 1.0,
        r"address(?:es)? for (?:\w+ ){0,2}notices?|notices? address|^(?:legal )?notices?(?: to)?:": 3.0,
        r"service of process|summons|invoice|copyright|change (?:of|its|the|their) address[^:]*\.$": -2.0,
    }
)
_HEADINGS = Cues({r"notice|notification|communications|addresses": 2.5})
_PROSE = re.compile(r"(?=.{60})(?:.*\b(?:shall|will|may|is|are|have|has)\b)")
_ON_NOTICES = re.compile(
    r"noti[cf]|address|communication|deemed|\bmail|deliver|\bif to|\battn|attention|receipt|details"
)
_COPY = re.compile(
    r"(?i)\b(?:(?:with|and|plus)[ ,]+(?:[\w-]+[ \n]){0,4}?|(?<=\n))cop(?:y|ies)\b"
    r"(?![^:]{0,80}(?:mail|courier|deliver|sent by|follow|confirm))|\bcc ?:(?![^\n]*(?:legal|counsel))"
    r"|\bcopy of (?:any|all|each|such) notices?\b[^.:]{0,60}(?:sent|given|delivered) to"
)
_FURTHER = re.compile(r"(?im)^and(?: to)?:?$|^and to\b")
_PARTY_LABEL = re.compile(
    r"(?im)\b(?:if|notices?) (?:sent |directed )?(?:to|for)\b|\bin the case of|\bnotices? [a-z]"
    r"|^(?:\(?\w\) )?(?:as )?(?:to|for) (?:the )?\w|\bcorrespondence to"
    r"|^(?!att|fa[xc]|tel|phone|e-?mail|address|and\b)\w[^\n:]{1,40}(?<! to):$"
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
_ATTACHMENT_HEADING = re.compile(f"(?im)^{_ATTACHMENT.pattern}")
_RUN_TOGETHER = re.compile(r"(?im)^if to [^\n\t]{1,40}: (?:with (?:a )?cop|if to)")
_WITHHELD = re.compile(rf"(?i)(?:if to|address|att(?:n|ention))[^.]{{0,80}}{BLANK}")
_CELL = re.compile(r"[^\n\t]+")
_STREET_LINE = re.compile(
    r"(?i)(?:address: ?)?(?:\d+[\w/-]*,? [a-z\d]|p\.? ?o\.? box|one |suite |(?:att(?:n|ention)|by|title|name):)"
)


def notice_address(contract: Contract) -> Answer:
    weights = {
        one: _PRIOR + _WORDING(one.text) + _HEADINGS(one.headings) - 1.5 * contract.is_attached(one.place)
        for one in contract.passages_with("notice|notification|communication")
        if _SENDING.search(one.text)
    }
    likeliest = sorted(weights, key=lambda one: -weights[one])[:_CLAUSES_READ]
    readings = by_odds(_read(contract, one, weights[one]) for one in likeliest if weights[one] > -2)
    if not readings:
        return contract.answer(())
    best = readings[0]
    # Each party's address may have its own clause, or its own label in a signature block.
    alike = [
        one.finding
        for one in sorted(readings, key=lambda one: one.place)
        if one.odds >= min(best.odds, 0)
        and one.finding.details == best.finding.details
        and contract.is_attached(one.place) == contract.is_attached(best.place)
    ]
    values = _distinct(value for finding in alike for value in finding.values)
    places = tuple(dict.fromkeys(place for finding in alike for place in finding.rests_on))
    shown = [Reading(place, best.odds - 0.5) for place in places if not best.place.holds(place.start)]
    finding = replace(best.finding, values=values, rests_on=places)
    return contract.answer([*readings, *shown], replace(finding, missing="") if values else finding)


def _distinct(addresses: Iterable[str]) -> tuple[str, ...]:
    """One address is often spelt two ways, but its numbers stay the same."""
    firsts: dict[str, str] = {}
    for address in addresses:
        numbers = re.findall(r"\d+", address)
        firsts.setdefault(" ".join(numbers) if len(numbers) > 1 else squeezed(address), address)
    return tuple(firsts.values())


def _read(contract: Contract, passage: Passage, odds: float) -> Reading:
    wording = contract.wording
    clause = _clause_from(contract, passage)
    if (listed := _addresses(wording, clause)).values:
        return Reading(passage.place, odds + 1, listed)
    for name, place in _places_referred_to(contract, " ".join(_REFERENCE.findall(wording.lower, *clause))):
        if (referred := _addresses(wording, place)).values:
            return Reading(passage.place, odds, referred.noting(given_in=name))
    if _WITHHELD.search(wording.text, *clause):
        return Reading(passage.place, odds - 1, Finding(missing=BLANK_OR_REDACTED))
    return Reading(passage.place, min(odds - 4, -1.5))


def _clause_from(contract: Contract, passage: Passage) -> Range:
    """Address lines are no sentences, so the clause runs until prose on another subject."""
    end = passage.place.end
    for one in contract.after(passage, _CLAUSE_LINES):
        is_other_prose = _PROSE.match(one.text) and not _ON_NOTICES.search(one.text)
        is_next_part = one.text.startswith("in witness") or _ATTACHMENT.match(one.text)
        if is_other_prose or is_next_part or end - passage.place.start > _LONGEST_BLOCK:
            break
        end = one.place.end
    return Range(passage.place.start, end)


def _places_referred_to(contract: Contract, references: str) -> list[tuple[str, Range]]:
    parts, size = contract.parts, len(contract.wording.text)
    places = []
    if _IN_FRONT.search(references):
        end = min(max(parts.preamble.end + 40, parts.start + 600), size)
        places.append(("the opening of the contract", Range(max(parts.start, end - _LONGEST_BLOCK), end)))
    if _AT_SIGNATURES.search(references):
        blocks = [Range(start, min(end + 300, start + _LONGEST_BLOCK, size)) for start, end in parts.signatures]
        signed = [("the signature block", block) for block in blocks]
        places = signed + places if "signature" in references else places + signed
    if named := _ATTACHMENT.search(references):
        places = [(f"{named[1].title()} {named[2].upper()}", one) for one in _attached(contract, named)] + places
    return places


def _attached(contract: Contract, named: re.Match[str]) -> Iterator[Range]:
    """From each line that is the attachment's heading to the next such heading."""
    layout = contract.wording.layout
    for heading in re.finditer(rf"(?im)^{named[1]}\W{{1,4}}{named[2]}\b.{{0,50}}$", layout):
        limit = min(heading.end() + _LONGEST_BLOCK, len(layout))
        following = _ATTACHMENT_HEADING.search(layout, heading.end(), limit)
        yield Range(heading.start(), following.start() if following else limit)


def _addresses(wording: Wording, within: Range) -> Finding:
    found = dict(_not_for_copies(wording, within))
    doubt = "two columns of addresses run together" if _RUN_TOGETHER.search(wording.layout, *within) else ""
    return Finding(tuple(found.values()), tuple(found), doubt=doubt)


def _not_for_copies(wording: Wording, within: Range) -> Iterator[tuple[Range, str]]:
    cells = _by_column(wording, [Range(*cell.span()) for cell in _CELL.finditer(wording.layout, *within)])
    lines = [wording[cell] for cell in cells]
    text = "".join(
        line + (" " if len(line) > _LINE_OF_PROSE and not re.search(r"\d{5}$|:$", line) else "\n") for line in lines
    )
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))

    def offset_of(index: int) -> int:
        cell = bisect_right(starts, index) - 1
        return cells[cell].start + index - starts[cell]

    previous, is_copy = 0, False
    for start, end in find_addresses(text):
        labels = text[max(previous, start - 330) : start]
        marks = [*_COPY.finditer(labels), *(_FURTHER.finditer(labels) if is_copy else ())]
        is_copy = bool(marks) and not _PARTY_LABEL.search(labels, max(mark.end() for mark in marks))
        if not is_copy:
            first = offset_of(start)
            yield Range(first, max(first, offset_of(end - 1)) + 1), one_line(text[start:end])
        previous = end


def _by_column(wording: Wording, cells: list[Range]) -> list[Range]:
    """Addresses set side by side are read down one column and then down the other."""
    if not cells or "\t" not in wording.layout[cells[0].start : cells[-1].end]:
        return cells
    lefts = {cell: _left_edge(wording, cell) for cell in cells}
    streets = sorted(lefts[cell] for cell in cells if _STREET_LINE.match(wording.text, *cell))
    right = next((later for earlier, later in pairwise(streets) if later - earlier > _COLUMN_GAP), None)
    return cells if right is None else sorted(cells, key=lambda cell: lefts[cell] > right - _OUTDENT)


def _left_edge(wording: Wording, cell: Range) -> float:
    words = wording.document.words_in(wording.spans_of(cell)[0])
    return float(words["x0"][0]) if len(words) else 0.0

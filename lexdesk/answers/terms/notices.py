"""The postal addresses to which notices must go, wherever the notice clause says that they stand."""

import re
from bisect import bisect_right
from itertools import accumulate

from lexdesk.answers.terms.addresses import find_addresses, one_line
from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading, by_odds
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding
from lexdesk.answers.values.wording import Range, Wording, squeezed
from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK

_LONGEST_CLAUSE = 4000  # characters
_CLAUSES_READ = 6
_COLUMN_GAP = 130  # points between the addresses of two columns
_OUTDENT = 75  # points by which a label may stand left of its address
_NOTICE = re.compile(r"\bnoti(?:ces?|fications?)\b|\bcommunications?\b")
_SENDING = re.compile(r"address|as follows|following|:$|\bsent\b|\bmail|deliver|in writing|\bif to\b")
_WORDING = Cues(
    (1.5, r"\b(?:all|any|each|every) (?:[\w/]+,? ){0,4}(?:notice|communication)|^(?:\w+ )?notices?\b"),
    (
        1.5,
        r"(?:notice|communication)[^;]{0,90}(?:required|permitted|hereunder|under this|pursuant to this|in connection with this|provided for|relating to this)",
    ),
    (1.5, r"address(?:es|ed)?\b|as follows|\bif to\b"),
    (
        1.0,
        r"certified|registered (?:or|mail|post)|courier|postage|prepaid|first[- ]class|by hand|personally|personal delivery",
    ),
    (4.0, r"address(?:es)? for (?:\w+ ){0,2}notices?|notices? address|^(?:legal )?notices?(?: to)?:"),
    (-2.0, r"service of process|summons|invoice|copyright|change (?:of|its|the|their) address(?<!^)[^:]*\.$"),
)
_HEADINGS = Cues((2.5, r"notice|notification|communications|addresses"))
_COPY = re.compile(
    r"(?i)\bcop(?:y|ies)\b[^\n:]{0,70}(?:\n[^\n:]{0,40})?(?:\bto\b|:)|\bcc ?:|\band to:|with (?:a )?copy"
)
_PARTY_LABEL = re.compile(
    r"(?im)\b(?:if|notices?) (?:sent )?(?:to|for)\b|\bin the case of|^(?:\(?\w\) )?(?:as )?(?:to|for) (?:the )?\w"
)
_IN_FRONT = re.compile(
    r"above|first (?:page|paragraph|written|set|stated)|preamble|(?:head|beginning|top|start|front|face) of|cover|introduct|opening|page (?:one|1)"
    r"|recital|herein|in this (?:agreement|contract)|registered office|principal (?:place|office|business)"
)
_AT_SIGNATURES = re.compile(r"signature|below|following|end of this")
_REFERENCE = re.compile(r"(?:address(?:es)?\b|registered office|principal (?:place|office|business))[^.;]{0,110}")
_WITHHELD = re.compile(rf"(?i)(?:if to|address|att(?:n|ention))[^.]{{0,80}}{BLANK}")


def notice_address(contract: Contract) -> Answer:
    passages = contract.passages_with("notice", "notification", "communication")
    clauses = [one for one in passages if _SENDING.search(one.text) and _NOTICE.search(one.text + " " + one.headings)]
    weights = {
        one: -3 + _WORDING(one.text) + _HEADINGS(one.headings) - 1.5 * contract.is_attached(one.place)
        for one in clauses
    }
    likeliest = sorted(weights, key=lambda one: -weights[one])[:_CLAUSES_READ]
    readings = by_odds(_read(contract, one, weights[one]) for one in likeliest if weights[one] > -2)
    if not readings:
        return contract.answer(())
    best = readings[0]
    # Each party's address may have its own clause, or its own label in a signature block.
    alike = [
        one.finding
        for one in sorted(readings)
        if one is best
        or (
            one.odds > 0
            and one.finding.details == best.finding.details
            and contract.is_attached(one.place) == contract.is_attached(best.place)
        )
    ]
    values = {squeezed(value)[:14]: value for finding in alike for value in finding.values}
    places = tuple(place for finding in alike for place in finding.rests_on)
    finding = Finding(tuple(values.values()), places, best.finding.details, missing=best.finding.missing * (not values))
    shown = [Reading(place, best.odds - 0.5) for place in places if not best.place.holds(place.start)]
    return contract.answer([*readings, *shown], finding)


def _read(contract: Contract, passage: Passage, odds: float) -> Reading:
    wording, parts = contract.wording, contract.parts
    clause = _clause_from(contract, passage)
    if (listed := _addresses(wording, clause)).values:
        return Reading(passage.place, odds + 1, listed)
    references = " ".join(_REFERENCE.findall(wording.lower, *clause))
    sources = [
        (_IN_FRONT, "the opening of the contract", (Range(parts.start, max(parts.preamble.end, parts.start + 600)),)),
        (_AT_SIGNATURES, "the signature block", parts.signatures),
    ]
    for pattern, name, places in sources[::-1] if "signature" in references else sources:
        if pattern.search(references) or (places is parts.signatures and re.search(r"herein|in this", references)):
            for place in places:
                if (referred := _addresses(wording, place)).values:
                    return Reading(passage.place, odds, referred.noting(given_in=name))
    if _WITHHELD.search(wording.text, *clause):
        return Reading(passage.place, odds - 1, Finding(missing=BLANK_OR_REDACTED))
    return Reading(passage.place, min(odds - 4, -1.5))


def _clause_from(contract: Contract, passage: Passage) -> Range:
    """The address lines are no sentences, so the clause runs until prose or a heading on another subject."""
    end = passage.place.end
    for row in range(passage.row + 1, len(contract.sentences)):
        following = contract.passage(row)
        if following.place.start > passage.place.start + _LONGEST_CLAUSE:
            break
        is_prose = re.search(r"\b(?:shall|will|may|is|are|have|has)\b", following.text) and len(following.text) > 60
        is_on_subject = re.search(
            r"noti[cf]|address|communication|deemed|\bmail|deliver|\bif to|\battn|attention|receipt", following.text
        )
        if (is_prose and not is_on_subject) or following.text.startswith("in witness"):
            break
        end = following.place.end
    return Range(passage.place.start, end)


def _addresses(wording: Wording, within: Range) -> Finding:
    cells = _by_column(
        wording, [Range(*cell.span()) for cell in re.compile(r"[^\n\t]+").finditer(wording.layout, *within)]
    )
    text = "\n".join(wording[cell] for cell in cells)
    starts = list(accumulate((cell.end - cell.start + 1 for cell in cells), initial=0))
    values, places, previous = [], [], 0
    for start, end in find_addresses(text):
        if not _is_for_copies(text[max(previous, start - 330) : start]):
            cell = bisect_right(starts, start) - 1
            offset = cells[cell].start + start - starts[cell]
            last = bisect_right(starts, end - 1) - 1
            values.append(one_line(text[start:end]))
            places.append(Range(offset, max(cells[last].start + end - starts[last], offset + 1)))
        previous = end
    return Finding(tuple(values), tuple(places))


def _is_for_copies(labels: str) -> bool:
    copy = max((match.end() for match in _COPY.finditer(labels)), default=None)
    if copy is None:
        return False
    return not _PARTY_LABEL.search(labels, copy) and not re.search(
        r"address|as follows|\bmail\b(?<!-mail)",
        labels[copy - 40 : copy + 90].lower().replace("address:", "").replace("mail address", ""),
    )


def _by_column(wording: Wording, cells: list[Range]) -> list[Range]:
    """Addresses set side by side are read down one column and then down the other."""
    if not cells or "\t" not in wording.layout[cells[0].start : cells[-1].end]:
        return cells
    lefts = {cell: _left_edge(wording, cell) for cell in cells}
    streets = sorted(
        lefts[cell]
        for cell in cells
        if re.match(r"(?i)(?:address: ?)?(?:\d+[\w-]*,? [a-z\d]|p\.? ?o\.? box|one |suite )", wording[cell])
    )
    right = next(
        (later for earlier, later in zip(streets, streets[1:], strict=False) if later - earlier > _COLUMN_GAP), None
    )
    return cells if right is None else sorted(cells, key=lambda cell: lefts[cell] > right - _OUTDENT)


def _left_edge(wording: Wording, cell: Range) -> float:
    words = wording.document.words_in(wording.spans_of(cell)[0])
    return float(words["x0"][0]) if len(words) else 0.0

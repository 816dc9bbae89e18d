"""The ceiling on a party's liability, in the contract's own words."""

import re
from collections.abc import Iterator

from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading, by_odds
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding, log_odds
from lexdesk.answers.values.wording import Range
from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK

FLAG = "cap_on_liability"
_MODEL_WEIGHT = 0.3
_LONGEST_CAP = 420  # characters
_CEILING = re.compile(
    r"\b(?:exceeds?|exceeding|(?<!not )limited\b(?:,? [^,;]{1,60}?,?)?? to|capped at|in excess(?: in the aggregate)? of|(?:more|greater) than"
    r"|(?:maximum|total|aggregate|entire) (?:\w+ ){0,2}liability\b[^;]{0,160}?\b(?:is|be)(?= (?:the |an amount|us|[$€£\[]|\d))|(?:liability )?cap(?: amount)?:|liability cap (?:is|shall be|means))"
    r"(?:,? (?:and|or) (?:shall|will) (?:not|in no event) exceed)?[,:]?(?: in (?:the )?aggregate,?)?(?: |$)"
)
_LIABILITY = re.compile(r"liabilit|\bliable\b|\bdamages\b|recover|\bcap\b")
_SUM = re.compile(
    r"[$€£¥] ?[\d\[_*]|\b(?:usd|eur|gbp|chf|cad|aud|rmb)\b|\d,\d{3}|\b(?:dollars|euros?|pounds|fees?|charges|price|paid|payable|payments?|pays"
    r"|received|royalties|compensation|remuneration|consideration|commissions?|earned|value|due|owed|invoiced|revenues?)\b"
)
_ONLY_BLANK = re.compile(
    rf"(?:(?:an? |the )?(?:amount|sum|total) (?:equal to|of) )?(?:us ?)?[$€£]? ?{BLANK}(?:[ ()$,]|{BLANK}|dollars|in the aggregate)*"
)
_END = re.compile(
    r"[;,]? \(?(?:provided|except|regardless|whether|even if|however|it being)\b|;(?! (?:and|or) \(| \()|[,;] (?:and|nor) (?:in no event|neither)|\.?$"
)
_WORDING = Cues(
    (1.5, r"(?:aggregate|total|maximum|cumulative|entire|overall)\b[^;]{0,30}liability|liability cap|general cap"),
    (1.0, r"in no event|under no circumstances|\btort\b|theory"),
    (1.0, r"(?:liability|liable)\b[^;]{0,160}(?:agreement|contract|hereunder|these terms)"),
    (-4, r"insurance|\bcoverage|per occurrence|\bcontribut|underwrit|liquidated|\binterest (?:at|on)|net worth"),
    (
        -1.5,
        r"liability (?:\w+ ){0,6}(?:under|pursuant to) (?:this )?(?:section|clause|article|paragraph)|indemnif\w+ (?:\w+ ){0,5}(?:not|no event) exceed",
    ),
    (-2, r"replac|repair|non-?conform|defective|recall|cancell?ation"),
)
_HEADINGS = Cues((1.5, r"liabilit|limitation|damages"), (-2, r"insur|definition"))


def liability_cap(contract: Contract) -> Answer:
    passages = contract.passages_with(
        "exceed",
        "limited",
        "excess",
        "capped",
        " cap ",
        " cap:",
        "more than",
        "greater than",
        "m liability",
        "e liability",
        "l liability",
    )
    readings = by_odds(reading for one in passages if _LIABILITY.search(one.whole) for reading in _read(contract, one))
    return contract.answer(readings)


def _read(contract: Contract, passage: Passage) -> Iterator[Reading]:
    wording = contract.wording
    for ceiling in _CEILING.finditer(wording.lower, *passage.place):
        before = f"{passage.lead_in} {wording.lower[passage.place.start : ceiling.end()]}"
        if not _LIABILITY.search(before[-600:]) or not (cap := _cap_after(contract, passage, ceiling.end())):
            continue
        words = wording.lower[cap.start : cap.end]
        is_blank = bool(_ONLY_BLANK.fullmatch(words))
        if not is_blank and (
            not _SUM.search(words[:200])
            or re.match(r"(?:\S+ ){0,3}(?:direct|actual|years?|months?|days?)\b(?! (?:amount|fee|of fees))", words)
        ):
            continue
        finding = Finding(missing=BLANK_OR_REDACTED) if is_blank else Finding((wording[cap],), (cap,))
        modelled = _MODEL_WEIGHT * log_odds(wording.score_at(FLAG, passage.place.start))
        odds = -1 + modelled + _WORDING(passage.whole) + _HEADINGS(passage.headings) + 1.0 * ("liab" in before)
        yield Reading(
            Range(passage.place.start, max(passage.place.end, cap.end)), odds - contract.is_attached(cap), finding
        )
        return


def _cap_after(contract: Contract, passage: Passage, start: int) -> Range | None:
    """To the end of the clause, or of the list that it opens: "the greater of: (a) ...; or (b) ..."."""
    lower, limit = contract.wording.lower, passage.place.end
    if passage.text.endswith(":") and limit - start < 40 and (items := contract.items_of(passage)):
        limit = items[-1].place.end
    if start >= limit or not (end := _END.search(lower, start, limit)):
        return None
    stop = end.start()
    if stop - start > _LONGEST_CAP:
        stop = max(lower.rfind(mark, start, start + _LONGEST_CAP) for mark in (", ", " (", "; "))
    return Range(start, stop) if stop > start else None

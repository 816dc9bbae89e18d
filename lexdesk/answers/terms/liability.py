"""The ceiling on a party's liability, in the contract's own words."""

import re
from collections.abc import Iterator

from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding
from lexdesk.answers.values.wording import Range
from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK

_FLAG = "cap_on_liability"
_PRIOR = -1.0
_MODEL_WEIGHT = 0.3
_LONGEST_CAP = 420  # characters
_CEILING = re.compile(
    r"\b(?:exceed(?:s|ing)?|(?<!not )limited\b(?! remed| warr)(?:,? [^,;]{1,60}?,?)?? to"
    r"|capped at|in excess(?: in the aggregate)? of"
    r"|(?:more|greater) than(?:, [^,]{1,80},)?|\bcap(?: amount)?(?::| is| shall be|\"? means)"
    r"|(?:maximum|total|aggregate|entire) (?:\w+ ){0,2}liability\b[^;]{0,160}?\b(?:is|be)"
    r"(?= (?:the |an |us|eur|gbp|chf|[$€£\[\d])))"
    r"(?:,? (?:and|or) (?:shall|will) (?:not|in no event) exceed)?[,:]?(?: in (?:the )?aggregate,?)?(?: |$)"
)
_LIABILITY = re.compile(r"(?<!without )liability|\bliable\b|\bdamages\b|recover|\bcap\b")
_MONEY = r"[$€£¥] ?[\d\[_*]|\b(?:usd|eur|gbp|chf|cad|aud|rmb|dollars|euros?|pounds)\b|\d,\d{3}"
_SUM = re.compile(
    rf"{_MONEY}|\b(?:fees?|charges|prices?|paid|payable|payments?|pays|received|royalties|compensation|remuneration"
    r"|consideration|commissions?|earned|value|due|owed|invoiced|revenues?)\b"
)
_NO_SUM = re.compile(r"(?:\S+ ){0,3}(?:(?:direct|actual) (?:\w+ ){0,2}damages|years?\b|days?\b|extent)")
_ONLY_BLANK = re.compile(
    rf"(?:(?:an? |the )?(?:amount|sum|total) (?:equal to |of )?)?(?:us ?)?[$€£]? ?{BLANK}"
    rf"(?:[ ()$,]|{BLANK}|dollars|in the aggregate|\"[\w ]+\")*+"
)
_END = re.compile(
    r"[;,]? \(?(?:provided(?=,| that| however)|except|regardless|whether|even if|however|it being)\b"
    r"|;(?! (?:and |or )?\()|[,;] (?:and|nor) (?:in no event|neither)|\.?$"
)
_WORDING = Cues(
    {
        r"(?:aggregate|total|maximum|cumulative|entire|overall)\b[^;]{0,30}liability|liability cap|general cap": 1.5,
        r"in no event|under no circumstances|\btort\b|theory": 1.0,
        r"(?:liability|liable)\b[^;]{0,160}(?:agreement|contract|hereunder|these terms)": 1.0,
        r"liability|liable": 1.0,
        r"insurance|\bcoverage|per occurrence|\bcontribut|underwrit|liquidated|\binterest (?:at|on)|net worth": -4,
        r"(?:liability|indemnity) (?:\w+ ){0,6}(?:under|pursuant to) (?:this )?(?:section|clause|article|paragraph)"
        r"|indemni\w+ (?:\w+ ){0,5}(?:exceed|be limited)": -2,
        r"replac|repair|non-?conform|defective|recall|cancell?ation": -2,
    }
)
_HEADINGS = Cues({r"liabilit|limitation|damages": 1.5, r"insur|definition": -2})


def liability_cap(contract: Contract) -> Answer:
    passages = contract.passages_with("exceed|limited|excess|capped| cap|more than|greater than|liability")
    return contract.answer(
        reading for passage in passages if _LIABILITY.search(passage.whole) for reading in _read(contract, passage)
    )


def _read(contract: Contract, passage: Passage) -> Iterator[Reading]:
    wording = contract.wording
    for ceiling in _CEILING.finditer(wording.lower, *passage.place):
        before = f"{passage.lead_in} {wording.lower[passage.place.start : ceiling.end()]}"
        if not _LIABILITY.search(before) or not (cap := _cap_after(contract, passage, ceiling.end())):
            continue
        words = wording.lower[cap.start : cap.end]
        if _ONLY_BLANK.fullmatch(words):
            finding = Finding(missing=BLANK_OR_REDACTED)
        elif _SUM.search(words[:200]) and (re.search(_MONEY, words) or not _NO_SUM.match(words)):
            finding = Finding((wording[cap],), (cap,))
        else:
            continue
        odds = _PRIOR + _MODEL_WEIGHT * contract.modelled(_FLAG, passage) - contract.is_attached(cap)
        odds += _WORDING(passage.whole) + _HEADINGS(passage.headings)
        yield Reading(Range(passage.place.start, max(passage.place.end, cap.end)), odds, finding)
        return


def _cap_after(contract: Contract, passage: Passage, start: int) -> Range | None:
    """To the end of the clause. Of a list, all of "the greater of", and otherwise the item that names a sum."""
    lower, limit = contract.wording.lower, passage.place.end
    if limit - start < 40 and (items := contract.items_of(passage)):
        if start < limit:
            limit = items[-1].place.end
        else:
            start, limit = next((item for item in items if re.search(_MONEY, item.text)), items[-1]).place
    if start >= limit or not (end := _END.search(lower, start, limit)):
        return None
    stop = end.start()
    if stop - start > _LONGEST_CAP:
        stop = max(lower.rfind(mark, start, start + _LONGEST_CAP) for mark in (", ", " (", "; "))
    return Range(start, stop) if stop > start else None

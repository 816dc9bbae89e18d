"""The days within which invoices, regular fees or royalties fall due."""

import re
from collections.abc import Iterator

from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading, by_odds, counted_finding
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding
from lexdesk.answers.values.lengths import lengths_in
from lexdesk.answers.values.wording import Range
from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK
from lexdesk.core.durations import BUSINESS_DAYS, Duration
from lexdesk.core.numbers import CARDINAL, ORDINAL, number

_PRIOR = -3.0
_REACH = 260  # characters between a verb and its deadline
_LONGEST_CREDIT = 186  # days
_ABOUT_MONEY = re.compile(r"pay|paid|\bdue\b|remit|\bnet|invoic|settle|report|statement")
_PAYS = re.compile(
    r"\b(?:pays?|payable|remit(?:s|ted)?|(?:be|is|are|and) (?:\w+ly )?(?:paid|settled)|reimburse[ds]?|settles?"
    r"|(?:be|is|are|and|becomes?|falls?|balance|payments?|fees?|invoices?|amounts) due"
    r"|terms of payment|payment (?:terms?|period|process)|payments?(?=:| within| to )"
    r"|(?:makes?|making|send|submit|render|effect|issue|forward|receive|with|by|and) (?:\w+ ){0,3}?payments?"
    r"|payments?\b[^;]{0,160}?\b(?:be|is|are|and) (?:made|received|sent|effected))\b"
)
_DOES_SOMETHING_ELSE = re.compile(
    r"\b(?:(?:shall|will|must|to|may|and) (?:\w+ly |be )?(?:invoice|bill|notif|deliver|provide|furnish|submit|send"
    r"|issue|prepare|dispute|object|return|report|give|review|ship|render|cure|inform|raise)"
    r"|gives|notifies|disputes|provides|delivers|submits)"
    r"(?:y|s|d|ed|ied|ted)?\b(?! (?:\w+ ){0,3}?payment)"
)
_MERELY_OWED = re.compile(r"\b(?:for|of|showing) (?:the|all|any) (?:\w+ )?\w+ (?:payable|due)\b(?= within)")
_AFTERTHOUGHT = re.compile(r";|, (?:failing|provided|otherwise|and (?:if|any|late|fail))|\bunless\b")
_PAID_WITH_REPORT = re.compile(
    r"(?:accompan|together with|along with|concurrent|simultaneous|at the (?:same )?time"
    r"|with (?:each|such|the) (?:\w+ ){0,2}(?:report|statement))"
)
_SETS_DEADLINE = re.compile(
    r"\b(?:with ?in|later than|more than|(?:or|month) before|or prior to|by|due|payable|paid|made|exceed"
    r"|terms?(?: (?:\w+ ){0,4}(?:is|are|be))?|period|payment):?,? (?:(?:the|a|period|maximum|of|first|in|at|on) ){0,4}$"
)
_FROM = r"^\)?,? (?:\(?net\)? )?(?:of|after|from|(?:next )?following|upon|subsequent to) "
_WORDS = r"(?:[^ ,;]+ ){0,9}?"
_FROM_INVOICE = re.compile(rf"{_FROM}{_WORDS}(?:invoic|bill(?:s|ing|ed)?\b|statements?\b)")
_FROM_PERIOD_END = re.compile(rf"{_FROM}{_WORDS}(?:month|quarter|year|period|week)")
# What the days run from, under the log odds that it adds. The first that matches counts.
_STARTS = (
    (re.compile(r"^'?s?'?,? (?:prior|before|in advance|advance|written|notice|past|overdue|late|period)\b"), -6.0),
    (_FROM_INVOICE, 4.0),
    (
        re.compile(
            rf"{_FROM}(?:[^ ,;]+ ){{0,6}}?(?:effective date|execut|sign(?:ing|ature)|date hereof|date of this|closing"
            r"|launch|due date|demand|request|noti[cf]|determin|achiev|approval|first|initial)"
        ),
        -3.0,
    ),
    (_FROM_PERIOD_END, 3.0),
    (re.compile(rf"{_FROM}(?:[^ ,;]+ ){{0,4}}?(?:recei|deliver|ship|sale|collect|accept|complet)"), 1.8),
    (re.compile(_FROM), 0.0),
    (re.compile(""), 1.8),
)
_NET_TERMS = 4.0
_SENTENCE = Cues(
    {
        r"invoic": 1.2,
        r"\b(?:all|each|any) (?:\w+ ){0,2}(?:invoices?|payments?|fees|amounts|sums|charges)|unless otherwise"
        r"|terms of payment|payment terms": 0.8,
        r"royalt|\bfees\b|commission|\bprice\b|\bcharges\b|\brent\b|compensation|revenue": 0.8,
        r"monthly|quarterly|\b(?:each|every) (?:\w+ )?(?:month|quarter)": 0.5,
        r"terminat(?!ion of (?:\S+ ){0,4}(?:quarter|month))|expiration of (?:this|the) (?:agreement|term)"
        r"|breach|default": -5,
        r"\baudit|underpa|overpa|deficien|shortfall|discrepanc|indemni|insur|arbitrat|damages|penalt|difference"
        r"|(?<!non-)(?<!non)refund": -4,
        r"milestone|up-?front|one-time|initial (?:fee|payment)|deposit of|\bdeposit\.|lump|\bshares\b": -2.5,
        r"reimburs|expenses|\bcosts\b": -1.6,
        r"\btax(?:es)?\b|\bdisputed|\bcredit\b(?! approval| card)": -1.0,
        r"no obligation|\bdisputes\b|dividend|distributions? (?:equal|of)|^(?:\w+ )?reports?\b(?!.*\bpa(?:y|id))": -2.5,
        r"^(?!.*(?:month|quarter|annual|each|\bper\b)).*(?:\b(?:million|thousand)\b|\$ ?\d+,\d{3})": -1.5,
    }
)
_HEADINGS = Cues(
    {
        r"payment|invoic|\bfees?\b|compensation|royalt|pric|billing|charges|consideration|commission|remunerat": 1.2,
        r"payment terms|terms of payment|invoic": 0.6,
        r"terminat|default|\baudits?$|indemn|insur|warrant|recall|patent|definition": -2.5,
        r"milestone|reimburs|\bcosts\b": -1.0,
    }
)
_IS_LATE = re.compile(
    r"\b(?:not|fails? to|failure|unpaid|remains?|outstanding|overdue|late)\b"
    r"(?! (?:later|more|to exceed|\w* ?disputed))[^,;]{0,60}$"
)
_NET = re.compile(
    rf"(?<![\w.])net[ -]?(?P<days>\d{{1,3}}\b(?![,.]?\d|[%/-])|{CARDINAL}\b(?: ?\(\d+\))?|{BLANK})"
    r"(?!\)? ?(?:\w+ )?days?| ?(?:per ?cent|[%(]))"
)
_NEXT = r"(?:following|next|succeeding|subsequent)"
_NTH_DAY = re.compile(
    rf"(?P<days>\b{ORDINAL}(?: ?\(\d+ ?\w\w\))?|\(?\b\d\d? ?(?:st|nd|rd|th)\)?)(?: business| working| calendar)?"
    rf"(?: day(?= after | following )|(?: day)?(?= of (?:the |each )?(?:\w+ )?(?:{_NEXT} (?:\w+ )?(?:month|quarter)"
    rf"|(?:month|quarter),? (?:\w+ )?(?:{_NEXT}|after|for the (?:\w+ )?(?:preceding|previous|prior)))))"
)
_STARTING_POINT = re.compile(
    r"\)?,? (?:of|after|from|following|upon) ([^,;.(]{3,90}?)"
    r"(?= ?[,;.(]| (?:and|by|unless|to|at|provided|with|during|for|in)\b|$)"
)


def payment_terms(contract: Contract) -> Answer:
    passages = [
        one for one in contract.passages_with("day|net |net-|net3|net6|th of") if _ABOUT_MONEY.search(one.whole)
    ]
    readings = by_odds(reading for passage in passages for reading in _read(contract, passage))
    if not readings:
        return contract.answer(())
    main = readings[0].finding
    others = dict.fromkeys(value for reading in readings if reading.odds > 0 for value in reading.finding.values)
    words = (str(Duration.from_iso(value)) for value in others if value not in main.values)
    return contract.answer(readings, main.noting(other_payments=", ".join(words)))


def _read(contract: Contract, passage: Passage) -> Iterator[Reading]:
    wording = contract.wording
    for place, finding in _periods(contract, passage):
        before = f"{passage.lead_in} {wording.lower[passage.place.start : place.start]}"[-_REACH:]
        after = wording.lower[place.end : min(passage.place.end, place.end + _REACH)]
        odds = next(weight for start, weight in _STARTS if start.match(after))
        if wording.lower.startswith("net", place.start) or re.search(r"\bnet\W{1,2}$", before[-7:]):
            odds = _NET_TERMS if odds >= 0 else odds
        elif not (_SETS_DEADLINE.search(before[-60:]) or _FROM_INVOICE.match(after)):
            continue
        elif not _is_time_to_pay(before, after):
            if not (_FROM_PERIOD_END.match(after) and _is_paid_with_report(contract, passage)):
                continue
            odds -= 0.5
        tail = _AFTERTHOUGHT.search(wording.lower, place.end, passage.place.end)
        said = wording.lower[passage.place.start : tail.start() if tail else passage.place.end]
        odds += _PRIOR + _SENTENCE(f"{passage.lead_in} {said}".lstrip()) + _HEADINGS(passage.headings)
        odds -= 2.5 * bool(_IS_LATE.search(before[-90:])) + 0.4 * contract.is_attached(place)
        if counted := _STARTING_POINT.match(after):
            words = Range(place.end + counted.start(1), place.end + counted.end(1))
            finding = finding.noting(counted_from=wording[words])
        yield Reading(passage.place, odds, finding)


def _periods(contract: Contract, passage: Passage) -> Iterator[tuple[Range, Finding]]:
    """As in "30 days", "net 30" and "the 15th day of the following month"."""
    for length in lengths_in(contract.wording, passage.place):
        if all(reading.approximate_days <= _LONGEST_CREDIT for reading in length.mention.readings):
            yield length.place, counted_finding(length)
    for pattern in (_NET, _NTH_DAY):
        for match in pattern.finditer(contract.wording.lower, *passage.place):
            place = Range(*match.span())
            if re.fullmatch(BLANK, match["days"]):
                yield place, Finding(rests_on=(place,), missing=BLANK_OR_REDACTED)
            elif days := number(match["days"]):
                kind = BUSINESS_DAYS if re.search("business|working", match[0]) else ""
                yield place, Finding((Duration(days, "D").iso,), (place,)).noting(counted_in=kind)


def _is_time_to_pay(before: str, after: str) -> bool:
    """The nearest verb decides: in "shall invoice the fees payable within ten days", nobody pays in ten days."""
    before = _MERELY_OWED.sub("", before)
    paying = max((match.end() for match in _PAYS.finditer(before)), default=-1)
    other = max((match.end() for match in _DOES_SOMETHING_ELSE.finditer(before)), default=-1)
    if paying > other:
        return True
    follows = _PAYS.search(after)
    if not follows or other >= 0:
        return False
    return not _DOES_SOMETHING_ELSE.search(after, 0, follows.start()) or "and" in after[: follows.end()].split()[-5:]


def _is_paid_with_report(contract: Contract, passage: Passage) -> bool:
    """Royalties often have no deadline but that of the statement which they go with."""
    return bool(re.search(r"report|statement|accounting", passage.text)) and any(
        _PAID_WITH_REPORT.search(one.text) and re.search(r"\b(?:pay|payment|paid|remit\w*|check)\b", one.text)
        for one in (passage, *contract.after(passage, 2))
    )

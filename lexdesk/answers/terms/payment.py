"""The days within which invoices, regular fees or royalties fall due."""

import re
from collections.abc import Iterator

from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading, by_odds
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding
from lexdesk.answers.values.lengths import lengths_in
from lexdesk.answers.values.wording import Range
from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK
from lexdesk.core.durations import Duration
from lexdesk.core.numbers import CARDINAL, ORDINAL, number

_REACH = 260  # characters between a verb and its deadline
_MENTIONS_PAYING = re.compile(r"pay|paid|\bdue\b|remit|\bnet\b|invoic|settle")
_PAYS = re.compile(
    r"\b(?:pays?|payable|remit(?:s|ted)?|(?:be|is|are|and) (?:\w+ly )?(?:paid|settled)|reimburse[ds]?|settle"
    r"|(?:be|is|are|becomes?|falls?|balance|payments?|fees?|invoices?) due|terms of payment|payment terms?|payments?(?=:| within)"
    r"|(?:make|makes|making|send|submit|render|effect|issue|forward|with|by|and) (?:\w+ ){0,3}?payments?"
    r"|payments?\b[^;]{0,140}?\b(?:be|is|are) (?:made|received|sent|effected))\b"
)
_DOES_SOMETHING_ELSE = re.compile(
    r"\b(?:shall|will|must|to|may|and) (?:\w+ly )?(?:invoice|bill|notify|deliver|provide|furnish|submit|send|issue|prepare"
    r"|dispute|object|return|report|give|review|ship|render|cure|inform)\b(?! (?:\w+ ){0,3}?payment)"
)
_SETS_DEADLINE = re.compile(
    r"\b(?:within|with in|later than|more than|before|by|net|due|payable|paid|made|terms?|terms? (?:\w+ ){0,4}(?:is|are|be)|exceed)"
    r":?,? (?:(?:the|a|period|maximum|of|first|in|net|at) ){0,4}$"
)
_PERIOD = r"(?:month|quarter|year|period|week)"
_FROM_INVOICE = r"(?:[^ ,;]+ ){0,9}?(?:invoic|bill(?:s|ing|ed)?\b|statements?\b)"
_RUNS_FROM = r"^\)?,? (?:\(?net\)? )?(?:of|after|from|following|upon|next following|subsequent to) "
_START = Cues(
    (3.5, _RUNS_FROM + _FROM_INVOICE),
    (2.7, _RUNS_FROM + rf"(?!{_FROM_INVOICE})(?:[^ ,;]+ ){{0,8}}?{_PERIOD}"),
    (
        1.5,
        _RUNS_FROM
        + rf"(?!{_FROM_INVOICE}|(?:[^ ,;]+ ){{0,8}}?{_PERIOD})(?:[^ ,;]+ ){{0,4}}?(?:recei|deliver|ship|sale|collect|accept)",
    ),
    (
        -4,
        _RUNS_FROM
        + r"(?:[^ ,;]+ ){0,6}?(?:effective date|execut|sign|date hereof|date of this|closing|launch|due date|demand|request|noti[cf]|determin|achiev|approval)",
    ),
    (-6, r"^'?s?'?,? (?:prior|before|in advance|advance|written|notice|past|overdue|late|period|of (?:its|the) due)"),
)
_SENTENCE = Cues(
    (1.2, r"invoic"),
    (
        0.8,
        r"\b(?:all|each|any) (?:\w+ ){0,2}(?:invoices?|payments|fees|amounts|sums|charges)|unless otherwise|terms of payment|payment terms",
    ),
    (0.8, r"royalt|\bfees\b|commission|\bprice\b|\bcharges\b|\brent\b|compensation"),
    (0.5, r"monthly|quarterly|\b(?:each|every) (?:\w+ )?(?:month|quarter)"),
    (
        -4,
        r"terminat(?!ion of (?:the |each )?(?:\w+ ){0,2}(?:quarter|month))|expiration of (?:this|the) (?:agreement|term)|breach|default",
    ),
    (
        -3.5,
        r"\baudit|underpa|overpa|deficien|shortfall|discrepanc|indemni|insur|arbitrat|(?<!non-)(?<!non)refund|damages|penalt",
    ),
    (-2, r"milestone|up-?front|one-time|initial (?:fee|payment)|deposit\b|lump|\bshares\b"),
    (-1.6, r"reimburs|expenses|\bcosts\b"),
    (-1.2, r"\btax(?:es)?\b|\bdisputed|\bcredit\b"),
)
_IS_LATE = re.compile(
    r"\b(?:not|fails? to|failure|unpaid|remains?|outstanding|overdue|late)\b(?! (?:later|more|to exceed))[^,;]{0,60}$"
)
_HEADINGS = Cues(
    (1.2, r"payment|invoic|\bfees?\b|compensation|royalt|pric|billing|charges|consideration|commission|remunerat"),
    (0.6, r"payment terms|terms of payment|invoic"),
    (-2.5, r"terminat|default|audit|indemn|insur|warrant|recall|patent|\btax|definition"),
    (-1.0, r"milestone|expense|reimburs|\bcosts\b"),
)
_NET = re.compile(
    rf"\bnet[ -]?(?P<days>\d{{1,3}}\b(?![,.]?\d|%)|{CARDINAL}(?: ?\(\d+\))?|{BLANK})(?!\)? ?(?:\w+ )?days?| ?(?:per ?cent|%|\())"
)
_NTH_DAY = re.compile(
    rf"(?P<days>{ORDINAL}(?: ?\(\d+ ?\w\w\))?|\(?\b\d\d? ?(?:st|nd|rd|th)\)?) (?P<kind>business |working |calendar )?(?:day )?"
    rf"(?=(?:after|following) |of (?:the |each )?(?:\w+ )?(?:(?:following|next|succeeding|subsequent) (?:\w+ )?month"
    rf"|month,? (?:\w+ )?(?:following|after|for the (?:\w+ )?(?:preceding|previous|prior))))"
)
_STARTING_POINT = re.compile(
    r"\)?,? ((?:of|after|from|following|upon) [^,;.(]{3,80}?)(?=[,;.(]| (?:and|or|by|in|for|unless|to|at|provided|with) |$)"
)


def payment_terms(contract: Contract) -> Answer:
    passages = contract.passages_with("day", "net ", "net3", "net-", "th of ")
    readings = by_odds(
        reading for one in passages if _MENTIONS_PAYING.search(one.whole) for reading in _read(contract, one)
    )
    if not readings:
        return contract.answer(())
    best = readings[0].finding
    others = dict.fromkeys(
        str(Duration.from_iso(value))
        for reading in readings
        for value in reading.finding.values
        if reading.odds > 0 and value not in best.values
    )
    return contract.answer(readings, best.noting(other_payments=", ".join(others)))


def _read(contract: Contract, passage: Passage) -> Iterator[Reading]:
    wording = contract.wording
    for place, finding in _periods(contract, passage):
        before = f"{passage.lead_in} {wording.lower[passage.place.start : place.start]}"[-_REACH:]
        after = wording.lower[place.end : min(passage.place.end, place.end + _REACH)]
        is_net = wording.lower.startswith("net", place.start) or bool(re.search(r"\bnet\W{1,2}$", before[-6:]))
        if not is_net and not (_SETS_DEADLINE.search(before[-60:]) and _is_time_to_pay(before, after)):
            continue
        start = _START(after)
        odds = (
            -3
            + (max(start, 3.5) if is_net and start >= 0 else start)
            + _SENTENCE(passage.whole)
            + _HEADINGS(passage.headings)
        )
        odds -= 2.5 * bool(_IS_LATE.search(before[-90:])) + 0.4 * contract.is_attached(place)
        if counted := _STARTING_POINT.match(after):
            finding = finding.noting(counted=wording[Range(place.end + counted.start(1), place.end + counted.end(1))])
        yield Reading(passage.place, odds, finding)


def _periods(contract: Contract, passage: Passage) -> Iterator[tuple[Range, Finding]]:
    for length in lengths_in(contract.wording, passage.place):
        if all(reading.approximate_days <= 186 for reading in length.mention.readings):
            yield length.place, length.finding.noting(days="business days" * length.mention.in_business_days)
    patterns = [_NET] * ("net" in passage.text) + [_NTH_DAY] * (
        "th" in passage.text and bool(re.search(r"\bday\b|\dth of", passage.text))
    )
    for match in (match for pattern in patterns for match in pattern.finditer(contract.wording.lower, *passage.place)):
        place = Range(match.start(), match.start() + len(match[0].rstrip()))
        is_business = "business" in match[0] or "working" in match[0]
        if re.fullmatch(BLANK, match["days"]) or not number(match["days"]):
            yield place, Finding(rests_on=(place,), missing=BLANK_OR_REDACTED)
        else:
            finding = Finding((Duration(number(match["days"]), "D").iso,), (place,))
            yield place, finding.noting(days="business days" * is_business)


def _is_time_to_pay(before: str, after: str) -> bool:
    """The nearest verb decides: in "shall invoice within ten days the fees payable", nobody pays in ten days."""
    paying = max((match.end() for match in _PAYS.finditer(before)), default=-1)
    other = max((match.end() for match in _DOES_SOMETHING_ELSE.finditer(before)), default=-1)
    if paying > other:
        return True
    follows = _PAYS.search(after)
    return bool(follows and (other < 0 or re.search(r"\b(?:and|with|by)\b", after[: follows.end()][-45:])))

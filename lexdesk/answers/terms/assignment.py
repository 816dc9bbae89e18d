"""Whether assigning the contract takes consent, only notice or neither, and the usual exceptions."""

import re

from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading, by_odds
from lexdesk.answers.values.findings import Finding, log_odds
from lexdesk.core.answer import Answer

FLAG = "anti_assignment"
CONSENT, NOTICE, FREE = "Consent required", "Notice only", "Freely assignable"
MERGER, AFFILIATE = "merger or sale of the business", "affiliates"
_MODEL_WEIGHT = 0.3
_SENTENCES_AFTER = 6

_VERB = r"(?:assign|transfer|novate)\b"
_PARTICIPLE = r"(?:assigned|transferred|assignable|transferr?able)\b"
_SUBJECT_MATTER = (
    r"(?:(?:this|the) (?:[\w-]+ ){0,2}(?:agreement|contract|lease|deed|order)\b|these terms"
    r"|\b(?:rights?|obligations?|duties|interests?|benefits?)\b[^;]{0,60}?\b(?:here(?:under|in|of|by)|obligations?|duties))"
)
_ASSIGNS_CONTRACT = re.compile(
    rf"\b(?:{_VERB}|(?:assignment|transfer)s? (?:\w+ ){{0,4}}?of\b)(?P<between>[^;]{{0,170}}?){_SUBJECT_MATTER}"
    rf"|{_SUBJECT_MATTER}[^;]{{0,220}}?\b(?:non-?)?{_PARTICIPLE}|{_SUBJECT_MATTER}[^;]{{0,120}}?\b{_VERB} (?:it|the same|them)\b"
)
_BARRED = re.compile(
    rf"\b(?:not|neither|nor|no|none|cannot|never|prohibited from)\b(?! (?:be unreasonably|limited|later|less|consent|such consent))[^;]{{0,200}}?\b(?:{_VERB}|{_PARTICIPLE})"
    r"|\bnon-?(?:assignable|transferr?able)|\b(?:no|not (?:make|permit) an\w*) (?:\w+ ){0,2}(?:assignment|transfer)\b"
)
_AGREEMENT = r"(?:consent|approval|permission|authori[sz]ation)"
_NEEDS_CONSENT = re.compile(rf"\b(?:with|upon|subject to|requires?|obtain\w*|unless|only)\b[^;,]{{0,60}}?{_AGREEMENT}")
_WITHOUT_CONSENT = re.compile(rf"without [^;]{{0,70}}?{_AGREEMENT}")
_PERMITS = re.compile(
    rf"\b(?:may|can|right to|entitled to|free to|permitted to)\b(?! not)[^;]{{0,120}}?\b(?:{_VERB}|{_PARTICIPLE})|\b(?:freely|fully|is|be) assignable"
)
_WORDING = Cues(
    (1.0, r"\bassign\b|\bassigned\b|assignable"),
    (
        1.0,
        r"(?:assign|transfer)\w*,? (?:[\w,]+ ){0,8}?(?:this|the) (?:agreement|contract|lease)|^(?:neither |except [^,]*, )?this (?:\w+ )?(?:agreement|contract)",
    ),
    (
        -3,
        r"hereby (?:\w+ )?(?:assigns?|grants?|transfers?)|right, title|\bmeanings?\b|\" means|(?:has|have) not (?:\w+ ){0,2}assigned|(?:personnel|employees?|staff) assigned",
    ),
    (
        -2.5,
        r"\b(?:shares|stock|securities|patents?|inventions?|data|information|trademarks?|software|receivables?)\b[^;]{0,40}\b(?:assigned|transferred)|(?:assign|transfer) (?:\w+ ){0,3}(?:shares|stock|securities|patents?|inventions?|data|information|trademarks?|software|personnel|employees)",
    ),
    (-2, r"^(?:\(\w+\) )?(?:if|in the event|upon|any (?:purported|attempted|such))|non-?exclusive|nothing"),
)
_HEADINGS = Cues(
    (1.5, r"assign|successor|transfer"),
    (0.4, r"miscellaneous|general"),
    (-1.5, r"definition|intellectual|invention|warrant"),
)

_EXCEPTS = re.compile(
    r"\b(?:except|provided|save|other than|unless|however|notwithstanding|but|excluding)\b"
    rf"|\b(?:may|right to|entitled to|free to|permitted to)\b(?! not)[^;]{{0,120}}?\b(?:{_VERB}|{_PARTICIPLE})|\bno (?:such )?consent|consent (?:\w+ ){{1,6}}not (?:be )?required"
)
_POINTS_ELSEWHERE = re.compile(
    r"(?:except|save|unless) (?:as|otherwise|in accordance|pursuant|to the extent|with the)[^,]*"
)
_COUNTS_AS_ASSIGNMENT = re.compile(
    r"(?<!not )(?<!not be )\b(?:deemed|considered|constitutes?|treated as)\b[^;]{0,30}(?:assignment|transfer)"
)
_EXCEPTIONS = {
    MERGER: re.compile(
        r"merge|consolidat|amalgamat|substantially all|change (?:of|in) control|reorgani[sz]|acquir|acquisition"
        r"|\b(?:to|by) (?:a|any|its|the|their) successor|successor[- ](?:in|to|of|entity|corp|comp)|succeeds|(?:sale|purchaser?|transfer|buyer) of (?:\w+ ){0,4}(?:business|assets)"
    ),
    AFFILIATE: re.compile(
        r"(?<!non-)(?<!un)affiliat|subsidiar|\bparent\b|common (?:control|ownership)|group compan|member of (?:\S+ ){1,2}group|related (?:entity|compan)"
    ),
}


def assignment_consent(contract: Contract) -> Answer:
    passages = [one for one in contract.passages_with("assign", "transfer") if _ASSIGNS_CONTRACT.search(one.whole)]
    found = [(one, reading) for one in passages if (reading := _read(contract, one))]
    # One party's freedom does not lift the other's restriction, so the strictest sure clause answers.
    strictest = next(
        (rule for rule in (CONSENT, NOTICE) if any(r.odds > 0 and r.finding.values == (rule,) for _, r in found)), None
    )
    readings = by_odds(
        reading._replace(odds=min(reading.odds, -0.1))
        if strictest and reading.finding.values != (strictest,)
        else reading
        for _, reading in found
    )
    if not readings:
        return contract.answer(())
    best = readings[0]
    clause = [
        one
        for one, reading in found
        if reading.place == best.place
        or (reading.odds > 0 and contract.is_attached(one.place) == contract.is_attached(best.place))
    ]
    exceptions = _exceptions(contract, clause) if best.finding.values != (FREE,) else []
    return contract.answer(readings, best.finding.noting(exceptions="; ".join(exceptions)))


def _read(contract: Contract, passage: Passage) -> Reading | None:
    text = passage.whole
    modelled = _MODEL_WEIGHT * log_odds(contract.wording.score_at(FLAG, passage.place.start))
    odds = _WORDING(text) + _HEADINGS(passage.headings) - 1.5 * contract.is_attached(passage.place)
    asks_consent = bool(_WITHOUT_CONSENT.search(text) or _NEEDS_CONSENT.search(text))
    asks_notice = bool(re.search(r"\bnoti(?:ce|f)", text)) and not re.search(r"without (?:\w+ ){0,5}notice", text)
    if _BARRED.search(text):
        if not asks_consent and re.search(r"(?:without|unless) (?:\S+ ){0,6}noti(?:ce|f)", text):
            return Reading(passage.place, odds + modelled, Finding((NOTICE,)))
        finding = Finding((CONSENT,)).noting(
            consent="not to be unreasonably withheld" * bool(re.search(r"unreasonabl", text))
            or "the clause is a bar, and provides for none"
            * (not asks_consent and not _EXCEPTS.search(text.replace("may", "")))
        )
        return Reading(passage.place, odds + modelled + asks_consent, finding)
    if _NEEDS_CONSENT.search(text) and not _WITHOUT_CONSENT.search(text):
        return Reading(passage.place, odds + modelled - 0.5, Finding((CONSENT,)))
    if _PERMITS.search(text):
        # Leave to assign to an affiliate or a buyer says nothing certain about anyone else.
        is_narrow = any(pattern.search(text) for pattern in _EXCEPTIONS.values()) and not re.search(
            r"any (?:third|other|person)|including", text
        )
        finding = Finding((NOTICE if asks_notice else FREE,))
        return Reading(passage.place, odds - 1.7, finding.doubting("the clause covers only some assignees" * is_narrow))
    return None


def _exceptions(contract: Contract, clause: list[Passage]) -> list[str]:
    rows = {row for one in clause for row in range(one.row, min(one.row + _SENTENCES_AFTER, len(contract.sentences)))}
    carve_outs = []
    for passage in map(contract.passage, sorted(rows)):
        text = _POINTS_ELSEWHERE.sub("", passage.whole)
        bar = _BARRED.search(text)
        starts = [
            match.start() for match in _EXCEPTS.finditer(text) if not (bar and bar.start() <= match.start() < bar.end())
        ]
        if starts and re.search(r"assign|transfer|consent", text) and not _COUNTS_AS_ASSIGNMENT.search(text, starts[0]):
            is_before_bar = bar and starts[0] < bar.start()
            carve_outs.append(text[starts[0] : bar.start()] if bar and is_before_bar else text[starts[0] :])
            if bar and is_before_bar:
                carve_outs += [text[start:] for start in starts if start >= bar.end()][:1]
    return [name for name, pattern in _EXCEPTIONS.items() if any(map(pattern.search, carve_outs))]

"""Whether assigning the contract takes consent, only notice or neither, and the usual exceptions."""

import re
from collections.abc import Iterator

from lexdesk.answers.terms.holders import EITHER, holder
from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading, by_odds
from lexdesk.answers.values.findings import Finding
from lexdesk.core.answer import Answer

CONSENT, NOTICE, FREE = "Consent required", "Notice only", "Freely assignable"
MERGER, AFFILIATE = "merger or sale of the business", "affiliates"
_FLAG = "anti_assignment"
_MODEL_WEIGHT = 0.3
_CLAUSE_SENTENCES = 8

_VERB = r"(?:assign|transfer|novate)\b"
_PARTICIPLE = r"(?:assigned|transferred|assignable|transferr?able)\b"
_EITHER_FORM = rf"\b(?:{_VERB}|{_PARTICIPLE})"
_CONTRACT = (
    r"(?:\b(?:this|the) (?:[\w-]+ ){0,2}(?:agreement|contract|lease|deed|order)\b|these terms"
    r"|\b(?:rights?|obligations?|duties|interests?|benefits?)\b[^;]{0,60}?\b(?:here(?:under|in|of|by)|obligations?|duties))"
)
_ASSIGNS_CONTRACT = re.compile(
    rf"\b(?:{_VERB}|(?:assignment|transfer)s? (?:\w+ ){{0,4}}?of\b)[^;]{{0,170}}?{_CONTRACT}"
    rf"|{_CONTRACT}[^;]{{0,220}}?\b(?:(?:non-?)?{_PARTICIPLE}|{_VERB} (?:it|the same|them)\b)"
    r"|\bassign\b(?:,? (?:or )?(?:transfer|delegate|subcontract|sublet|sublicense))+,? (?:\w+ ){0,4}without\b"
)
_ENDS_IF_ASSIGNED = re.compile(r"\bterminates?\b[^;]{0,60}?\b(?:event of|upon|on) (?:its|an|any) \W?assignment")
_BARRED = re.compile(
    r"\b(?:not|neither|nor|no|none|cannot|never|prohibited from)\b"
    rf"(?! (?:be unreasonably|to be unreasonably|limited|later|less|consent|such consent|the obligation))"
    rf"[^;]{{0,200}}?{_EITHER_FORM}|\bnon-?(?:assignable|transferr?able)"
    r"|\b(?:no|not (?:make|permit) an\w*) (?:\w+ ){0,2}(?:assignment|transfer)\b"
)
_LEAVE = r"(?:consent|approval|permission|authori[sz]ation)"
_WITH_CONSENT = re.compile(rf"\b(?:with|upon|subject to|requires?|obtain\w*|unless|only)\b[^;,]{{0,60}}?{_LEAVE}")
_WITHOUT_CONSENT = re.compile(rf"without [^;]{{0,70}}?{_LEAVE}")
_WITHOUT_NOTICE = re.compile(r"(?:without|unless) (?:\S+ ){0,6}noti[cf]")
_PERMITS = re.compile(
    rf"\b(?:may|can|right to|entitled to|free to|permitted to|no consent)\b(?! not)[^;]{{0,120}}?{_EITHER_FORM}"
    r"|\b(?:freely|fully|is|be) assignable"
)
_PROPERTY = r"(?:shares|stock|securities|patents?|inventions?|data|information|trademarks?|software|personnel)"
_WORDING = Cues(
    {
        r"\bassign\b|\bassigned\b|assignable": 1.0,
        r"(?:assign|transfer)\w*,? (?:[\w,]+ ){0,8}?(?:this|the) (?:agreement|contract|lease)"
        r"|^(?:neither |except [^,]*, )?this (?:\w+ )?(?:agreement|contract|lease)": 1.0,
        r"hereby (?:\w+ )?(?:assigns?|grants?|transfers?)|right, title|\" means|whereas"
        r"|(?:has|have) not (?:\w+ ){0,2}assigned|(?:personnel|employees?|staff) assigned": -3,
        rf"\b{_PROPERTY}\b[^;]{{0,40}}\b(?:assigned|transferred)|(?:assign|transfer) (?:\w+ ){{0,3}}{_PROPERTY}": -2.5,
        r"^(?:\(\w+\) )?(?:if|in the event|upon|any (?:purported|attempted|such))|non-?exclusive|nothing": -2,
    }
)
_HEADINGS = Cues(
    {
        r"assign|successor|transfer": 1.5,
        r"miscellaneous|general": 0.4,
        r"definition|intellectual|invention|warrant": -1.5,
    }
)

_EXCEPTS = re.compile(
    r"\b(?:except|provided|save|other than|unless|however|notwithstanding|but|excluding)\b"
    rf"|{_PERMITS.pattern}|\bno (?:such )?consent|consent (?:\w+ ){{1,6}}not (?:be )?required"
)
_POINTS_ELSEWHERE = re.compile(
    r"(?:except|save|unless) (?:as(?! follows| part| a result)|otherwise|in accordance|pursuant to (?:sec|art|cl)"
    r"|to the extent|with the)[^,]*"
)
_COUNTED_AS = r"\b(?:deemed|considered|constitutes?|treated as)\b[^;]{0,30}(?:assignment|transfer)"
_IS_NO_ASSIGNMENT = re.compile(rf"(?:^no\b[^;]*|\bnot (?:be )?){_COUNTED_AS}")
_EXCEPTIONS = {
    MERGER: re.compile(
        r"merge|consolidat|amalgamat|substantially all|change (?:of|in) control|reorgani[sz]|acquir|acquisition"
        r"|\b(?:to|by) (?:a|any|its|the|their) successor|successor[- ](?:in|to|entity|corp|comp)|succeeds to"
        r"|(?:sale|purchaser?|transfer|transferee|buyer|assignee) of (?:\w+ ){0,7}(?:business|assets)"
    ),
    AFFILIATE: re.compile(
        r"(?<!non-)(?<!un)affiliat|subsidiar|\bparent\b|common (?:control|ownership)|group compan"
        r"|member of (?:\S+ ){1,2}group|related (?:entity|compan)"
    ),
}


def assignment_consent(contract: Contract) -> Answer:
    passages = [
        one
        for one in contract.passages_with("assign|transfer")
        if _ASSIGNS_CONTRACT.search(one.whole) or _ENDS_IF_ASSIGNED.search(one.whole)
    ]
    readings = by_odds(reading for passage in passages for reading in _read(contract, passage))
    if not readings:
        return contract.answer(())
    # One party's freedom does not lift the other's restriction, so the strictest sure clause answers.
    sure = [reading for reading in readings if reading.odds > 0] or readings[:1]
    best = min(sure, key=lambda reading: (CONSENT, NOTICE, FREE).index(reading.finding.values[0]))
    readings = [one if one is best else one._replace(odds=min(one.odds, best.odds - 0.1)) for one in readings]
    row = contract.wording.sentence_index(best.place.start)
    clause = [one for one in passages if abs(one.row - row) <= _CLAUSE_SENTENCES]
    carve_outs = list(_carve_outs(contract, clause)) if best.finding.values == (CONSENT,) else []
    exceptions = [name for name, pattern in _EXCEPTIONS.items() if any(map(pattern.search, carve_outs))]
    return contract.answer(readings, best.finding.noting(exceptions="; ".join(exceptions)))


def _read(contract: Contract, passage: Passage) -> Iterator[Reading]:
    text = passage.whole
    odds = _WORDING(text) + _HEADINGS(passage.headings) - 1.5 * contract.is_attached(passage.place)
    restricts = odds + _MODEL_WEIGHT * contract.modelled(_FLAG, passage)
    waives, needs = _WITHOUT_CONSENT.search(text), _WITH_CONSENT.search(text)
    consent = Finding((CONSENT,)).noting(consent="not to be unreasonably withheld" if "unreasonabl" in text else "")
    if _BARRED.search(text):
        if waives or needs:
            yield Reading(passage.place, restricts + 1, consent)
        elif _WITHOUT_NOTICE.search(text):
            yield Reading(passage.place, restricts, Finding((NOTICE,)))
        else:
            yield Reading(passage.place, restricts, consent.noting(consent="the clause is a bar and offers none"))
    elif _ENDS_IF_ASSIGNED.search(text) and "creditors" not in text:
        yield Reading(passage.place, 0.0, consent.doubting("the contract ends if it is assigned"))
    elif needs and not waives:
        yield Reading(passage.place, restricts - 0.5, consent)
    elif _PERMITS.search(text):
        finding = Finding((NOTICE if re.search("noti[cf]", _WITHOUT_NOTICE.sub("", text)) else FREE,))
        if any(pattern.search(text) for pattern in _EXCEPTIONS.values()) and not re.search("any (?:third|oth)", text):
            finding = finding.doubting("the clause covers only an affiliate or a successor")
        elif finding.values == (FREE,) and holder([contract.wording[passage.place]]) not in ("", EITHER):
            finding = finding.doubting("the clause frees only one party")
        yield Reading(passage.place, odds - 1.7, finding)


def _carve_outs(contract: Contract, clause: list[Passage]) -> Iterator[str]:
    """The words that say where no consent is needed, without those that say where it is."""
    sequels = [one for passage in clause for one in contract.after(passage, 4) if "assign" in one.whole]
    for passage in dict.fromkeys(clause + sequels):
        text = _POINTS_ELSEWHERE.sub("", passage.whole)
        if _IS_NO_ASSIGNMENT.search(text):
            yield text
        elif not re.search(_COUNTED_AS, text):
            bar = _BARRED.search(text)
            for piece in (text[: bar.start()], text[bar.end() :]) if bar else (text,):
                if exception := _EXCEPTS.search(piece):
                    yield piece[exception.start() :] if bar else piece

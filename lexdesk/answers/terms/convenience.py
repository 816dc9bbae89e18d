"""The notice needed to end a contract without cause, and who may give it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lexdesk.answers.terms.holders import EITHER, MAY, holder
from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading, by_odds, counted_finding
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding
from lexdesk.answers.values.lengths import Length, lengths_in
from lexdesk.answers.values.wording import Range
from lexdesk.core.answer import Answer, Status
from lexdesk.core.dates import BLANK
from lexdesk.core.durations import Duration

NO_PERIOD = "the clause states no notice period"
_FLAG = "termination_for_convenience"
_PRIOR = -2.3
_MODEL_WEIGHT = 0.4
_BEYOND_DOUBT = 1.5  # log odds from which the wording stands, even where the models saw no such right

_ENDS = r"(?:terminate|cancel|end|discontinue)"
_RIGHT = re.compile(
    rf"\b(?:{MAY}|desires|wishes)\b[^;]{{0,200}}?\b{_ENDS}\b|\b(?:terminable|cancell?able)"
    r"|\b(?:(?:may|can|shall|will)\b[^;]{0,60}?\bbe|until|unless)\b[^;]{0,40}?\b(?:terminated|cancell?ed|ended)\b"
    r"|\b(?:until|unless|upon) [^;]{0,120}?(?:terminates|cancels|ends it|notice of termination)"
    r"|\btermination by [^;]{0,100}notice|^by [^;]{0,120}notice[^;]{0,40}terminat"
)
_WITHOUT_CAUSE = re.compile(
    r"\b(?:without|no|non-) ?(?:\w+ ){0,3}(?:cause|reasons?)\b|(?:for|at) (?:\S+ ){0,2}convenience"
    r"|any reason\b(?! (?:set|stated|listed|specified|other))|\bat[- ]will\b"
)
# "If it ends for any reason" gives nobody a right.
_IDLE_REASON = re.compile(
    r"(?:\b(?:if|should|in the event)\b(?! [^,]{0,40}(?:desires|wishes))|termination(?! by)|expir)"
    r"[^;]{0,160}any reason(?![^;]{0,40}\bnotice)"
)
_CAUSE = re.compile(
    r"breach|default|\bfail|past due|prevented|insolven|bankrupt|(?:for|with) (?:\w+ )?cause"
    r"|force majeure|change (?:of|in) control|violat"
    r"|\b(?:if|should|where|when|in the event|in (?:the )?case)\b"
    r"(?! [^,]{0,40}(?:desires|wishes) to|[^,]{0,30}\bany\b,)"
    r"|occurrence|following (?:events|circumstances|reasons)|because|due to|as a result|subject to (?:\*|\[)"
)
_NO_FAULT = re.compile(r"\bnot (?:be |constitute )?(?:considered |deemed )?(?:to be )?(?:an? |in )(?:breach|default)")
_FOLLOWING_EVENTS = re.compile(r"(?:upon|on|in|for|if) (?:\w+ ){0,3}(?:any|one|either|the) (?:\w+ ){0,4}following.*")
_RENEWAL = re.compile(
    r"(?:prior to|before|in advance of|preceding) (?:[\w-]+ ){0,4}?"
    r"(?:end|expir\w+|anniversary|renewal|commencement|conclusion)\b|not to (?:renew|extend)|non-?renewal"
    r"|(?:at|on|as of|upon) the (?:end|expir\w+) of (?![^,;]{0,40}any time)(?:[\w-]+ ){0,4}?(?:term|period|year)"
)
_WORDING = Cues(
    {
        r"at any time": 1.5,
        r"\buntil (?:\w+ ){0,3}(?:terminated|cancell?ed) by|either party": 0.6,
        r"(?:sole|absolute|its|own|unfettered) discretion": 0.7,
        rf"{_ENDS} (?:\S+ ){{0,6}}?(?:(?:this|the|your) (?:\w+ )?)?(?:agreement|contract|lease|engagement|employment)"
        r"|(?:agreement|contract|lease|appointment|employment|engagement) (?:may|can|is|shall|will|continues)": 1.0,
        rf"\b(?:neither|no) (?:\w+ ){{1,4}}{MAY}[^;,]{{0,30}}{_ENDS}|no right to {_ENDS}"
        r"|\b(?:not|cannot) (?:be |have (?:the|any) right to |be entitled to )?(?:terminat|cancel)": -12,
        rf"{_ENDS} (?:(?!agreement|contract)\S+ ){{0,3}}?"
        r"(?:orders?|polic(?:y|ies)|fund|access|account|sale|manufacture|production|products?|right to|license to)\b"
        r"(?! (?:or|and) (?:this|the) (?:agreement|contract))|insur": -4,
        r"shall (?:provide|stipulate) that": -7,  # a term of some other contract
        rf"{_ENDS} (?:or \w+ )?(?:the|such|any|a) (?!(?:\w+ ){{0,4}}(?:this|whole)|(?:\w+ )?(?:agreement|contract|term"
        r"|lease|services?|work|engagement|employment|appointment|relationship|subscription|arrangement))": -1.5,
        r"mutual(?:ly)? (?:\w+ )?(?:agree|consent)[^;]*$(?<!notice)": -1.5,
        r"(?:renew|exten[ds])[^;]*\bunless\b(?![^;]*any time)": -2.8,
    }
)
_HEADINGS = Cues(
    {
        r"terminat|\bterm\b|duration|cancel": 1.0,
        _WITHOUT_CAUSE.pattern + "|convenience": 1.5,
        r"for cause|breach|default|insur|force maj|effects? of|consequence": -2.5,
    }
)
_NEXT_LIMB = re.compile(
    r";|(?:,|\bor|:) \((?:[a-h]|[ivx]{1,4})\) | \((?:a|i)\) (?=at|by|in|if|for|on|upon|with)"
    r"|,? provided(?=,| that| however| further)|, except\b"
    r"|,? (?:or|and) (?=immediately|at once|forthwith|if |in the event|upon |by (?!giv|prov|writ|not|mail|e-?mail))"
)
_NOTICE_OF = re.compile(r"(?:notice|notif\w+)\b[^;]*(?:least|less than|of|effective|:) $")
_THEN_NOTICE = re.compile(r"(?: period)? (?:after|from|following|as from) [^,;]{0,45}noti|[^,;]{0,25}notice")
_BLANK_NOTICE = re.compile(rf"{BLANK}\W{{0,3}}(?:(?:prior|advance|written|period) )*(?:notice|as from)")


def convenience_notice(contract: Contract, flag: Answer) -> Answer:
    passages = contract.passages_with("terminat|terminab|cancel| end th|ends it|ended")
    passages += [item for one in passages if _RIGHT.search(one.text) for item in contract.items_of(one)]
    readings = by_odds(reading for one in dict.fromkeys(passages) for reading in _read(contract, one))
    if not readings:
        return contract.answer(())
    best, *others = readings
    finding = _together([best.finding, *(one.finding for one in others if one.odds >= min(best.odds, 1))])
    if flag.status is Status.NOT_FOUND and best.odds < _BEYOND_DOUBT:
        finding = finding.doubting("it is unclear that this right needs no cause")
    return contract.answer(readings, finding)


def _together(rights: list[Finding]) -> Finding:
    """The likeliest right that has a period, and that of the other party where it has one of its own."""
    first, *rest = sorted(rights, key=lambda right: right.missing == NO_PERIOD)
    name = first.details.get("holder", "")
    other = next((one for one in rest if one.details.get("holder", name).lower() != name.lower()), None)
    if name in ("", EITHER) or other is None:
        return first
    values = tuple(dict.fromkeys(first.values + other.values))
    both = replace(first, values=values, missing="" if values else first.missing).resting_on(*other.rests_on)
    periods = "; ".join(map(_in_words, (first, other))) if first.values != other.values else ""
    return both.doubting(other.doubt).noting(holder=EITHER, periods=periods)


def _in_words(right: Finding) -> str:
    periods = " or ".join(str(Duration.from_iso(value)) for value in right.values)
    return f"{right.details['holder']}: {periods or right.missing}"


def _read(contract: Contract, passage: Passage) -> Iterator[Reading]:
    if not _RIGHT.search(passage.whole):
        return
    wording = contract.wording
    common = _PRIOR + _MODEL_WEIGHT * contract.modelled(_FLAG, passage) + _HEADINGS(passage.headings)
    common -= 1.5 * contract.is_attached(passage.place) + 2.5 * passage.text.endswith(":")
    notices = _notices(contract, passage)
    first, *later = _limbs(contract, passage)
    lead_in = _FOLLOWING_EVENTS.sub("", passage.lead_in).rpartition(" unless ")[2]
    opening = f"{lead_in} {wording.lower[first.start : first.end]}"
    for limb in (first, *later):
        own = opening if limb is first else wording.lower[limb.start : limb.end]
        stands_alone = limb is first or _RIGHT.search(own)
        # In "terminable by X for breach; by Y on notice", the limbs share only the words before the first "by".
        shared = opening.partition(" by ")[0] if own.lstrip().startswith("by ") and " by " in opening else opening
        text = own if stands_alone else f"{shared} {own}"
        is_plain = _is_plain(own)
        if limb is first and later and wording.lower.endswith((" (a) ", " (i) "), 0, later[0].start):
            text += " " + wording.lower[later[0].start : later[0].end]  # the opening words give no right alone
        within = [notice for notice in notices if limb.holds(notice.place.start)]
        is_blank = bool(_BLANK_NOTICE.search(own))
        if not (within or is_plain or is_blank or limb is first):
            continue
        if is_plain and not within and not is_blank and "immediate" not in own:
            within = [one for one in notices if first.holds(one.place.start)] or _next_notices(contract, passage)
        is_plain = is_plain or (not stands_alone and _is_plain(shared) and not _CAUSE.search(own))
        finding = (
            counted_finding(within[0]) if within else Finding(missing=BLANK_OR_REDACTED if is_blank else NO_PERIOD)
        )
        odds = common + _WORDING(text) + 3 * is_plain + 2.8 * (finding.missing != NO_PERIOD)
        odds -= (1.5 if is_plain else 6) * bool(_CAUSE.search(_NO_FAULT.sub("", text)))
        odds -= (3 if is_plain else 6) * bool(_RENEWAL.search(text))
        is_one_right = len(notices) == 1 and not _CAUSE.search(passage.text) and limb is first
        places = [passage.place] if is_one_right else [limb, passage.place]
        places += [] if passage.opener is None else [wording.sentences[passage.opener]]
        yield Reading(passage.place, odds, finding.noting(holder=holder(wording[place] for place in places)))


def _is_plain(text: str) -> bool:
    return bool(_WITHOUT_CAUSE.search(text)) and not _IDLE_REASON.search(text)


def _limbs(contract: Contract, passage: Passage) -> Iterator[Range]:
    """One sentence can give several rights: "(a) at once for breach, or (b) on 60 days' notice"."""
    start = passage.place.start
    for cut in _NEXT_LIMB.finditer(contract.wording.lower, *passage.place):
        yield Range(start, cut.start())
        start = cut.end()
    yield Range(start, passage.place.end)


def _notices(contract: Contract, passage: Passage) -> list[Length]:
    wording = contract.wording
    return [
        length
        for length in lengths_in(wording, passage.place)
        if not length.is_deadline
        and (
            length.is_notice
            or _NOTICE_OF.search(wording.lower, max(passage.place.start, length.place.start - 120), length.place.start)
            or _THEN_NOTICE.match(wording.after(length.place.end, 70))
        )
    ]


def _next_notices(contract: Contract, passage: Passage) -> list[Length]:
    """The period may have a sentence of its own."""
    return [
        notice
        for one in contract.after(passage, 1)
        if (contract.share_a_paragraph(passage, one) or one.opener == passage.row)
        and not any(pattern.search(one.text) for pattern in (_CAUSE, _RENEWAL, _RIGHT))
        for notice in _notices(contract, one)
    ]

"""The notice needed to end a contract without cause, and who may give it."""

import re
from collections.abc import Iterator

from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading, by_odds
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding, log_odds
from lexdesk.answers.values.lengths import Length, lengths_in
from lexdesk.answers.values.wording import Range
from lexdesk.core.answer import Answer, Status
from lexdesk.core.dates import BLANK
from lexdesk.core.durations import Duration

FLAG = "termination_for_convenience"
EITHER = "either party"
NO_PERIOD = "the clause states no notice period"
_MODEL_WEIGHT = 0.45
_MAY = r"(?:may|can|(?:shall|will|each) (?:\w+ )?(?:have|be entitled|be free|be permitted)|has|have|reserves?|retains?|(?:is|are) entitled)"
_ENDS = r"(?:terminate|cancel|end|discontinue)"
_RIGHT = re.compile(
    rf"\b{_MAY}\b[^;]{{0,160}}?\b{_ENDS}\b|\b(?:be|until|unless)\b[^;]{{0,40}}?\b(?:terminated|cancell?ed|ended)\b"
    rf"|\b(?:terminable|cancell?able)|\b(?:until|unless) [^;]{{0,60}}?(?:terminates|cancels|ends|notice of termination)|\b(?:desires|wishes) to {_ENDS}"
)
_WITHOUT_CAUSE = r"(?:without|no|non-) ?(?:\w+ ){0,2}(?:cause|reason)|for (?:\S+ ){0,2}convenience|at (?:its|their) convenience|any reason|at will\b"
_NO_CAUSE_NEEDED = re.compile(_WITHOUT_CAUSE)
_CAUSE = re.compile(
    r"breach|default|\bfail|insolven|bankrupt|\bif\b|in the event|\bin (?:the )?case\b|for cause|occurrence|force majeure|change (?:of|in) control"
    r"|\bshould\b|\bwhere\b|\bwhen\b|violat|following (?:events|circumstances|reasons)"
)
_RENEWAL = re.compile(
    r"(?:prior to|before|in advance of|preceding) (?:[\w-]+ ){0,4}?(?:end|expir\w+|anniversary|renewal|commencement|conclusion)\b"
    r"|not to (?:renew|extend)|non-?renewal|(?:at|on|as of|upon) the (?:end|expir\w+) of (?![^,;]{0,40}any time)(?:[\w-]+ ){0,4}?(?:term|period|year)"
)
_WORDING = Cues(
    (1.2, r"at any time"),
    (0.7, r"(?:sole|absolute|its|own|unfettered) discretion"),
    (
        1.0,
        r"(?:terminate|cancel|end) (?:[^ ]+ ){0,6}?(?:this|the) (?:\w+ )?(?:agreement|contract|lease|engagement)|(?:agreement|contract|lease|appointment|employment|engagement) (?:may|can|is|shall|will)",
    ),
    (
        -5,
        rf"\b(?:neither|no) (?:\w+ ){{1,4}}{_MAY}[^;,]{{0,30}}{_ENDS}|\bnot (?:be |have the right to |be entitled to )?(?:terminat|cancel)|no right to {_ENDS}",
    ),
    (
        -3,
        rf"{_ENDS} (?:[^ ]+ ){{0,3}}?(?:orders?|polic(?:y|ies)|fund|access|account|sale|manufacture|production|products?)\b(?! (?:or|and))|insur",
    ),
    (-3, r"^(?:\(\w+\) )?(?:if|in the event|upon|on|following|after)\b[^,]{0,90}(?:terminat|cancel)"),
    (-2, r"mutual(?:ly)? (?:\w+ )?(?:agree|consent)"),
)
_HEADINGS = Cues(
    (1.0, r"terminat|\bterm\b|duration|cancel"),
    (1.5, _WITHOUT_CAUSE + r"|convenience"),
    (-2.5, r"for cause|breach|default|insur|force maj|effect|consequence"),
)
_ALTERNATIVE = re.compile(
    r";|(?:,|\bor|:) \((?:[a-h]|[ivx]{1,4})\) |,? provided\b|,? except\b|, (?:or|and) (?=immediately|if|in the event|upon|by)"
)
_BLANK_NOTICE = re.compile(rf"{BLANK}\W{{0,3}}(?:(?:prior|advance|written) )*notice")
_BOTH = re.compile(
    r"\b(?:either|each|any|both|one)(?: one)?(?: of)?(?: the)? (?:\w+ )?(?:part(?:y|ies)|side|of us)|\b(?:a|the) part(?:y|ies)\b(?! [a-d]\b)|^either\b|\bby either\b|^each of"
)
_NAME = r"(?:(?:[A-Z][\w&.@'-]*|[a-z]+[A-Z][\w.]*|[a-z-]+\.com)(?: (?:[A-Z][\w&.-]*))*|[Yy]ou|[Ww]e|us)"
_NAMES = rf"(?P<name>{_NAME})(?P<other>,? (?:or|and) (?:by )?(?:the )?{_NAME})?"
_SUBJECT = re.compile(
    rf"{_NAMES},?(?: \([^()]*\))?(?:, [^,]{{1,60}},)?(?: also)? (?i:{_MAY}|desires|wishes|gives|giving)\b"
)
_AGENT = re.compile(rf"\b(?:by|option of|discretion of|from):? (?:\(\w+\) )?(?:the )?{_NAMES}")
_NOT_A_NAME = re.compile(
    r"(?i)\b(?:agreement|contract|section|term|date|notice|period|services?|lease|written|it|this|such)$"
)


def convenience_notice(contract: Contract, flag: Answer) -> Answer:
    passages = contract.passages_with("terminat", "terminab", "cancel", "end this", "end the", "convenience")
    items = [item for one in passages if _RIGHT.search(one.text) for item in contract.items_of(one)]
    readings = by_odds(reading for one in dict.fromkeys(passages + items) for reading in _read(contract, one))
    if not readings:
        return contract.answer(())
    rights = [one.finding for one in readings if one.odds >= max(0, readings[0].odds - 2.5)] or [readings[0].finding]
    finding = _together(rights)
    if flag.status is Status.NOT_FOUND:
        finding = finding.doubting("it is unclear that this right needs no cause")
    return contract.answer(readings, finding)


def _together(rights: list[Finding]) -> Finding:
    """The likeliest right, and that of the other party where it has one of its own."""
    first, *rest = sorted(rights, key=lambda right: right.missing == NO_PERIOD)
    holder = first.details.get("holder", "")
    other = next((one for one in rest if one.details.get("holder", holder).lower() != holder.lower()), None)
    if holder in ("", EITHER) or other is None:
        return first
    both = Finding(
        tuple(dict.fromkeys(first.values + other.values)),
        first.rests_on + other.rests_on,
        first.details,
        doubt=first.doubt or other.doubt,
        missing=first.missing * (not other.values),
    )
    periods = "; ".join(
        f"{one.details['holder']}: {', '.join(str(Duration.from_iso(value)) for value in one.values) or one.missing}"
        for one in (first, other)
    )
    return both.noting(holder=EITHER, periods=periods * (first.values != other.values))


def _read(contract: Contract, passage: Passage) -> Iterator[Reading]:
    wording = contract.wording
    modelled = log_odds(wording.score_at(FLAG, passage.place.start))
    if not _RIGHT.search(passage.whole) and modelled < -1:
        return
    common = -2 + _MODEL_WEIGHT * modelled + _WORDING(passage.whole) + _HEADINGS(passage.headings)
    common -= 1.5 * contract.is_attached(passage.place)
    if common < -6:
        return
    notices = [length for length in lengths_in(wording, passage.place) if _is_notice(contract, length)]
    limbs = list(_limbs(contract, passage))
    opening = passage.lead_in + " " + wording.lower[slice(*limbs[0])]
    for limb in limbs:
        own = wording.lower[limb.start : limb.end]
        text = opening if limb is limbs[0] else f"{opening[:250]} {own}" if not _NO_CAUSE_NEEDED.search(own) else own
        within = [notice for notice in notices if limb.holds(notice.place.start)]
        is_plain = bool(_NO_CAUSE_NEEDED.search(own if limb is not limbs[0] else text))
        if not (within or is_plain or limb is limbs[0]):
            continue
        if is_plain and not within:
            within = [notice for notice in notices if limbs[0].holds(notice.place.start)] or _next_notice(
                contract, passage
            )
        finding = _period(within, bool(_BLANK_NOTICE.search(own))).noting(holder=_holder(contract, passage, limb))
        odds = common + 3 * is_plain + 1.5 * (finding.missing != NO_PERIOD)
        odds -= (1.5 if is_plain else 5) * bool(_CAUSE.search(text)) + (3 if is_plain else 5.5) * bool(
            _RENEWAL.search(text)
        )
        odds -= 2.5 * (not is_plain and passage.text.endswith(":"))
        yield Reading(passage.place, odds, finding)


def _limbs(contract: Contract, passage: Passage) -> Iterator[Range]:
    """One sentence can give several rights: "(a) at once for breach, or (b) on 60 days' notice"."""
    start = passage.place.start
    for cut in _ALTERNATIVE.finditer(contract.wording.lower, *passage.place):
        yield Range(start, cut.start())
        start = cut.end()
    yield Range(start, passage.place.end)


def _is_notice(contract: Contract, length: Length) -> bool:
    wording = contract.wording
    before, after = wording.before(length.place.start, 90), wording.after(length.place.end, 50)
    follows_notice = re.search(r"(?:notice|notif\w+)\b[^;]*(?:least|less than|of|effective) $", before)
    runs_from_notice = re.match(r"(?: period)? (?:after|from|following|as from) [^,;]{0,35}noti", after)
    return not length.is_deadline and bool(
        length.is_notice or follows_notice or runs_from_notice or re.match(r"[^,;]{0,25}notice", after)
    )


def _next_notice(contract: Contract, passage: Passage) -> list[Length]:
    """The period may have a sentence of its own."""
    following = contract.passage(min(passage.row + 1, len(contract.sentences) - 1))
    is_same_paragraph = contract.sentences[following.row].section == contract.sentences[passage.row].section
    if (
        following is passage
        or not is_same_paragraph
        or _CAUSE.search(following.text)
        or _RENEWAL.search(following.text)
    ):
        return []
    return [length for length in lengths_in(contract.wording, following.place) if _is_notice(contract, length)]


def _period(notices: list[Length], is_blank: bool) -> Finding:
    if not notices:
        return Finding(missing=BLANK_OR_REDACTED if is_blank else NO_PERIOD)
    return notices[0].finding.noting(days="business days" * notices[0].mention.in_business_days)


def _holder(contract: Contract, passage: Passage, limb: Range) -> str:
    wording = contract.wording
    lead_in = wording.lower.rfind(passage.lead_in, max(passage.place.start - 6000, 0), passage.place.start)
    places = [
        limb,
        passage.place,
        *[Range(lead_in, lead_in + len(passage.lead_in))] * bool(passage.lead_in and lead_in >= 0),
    ]
    for place in places:
        text = wording[place]
        both = _BOTH.search(text.lower())
        named = [
            match
            for pattern in (_SUBJECT, _AGENT)
            for match in pattern.finditer(text)
            if not _NOT_A_NAME.search(match["name"])
        ]
        first = min(named, key=lambda match: match.start(), default=None)
        if both and (not first or both.start() <= first.end("name")):
            return EITHER
        if first:
            return EITHER if first["other"] else re.sub(r"^(?:The|THE) ", "", first["name"]).rstrip(".")
    return ""

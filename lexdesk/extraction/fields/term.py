"""When the initial term ends: on a stated day, so long after its start, or never."""

import re
from datetime import date
from typing import Literal

from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK, MONTH, month_number
from lexdesk.core.durations import Duration
from lexdesk.core.facts import Anchor, Start, Term
from lexdesk.derivation.date_resolution import BY_EVENT
from lexdesk.derivation.description import BLANK_OR_REDACTED
from lexdesk.extraction.candidates import Candidate
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.fields.lengths import lengths_of
from lexdesk.extraction.fields.starts import Day, day_of, start_in, stated_day
from lexdesk.extraction.labels import Clause, Role
from lexdesk.extraction.statement import FOUND, SURE, choose, clause_evidence, overrides, stated

_COUNTED_FROM = re.compile(
    r"\)?(?: period| term)?,? (?:\([^()]*\),? )?(?:immediately )?(?:from|after|following|thereafter)"
)
_FROM_WHAT = re.compile(
    r"\)?,? (?:counted |calculated )?(?:from|after|following|once|upon) "
    r"([^,;.(]{3,60}?(?:Date\b|(?=[,;.(]| and |$)))"
)
_FROM_THE_START = re.compile(r"(?i)\b(?:that|this|such|said|its)\b|hereof|thereof|\babove|\bthen\b|commence|\bstart")
_DAY_BEFORE = re.compile(r"\bday (?:immediately )?(?:before|preceding|prior to) (?:the )?$")
_END_OF = re.compile(r"(?:end|last day|close) of the (?:[\w()-]+ ){0,3}?(?P<unit>month|calendar year)\b")
_END_OF_NAMED = re.compile(
    rf"(?:end|last day|close) of (?:the )?(?:(?:calendar )?year |({MONTH}),? )?((?:19|20)\d\d)\b", re.I
)
_EARLIER = re.compile(
    r"(?:earlier|earliest|sooner|first) (?:date )?(?:of|to occur)\b|whichever (?:\w+ ){1,2}(?:earl|first|soon)"
)
_LATER = re.compile(r"whichever (?:\w+ ){1,2}(?:lat|long)|(?:later|longer) of(?![^.]{0,60}(?:sign|execut))|if later")
_DEFINED_YEAR = re.compile(r"(?i)(?:contract|agreement|lease|license|fiscal|school|academic|operating|program) year")
_NEXT_STAGE = re.compile(r"(?i)\b(?:remaining|followed by|plus)\b")
_THIS_YEAR = re.compile(r"end of the (?:(?:then.)?current calendar year|calendar year in which the Effective Date)")


def expiration_date(contract: Contract) -> Answer:
    chosen = choose(contract, Role.END, Role.TERM)
    clause, probability = contract.candidates(Clause.TERM)[0], contract.presence(Clause.TERM)
    endless = contract.candidates(Clause.NO_FIXED_END)[0]
    is_endless = contract.presence(Clause.NO_FIXED_END) >= FOUND
    if is_endless and chosen and chosen.logit < 0:
        chosen = None
    if chosen and (
        chosen.probability >= FOUND or (not is_endless and (chosen.row == clause.row or probability < FOUND))
    ):
        return _fixed(contract, chosen)
    if is_endless:
        evidence = clause_evidence(contract, Clause.TERM, endless)
        return stated(contract, contract.presence(Clause.NO_FIXED_END), evidence, fact=Term(is_endless=True))
    text = contract.sentences[clause.row].text
    if _THIS_YEAR.search(text):
        return stated(contract, probability, clause_evidence(contract, Clause.TERM), fact=Term(to_end_of="year"))
    missing = BLANK_OR_REDACTED if re.search(rf"(?i){BLANK}", text) else BY_EVENT
    return stated(contract, probability, clause_evidence(contract, Clause.TERM), fact=Term(), missing=missing)


def _fixed(contract: Contract, chosen: Candidate) -> Answer:
    length, end = (_partner(contract, chosen, role) for role in (Role.TERM, Role.END))
    text = f"{contract.sentences[chosen.row].context} {contract.text_of([chosen.row])}".lower()
    day = _start(contract, length or chosen)
    last = stated_day(contract, end) if end else Day(Start())
    ends = last.start.days or (_end_of_named(text) if end else ())
    lengths = _in_all_stages(contract, length) if length else ()
    is_anniversary = bool(length and "anniversary" in f"{length.words.lower()} {contract.after(length, 14)}")
    counted_from = length and (is_anniversary or _COUNTED_FROM.match(contract.after(length)))
    fact = Term(
        day.start,
        lengths,
        counts_first_day=not counted_from or bool(length and _DAY_BEFORE.search(contract.before(length))),
        ends=ends,
        is_at_the_latest=bool(_EARLIER.search(text)),
        to_end_of=None if ends else _runs_to_end_of(text),
    )
    doubt = last.doubt or ("" if ends else day.doubt) or _doubt(contract, chosen, text, has_end=bool(ends))
    return stated(
        contract,
        chosen.probability,
        clause_evidence(contract, Clause.TERM, chosen),
        fact=fact,
        rests_on=filter(None, (length, end, *(() if ends else day.words[-1:]))),
        doubt=doubt,
        date_order=last.date_order,
        missing="" if lengths else last.missing,
        overrides=overrides(chosen),
    )


def _in_all_stages(contract: Contract, length: Candidate) -> tuple[Duration, ...]:
    """Stages that follow one another are added up, so that the contract is never shown as ended too soon."""
    stages = [
        one for words in contract.in_sentence(length.row, Role.TERM, least=0) for one in lengths_of(words).readings
    ]
    if len(stages) > 1 and _NEXT_STAGE.search(contract.text_of([length.row])) and all(x.unit in "MY" for x in stages):
        return (Duration(sum(one.count * (12 if one.unit == "Y" else 1) for one in stages), "M"),)
    return lengths_of(length).readings


def _partner(contract: Contract, chosen: Candidate, role: Role) -> Candidate | None:
    """The length that goes with an end, or the end that goes with a length."""
    beside = [one for one in contract.in_sentence(chosen.row, role, least=0) if one.start >= 0]
    if chosen.label == role:
        return chosen
    # An exhibit may repeat the body's last day, but a length there is that of another paper, such as a form of lease.
    elsewhere = [
        one
        for one in contract.candidates(role)
        if one.logit > SURE
        and (one.probability >= FOUND or _is_apart(contract, chosen, one))
        and (role is Role.END or not _is_apart(contract, one, chosen))
    ]
    usable = [one for one in elsewhere if one.mention and one.mention.readings and not chosen.replaces]  # type: ignore[union-attr]
    return max(beside, key=lambda one: one.logit, default=None) or next(iter(usable), None)


def _is_apart(contract: Contract, one: Candidate, other: Candidate) -> bool:
    return bool(contract.parts.attachment_at(one.row)) and not contract.parts.attachment_at(other.row)


def _start(contract: Contract, length: Candidate) -> Day:
    """What the term's own paragraph says that it runs from, or else the effective date."""
    own = start_in(contract, length.row, range(length.end, length.end + 70))
    if own is None and (counted := _FROM_WHAT.match(contract.text_of([length.row]), length.end)):
        # The model marked no start, but the clause names one. It is never taken for the effective date unseen.
        role = Role.ONNAMED if counted[1].endswith("Date") else Role.ONEVENT
        if not _FROM_THE_START.search(counted[1]):
            return day_of(contract, Candidate(role, length.row, *counted.span(1), counted[1], 0))
    rows = [row for row in contract.in_paragraph(length.row) if row <= length.row]
    days = filter(None, (start_in(contract, row) for row in rows))
    day = own or next(days, None)
    if day is None:
        # An effective date may come before a term that a form or a definition starts later.
        later = [one for one in contract.candidates(Role.START) if one.probability >= FOUND and one.mention]
        nearest = min(later, key=lambda one: abs(one.row - length.row), default=None)
        day = stated_day(contract, nearest) if nearest and abs(nearest.row - length.row) <= 3 else None
    if day is None or (day.start.anchor is Anchor.STATED_DAY and not day.words[-1].mention and not own):
        return Day(Start())
    return day


def _runs_to_end_of(text: str) -> Literal["month", "year"] | None:
    match = _END_OF.search(text)
    if match is None or re.search(r"notice|each|every", text):
        return None
    return "month" if match["unit"] == "month" else "year"


def _end_of_named(text: str) -> tuple[date, ...]:
    """As in "until the end of June 2025"."""
    match = _END_OF_NAMED.search(text)
    first = match and date(int(match[2]), month_number(match[1] or "12"), 1)
    return (Duration(1, "M").last_day_from(first),) if first else ()


def _doubt(contract: Contract, chosen: Candidate, text: str, *, has_end: bool) -> str:
    alike = contract.in_sentence(chosen.row, Role(chosen.label), least=0)
    if len({one.value for one in alike if one.mention and not re.search(BLANK, one.words)}) > 1 and not _EARLIER.search(
        text
    ):
        return "the term runs in stages, or the clause gives several"
    if _LATER.search(text):
        return "it ends on the later of this day and another event"
    if _DEFINED_YEAR.search(chosen.words) and not has_end:
        return "it is counted in years that the contract defines, which may not be twelve months long"
    return ""

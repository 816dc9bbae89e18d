"""The days on which a contract is made and takes effect, and the day that any phrase for a start means."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from msgspec import structs

from lexdesk.core.answer import Answer, Evidence, Status
from lexdesk.core.dates import BLANK, DateMention, find_dates
from lexdesk.core.durations import Duration, find_durations
from lexdesk.core.facts import Anchor, Start
from lexdesk.core.outline import SectionKind
from lexdesk.extraction.candidates import Candidate
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.fields.signature_status import PARTLY_SIGNED
from lexdesk.extraction.labels import Clause, Role
from lexdesk.extraction.statement import FOUND, POSSIBLE, SURE, choose, stated
from lexdesk.text.definitions import meanings

START_ROLES = (Role.START, Role.ONSIGN, Role.ONDATE, Role.ONNAMED, Role.ONEVENT)
_EFFECTIVE_DATE = "effective date"
_SIGNING_DATES = ("execution date", "signing date", "signature date")
_OWN_DATES = ("agreement date", "contract date")
_DEEPEST_DEFINITION = 4
_RIVAL_DATE, _RIVAL_START = 0.15, 0.4  # what is left of a candidate's probability once another has been chosen
_IMPLIED = 0.25
_SAME_SIGNING = 25  # sentences

_NAMED_DATE = re.compile(r"(?:(?!The\b|This\b)[A-Z][\w-]* ){1,4}Date\b")
_COUNTED_FROM = re.compile(r"\)?,? (?:immediately )?(?:after|following|from) (?:\w+ ){0,4}$")
_DAY_AFTER = re.compile(r"\bday (?:immediately )?(?:after|following) (?:\w+ ){0,4}$")
_NEXT_MONTH = re.compile(
    r"(?:first|1st)(?: day)? of the (?:\w+ ){0,2}?month (?:\w+ )?(?:after|following) (?:\w+ ){0,4}$"
)
_CHOICE = re.compile(r"\b(?:earlier|earliest|later|latest) (?:to occur )?of\b|whichever|\bif (?:later|earlier)")
_UNDATED = re.compile(r"(?i)\bdated?:? ?_{3,}(?![ _]*\w*\d)")


@dataclass(frozen=True, slots=True)
class Day:
    """A start as the contract puts it. `words` are the candidates that it rests on."""

    start: Start
    words: tuple[Candidate, ...] = ()
    doubt: str = ""
    date_order: str = ""
    missing: str = ""

    @property
    def details(self) -> dict[str, str]:
        return {"doubt": self.doubt, "date_order": self.date_order, "missing": self.missing}


def agreement_date(contract: Contract) -> Answer:
    day, probability, basis = _made(contract)
    rivals = [one for role in (Role.DATED, Role.SIGNED) for one in contract.candidates(role)]
    shown = {one.words for one in day.words[:1]} if day else set()
    evidence = [contract.evidence(one, _RIVAL_DATE * one.probability) for one in rivals if one.words not in shown]
    if day is None:
        return stated(contract, 0, evidence)
    evidence.append(contract.evidence(day.words[0], probability))
    return stated(contract, probability, evidence, fact=day.start, rests_on=day.words, basis=basis, **day.details)


def effective_date(contract: Contract) -> Answer:
    day, probability = _takes_effect(contract)
    evidence = [
        contract.sentence_evidence(one.row, _RIVAL_START * min(one.probability, probability or 1))
        for one in contract.candidates(Clause.START)[:8]
    ]
    if day is None:
        return stated(contract, 0, evidence)
    evidence += _start_evidence(contract, day, probability)
    return stated(contract, probability, evidence, fact=day.start, rests_on=day.words[-1:], **day.details)


def start_in(contract: Contract, row: int, span: range | None = None, depth: int = 0) -> Day | None:
    """The start that a sentence gives, or some characters of it."""
    found = [one for one in contract.in_sentence(row, *START_ROLES) if one.start >= 0]
    surest = max((one.logit for one in found), default=0)
    found = [one for one in found if one.logit > min(1, surest - 3) and (span is None or one.start in span)]
    if not found:
        return None
    days = [day_of(contract, one, depth) for one in found]
    dated = [one for one in days if one.start.anchor is Anchor.STATED_DAY and one.start.days]
    text = contract.sentences[row].text[: max(one.end for one in found) + 30].lower()
    if not _CHOICE.search(text) or len({one.start for one in days}) < 2:
        return (dated or sorted(days, key=lambda one: -one.words[0].logit))[0]
    known = [one for one in days if one.start.days]
    if not known:
        return next((one for one in days if one.start.anchor is Anchor.EVENT), days[0])
    chosen = (min if "earli" in text else max)(known, key=lambda one: one.start.days)
    is_settled = len(known) == len(days)
    return chosen if is_settled else replace(chosen, doubt="an event that the contract does not date may change it")


def day_of(contract: Contract, words: Candidate, depth: int = 0) -> Day:
    day = _anchored(contract, words, depth)
    lead = contract.before(words, 90)
    if _NEXT_MONTH.search(lead):
        return replace(day, start=structs.replace(day.start, on_first_of_next_month=True))
    if _DAY_AFTER.search(lead):
        return replace(day, start=structs.replace(day.start, after=Duration(1, "D")))
    periods = contract.in_sentence(words.row, Role.TERM, Role.RENEW, least=SURE)
    is_a_period = any(one.end <= words.start for one in periods)
    for length in find_durations(lead)[-1:]:
        if _COUNTED_FROM.match(lead, length.end) and not is_a_period:
            if length.in_business_days or len(length.readings) != 1:
                return Day(Start(Anchor.EVENT, event=f"{lead[length.start :]}{words.words}"), day.words)
            return replace(day, start=structs.replace(day.start, after=length.readings[0]))
    return day


def stated_day(contract: Contract, words: Candidate) -> Day:
    readings: tuple[date, ...] = words.mention.readings if isinstance(words.mention, DateMention) else ()
    reason = doubt = missing = ""
    if len(readings) > 1:
        readings, reason = contract.habits.settle(readings)
    if len(readings) > 1:
        doubt = f"“{words.words}” can be read month first or day first"
    if words.mention is None and not re.search(rf"(?i){BLANK}", words.words):
        missing = f"“{words.words}” is not a whole date"
    return Day(Start(Anchor.STATED_DAY, readings), (words,), doubt, reason, missing)


def defined_day(contract: Contract, name: str, depth: int = 0) -> Day | None:
    """What a term such as "Commencement Date" stands for. A dated definition comes before an undated one."""
    if depth > _DEEPEST_DEFINITION:  # terms that are defined by each other
        return None
    days = []
    for row, start, end, is_behind in meanings(contract.sentences, name):
        if row < contract.parts.start:
            continue
        text = contract.text_of([row])
        day = start_in(contract, row, range(start, end), depth + 1)
        dates = [one for one in find_dates(text) if start <= one.start < end]
        if day is None and not is_behind:
            words = Candidate(Role.ONEVENT, row, start, end, text[start:end].strip(' ".;'), 0)
            if dates and dates[0].start - start < 25:
                words = Candidate(Role.START, row, dates[0].start, dates[0].end, text[start:end], 0, dates[0])
            elif (named := _NAMED_DATE.search(text, start, end)) and end - named.end() < 3:
                words = Candidate(Role.ONNAMED, row, *named.span(), named[0], 0)
            day = day_of(contract, words, depth + 1)
        elif day is None and (dated := contract.in_sentence(row, Role.DATED)) and 0 <= end - dated[-1].end < 4:
            day = stated_day(contract, dated[-1])
        if day:
            days.append((contract.parts.attachment_at(row) is not None and not day.start.days, day))
    return min(days, key=lambda pair: (pair[0], pair[1].start.anchor is Anchor.EVENT))[1] if days else None


def _anchored(contract: Contract, words: Candidate, depth: int) -> Day:
    name = re.sub(r"(?i)^(?:the|this) ", "", words.words).strip('" ')
    match words.label:
        case Role.START:
            return stated_day(contract, words)
        case Role.ONSIGN:
            return _signed(contract, words)
        case Role.ONDATE:
            return Day(Start(Anchor.AGREEMENT_DATE), (words,))
        case Role.ONNAMED if name.lower() == _EFFECTIVE_DATE:
            return Day(Start(Anchor.EFFECTIVE_DATE), (words,))
        case Role.ONNAMED if defined := defined_day(contract, name, depth):
            is_event = defined.start.anchor is Anchor.EVENT
            start = structs.replace(defined.start, event=f"the {name}") if is_event else defined.start
            return replace(defined, start=start, words=(words, *defined.words))
        case Role.ONNAMED if name.lower() in _SIGNING_DATES:
            return _signed(contract, words)
        case Role.ONNAMED if name.lower() in _OWN_DATES:
            return Day(Start(Anchor.AGREEMENT_DATE), (words,))
        case Role.ONNAMED:
            return Day(Start(Anchor.EVENT, event=f"the {name}"), (words,))
        case _:
            return Day(Start(Anchor.EVENT, event=words.words), (words,))


def _signed(contract: Contract, *words: Candidate) -> Day:
    """The day of the last of the contract's own signatures. There is none while a signature is missing."""
    signing = contract.answer("signature_status")
    if signing.status is Status.FOUND and signing.values == (PARTLY_SIGNED,):
        return Day(Start(Anchor.EVENT, event="the last signature, which is missing"), words)
    found = [one for one in contract.candidates(Role.SIGNED) if one.logit > -1 and one.mention]
    found += _in_signature_blocks(contract)
    in_body = [one for one in found if not contract.parts.attachment_at(one.row)]
    first = min((one.row for one in found), default=0)
    own = {(one.row, one.start): one for one in in_body or [one for one in found if one.row < first + _SAME_SIGNING]}
    days = [stated_day(contract, one) for one in own.values()]
    dated = [one for one in days if one.start.days]
    if not dated:
        return Day(Start(Anchor.LAST_SIGNATURE), words)
    last = max(dated, key=lambda one: max(one.start.days))
    near = contract.text_of(range(max(first - 8, 0), min(first + 9, len(contract.sentences))))
    is_undated = len(dated) < 2 and (len(days) > 1 or bool(_UNDATED.search(near)))
    doubt = "a signature is not dated" if is_undated else last.doubt
    return replace(last, start=Start(Anchor.LAST_SIGNATURE, last.start.days), words=(*words, *last.words), doubt=doubt)


def _in_signature_blocks(contract: Contract) -> Iterator[Candidate]:
    """The layout shows dates that a sentence by itself does not."""
    for span in (span for block in contract.outline.signatures for span in block.date_spans[:1]):
        row = bisect_right(contract.sentences, span.start, key=lambda sentence: sentence.spans[0].start) - 1
        text = contract.text_of([row])
        for mention in find_dates(text):
            start, end = mention.start, mention.end
            candidate = Candidate(Role.SIGNED, row, start, end, text[start:end], 0, mention)
            if any(one.start < span.end and span.start < one.end for one in contract.spans(candidate)):
                yield candidate


def _made(contract: Contract) -> tuple[Day | None, float, str]:
    """With its probability, and its basis if the contract does not state it outright."""
    dated, start = choose(contract, Role.DATED), choose(contract, Role.START)
    is_by_a_signature = dated and dated.mention and contract.section(dated.row).kind is SectionKind.SIGNATURE
    if dated and dated.probability >= FOUND and not (is_by_a_signature and dated.rival > -1):
        return stated_day(contract, dated), dated.probability, ""
    start = start if start and start.probability >= FOUND else None
    if start and start.row <= contract.parts.opening:
        return stated_day(contract, start), start.probability, ""
    if (signed := _signed(contract)).start.days:
        return signed, 0.75, ""
    if start and _EFFECTIVE_DATE in contract.sentences[start.row].text.lower():
        return stated_day(contract, start), 0.6, "the contract bears no date but its Effective Date"
    return (stated_day(contract, dated), dated.probability, "") if dated else (None, 0.0, "")


def _takes_effect(contract: Contract) -> tuple[Day | None, float]:
    """From the plainest statement down. A contract that says nothing starts when it is made."""
    start = choose(contract, Role.START)
    defined = defined_day(contract, _EFFECTIVE_DATE)
    if defined and defined.start.anchor is not Anchor.EFFECTIVE_DATE:
        words = defined.words[0]
        is_own = words.probability >= POSSIBLE or words.label != Role.START
        if is_own and not (contract.parts.attachment_at(words.row) and start and start.row != words.row):
            return defined, max(0.8, words.probability)
    references = [one for role in START_ROLES[1:] for one in contract.candidates(role) if one.probability >= FOUND]
    stated_ones = [one for one in [start, *sorted(references, key=lambda one: -one.probability)] if one]
    for words in sorted(stated_ones, key=lambda one: one.probability < FOUND):
        day = start_in(contract, words.row) or day_of(contract, words)
        is_of_a_period = any(contract.logit(clause, words.row) > -2 for clause in (Clause.TERM, Clause.RENEWAL))
        is_of_the_term_alone = (
            words.label != Role.START and is_of_a_period and contract.logit(Clause.START, words.row) < -2
        )
        if day.start.anchor is Anchor.EFFECTIVE_DATE or (is_of_the_term_alone and not day.start.days):
            continue
        if words.probability >= FOUND or not _made(contract)[0]:
            return day, words.probability
    made, probability, _ = _made(contract)
    if made is None:
        return None, 0.0
    # Work may start on another day, such as a launch or a closing. A duty of secrecy binds at once.
    binds_at_once = contract.answer("contract_type").values == ("Non-disclosure",)
    implied = Day(Start(Anchor.AGREEMENT_DATE, is_implied=True), made.words)
    return implied, min(probability, 0.6 if binds_at_once else _IMPLIED)


def _start_evidence(contract: Contract, day: Day, probability: float) -> list[Evidence]:
    """A date in the preamble is quoted by itself, and a start in a clause with its sentence."""
    first, last = day.words[0], day.words[-1]
    is_bare = first.row <= contract.parts.opening or len(contract.sentences[first.row].text) < 40
    if is_bare and last.mention:
        return [contract.evidence(last, probability), contract.sentence_evidence(first.row, 0.1 * probability)]
    modelled = next((one.probability for one in contract.candidates(Clause.START) if one.row == first.row), 0)
    clause = contract.sentence_evidence(first.row, probability * (0.45 + 0.45 * modelled))
    return [clause, contract.evidence(last, 0.4 * probability)] if last.mention else [clause]

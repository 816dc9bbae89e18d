"""Works out the days on which a contract is made, takes effect and ends, with each step written down."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date

from dateutil.relativedelta import relativedelta
from msgspec import structs

from lexdesk.core.answer import Answer, Status
from lexdesk.core.dates import spell_date
from lexdesk.core.durations import Duration
from lexdesk.core.facts import Anchor, Start, Term
from lexdesk.core.fields import AGREEMENT_DATE, EFFECTIVE_DATE, PERPETUAL
from lexdesk.derivation.description import BLANK_OR_REDACTED, TWO_LENGTHS, with_details

AT_THE_LATEST = "at the latest"
BY_EVENT = "it depends on an event that the contract does not date"
NO_START = "the contract gives no start to count from"
IMPLIED_START = "no other start is stated, so it is the date of the contract"
BY_SIGNATURE = "the last signature"
_STEP_NAMES = {AGREEMENT_DATE: "date of the contract", EFFECTIVE_DATE: "Effective Date"}
_MOST_ROUNDING = 190  # days, as in "three years, ending on 31 December"
_ABSENT = Answer(Status.NOT_FOUND)


@dataclass(frozen=True, slots=True)
class Resolved:
    days: tuple[date, ...] = ()
    steps: tuple[str, ...] = ()
    doubt: str = ""
    missing: str = ""  # why there are no days
    rests_on: tuple[str, ...] = ()  # the fields that it was counted from, the nearest first

    def then(self, days: Iterable[date], step: str) -> "Resolved":
        found = tuple(dict.fromkeys(days))
        return replace(self, days=found, steps=(*self.steps, f"{step} = {_spelt(found)}")) if found else self

    def doubting(self, doubt: str) -> "Resolved":
        return replace(self, doubt=self.doubt or doubt)


def dated(field_id: str, answer: Answer, start: Start, answers: Mapping[str, Answer]) -> Answer:
    day = resolve(start, answers, field_id)
    basis = IMPLIED_START if start.is_implied else ""
    if field_id == AGREEMENT_DATE and start.anchor is Anchor.LAST_SIGNATURE:
        basis, day = BY_SIGNATURE, replace(day, steps=())
    if _is_the_agreement_date(start):
        day = replace(day, steps=())
    return _completed(answer, start, day, {"basis": basis or answer.details.get("basis", "")})


def ended(answer: Answer, term: Term, answers: Mapping[str, Answer]) -> Answer:
    if term.is_end_corrected:
        return _completed(answer, term, _stated(term.ends), {"ends": AT_THE_LATEST if term.is_at_the_latest else ""})
    start = resolve(term.start, answers)
    details = {
        "term_start": start.days[0].isoformat() if len(start.days) == 1 and not term.is_endless else "",
        "term_length": str(term.lengths[0]) if term.lengths else "",
        "ends": AT_THE_LATEST if term.is_at_the_latest else "",
    }
    if term.is_endless:
        details["basis"] = answer.details.get("basis", "it runs until a party ends it")
        return replace(_completed(answer, term, Resolved(), details, is_endless=True), values=(PERPETUAL,))
    end = _end(term, start)
    if end.days and start.days and max(end.days) <= min(start.days):
        end = end.doubting("it is no later than the start")
    return _completed(answer, term, end, details)


def is_counted(term: Term) -> bool:
    """Whether the term's end is calculated from its start."""
    return bool(term.lengths or term.to_end_of) and not (term.ends or term.is_endless)


def resolve(start: Start, answers: Mapping[str, Answer], of_field: str = "") -> Resolved:
    """The day that `start` means. `of_field` is its own field; all other `answers` must be derived already."""
    day = _anchor(start, answers, of_field)
    if start.after:
        day = _counted(day, (start.after,), counts_first_day=False)
    if start.on_first_of_next_month:
        day = _moved(day, relativedelta(months=1, day=1), "first day of the next month")
    return day


def _anchor(start: Start, answers: Mapping[str, Answer], of_field: str) -> Resolved:
    made = _ABSENT if of_field == AGREEMENT_DATE else answers.get(AGREEMENT_DATE, _ABSENT)
    match start.anchor:
        case Anchor.EFFECTIVE_DATE if not of_field and answers.get(EFFECTIVE_DATE, _ABSENT).status.is_present:
            return _of_field(EFFECTIVE_DATE, answers)
        case Anchor.EFFECTIVE_DATE:
            day = _of_field(AGREEMENT_DATE, answers) if made.status.is_present else Resolved(missing=NO_START)
            if answers.get(EFFECTIVE_DATE, _ABSENT).status is Status.UNKNOWN and day.days:
                day = day.doubting("its start may be on pages that were not read")
            return replace(day, rests_on=day.rests_on if day.days or of_field else (EFFECTIVE_DATE,))
        case Anchor.AGREEMENT_DATE:
            return _of_field(AGREEMENT_DATE, {AGREEMENT_DATE: made})
        case Anchor.LAST_SIGNATURE:
            is_signing_date = isinstance(made.fact, Start) and made.fact.anchor is Anchor.LAST_SIGNATURE
            if start.days and not (is_signing_date and made.values):
                return _stated(start.days).then(start.days, "last signature")
            day = _of_field(AGREEMENT_DATE, {AGREEMENT_DATE: made})  # undated signatures bear the contract's date
            return day if day.days else replace(day, missing="the signatures are not dated")
        case Anchor.EVENT if not start.days:
            return Resolved(missing=f"it runs from an undated event: {start.event}" if start.event else BY_EVENT)
        case Anchor.EVENT:
            return _stated(start.days).then(start.days, start.event or "start")
        case _:
            return _stated(start.days)


def _is_the_agreement_date(start: Start) -> bool:
    return start.anchor is Anchor.AGREEMENT_DATE and not (start.after or start.on_first_of_next_month)


def _stated(days: tuple[date, ...]) -> Resolved:
    return Resolved(days, doubt="the date can be read in two ways" if len(days) > 1 else "")


def _of_field(field_id: str, answers: Mapping[str, Answer]) -> Resolved:
    answer = answers[field_id]
    if not answer.status.is_present:
        return Resolved(missing="the contract bears no date", rests_on=(field_id,))
    fact = answer.fact if isinstance(answer.fact, Start) else Start(Anchor.STATED_DAY)
    behind = resolve(fact, answers, field_id)
    days = tuple(date.fromisoformat(value) for value in answer.values if value != PERPETUAL)
    rests_on = (field_id, *behind.rests_on)
    if not days:
        return Resolved(missing=answer.details.get("missing", BLANK_OR_REDACTED), rests_on=rests_on)
    doubt = ""
    if answer.status is Status.POSSIBLE:
        unsure = behind.doubt if fact.is_implied else f"the {field_id.replace('_', ' ')} is only possible"
        doubt = answer.details.get("doubt", unsure)
    if field_id == AGREEMENT_DATE and fact.anchor is Anchor.LAST_SIGNATURE:
        return Resolved(doubt=doubt, rests_on=rests_on).then(days, "last signature")
    day = Resolved(days, () if _is_the_agreement_date(fact) else behind.steps, doubt, rests_on=rests_on)
    return day if fact.is_implied else day.then(days, _STEP_NAMES[field_id])


def _end(term: Term, start: Resolved) -> Resolved:
    if not (term.lengths or term.to_end_of):
        return _stated(term.ends)
    counted = _counted(start, term.lengths, counts_first_day=term.counts_first_day) if term.lengths else start
    if term.to_end_of:
        last_day = relativedelta(month=12, day=31) if term.to_end_of == "year" else relativedelta(day=31)
        counted = _moved(counted, last_day, f"last day of that {term.to_end_of}")
    if not term.ends:
        return counted
    stated = _stated(term.ends)
    if not counted.days or not term.lengths:
        return stated
    if term.is_at_the_latest:
        return counted if max(counted.days) < min(stated.days) else stated
    gap = min(abs((one - other).days) for one in counted.days for other in stated.days)
    if gap <= max(min(_MOST_ROUNDING, term.lengths[0].approximate_days / 4), 1):
        return stated
    doubt = "the length of the term and its stated end date disagree"
    return replace(counted, days=(*counted.days, *stated.days), doubt=doubt)


def _counted(start: Resolved, lengths: tuple[Duration, ...], *, counts_first_day: bool) -> Resolved:
    """The end of a term, from its start and length. If the first day counts, it ends before the anniversary."""
    try:
        ends = [
            one.last_day_from(day) if counts_first_day else day + one.delta for day in start.days for one in lengths
        ]
    except (OverflowError, ValueError):  # as datetime reports a year after 9999
        return Resolved(missing="the length is too long to count")
    step = f"{_spelt(start.days)} + {' or '.join(map(str, lengths))}{', counting the first day' * counts_first_day}"
    end = start.then(ends, step)
    return end.doubting(TWO_LENGTHS) if ends and len(lengths) > 1 else end


def _moved(start: Resolved, delta: relativedelta, step: str) -> Resolved:
    return start.then([day + delta for day in start.days if day.year < date.max.year], step)


def _completed(
    answer: Answer, fact: Start | Term, day: Resolved, details: dict[str, str], *, is_endless: bool = False
) -> Answer:
    """A doubt raised by the date arithmetic is cleared with its cause. A doubt raised by extraction is kept."""
    status, doubt = answer.status, answer.details.get("doubt", "")
    if fact.is_doubt_derived:
        status, doubt = Status.FOUND, ""
    is_lowered = status is Status.FOUND and bool(day.doubt)
    missing = "" if day.days or is_endless else day.missing or answer.details.get("missing", BLANK_OR_REDACTED)
    details |= {"arithmetic": "; ".join(day.steps), "missing": missing, "doubt": day.doubt if is_lowered else doubt}
    return replace(
        with_details(answer, details),
        status=Status.POSSIBLE if is_lowered else status,
        values=tuple(one.isoformat() for one in day.days),
        fact=structs.replace(fact, is_doubt_derived=is_lowered),
    )


def _spelt(days: tuple[date, ...]) -> str:
    return " or ".join(map(spell_date, days))

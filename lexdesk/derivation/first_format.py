"""Rebuilds typed facts for answers from a library of the first format, which stored only values and words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date

from msgspec import structs

from lexdesk.core.answer import Answer, Status
from lexdesk.core.durations import BUSINESS_DAYS, UNLIMITED, Duration
from lexdesk.core.facts import Anchor, Fact, Notice, Parties, Party, RenewalKind, RenewalTerm, Right, Start, Term
from lexdesk.core.fields import AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE, PARTIES, PERPETUAL, RENEWAL_TERM
from lexdesk.derivation.corrected_facts import NOTICE_FIELDS, day_of_year, days_of, lengths_of
from lexdesk.derivation.date_resolution import BY_EVENT, BY_SIGNATURE, IMPLIED_START, NO_START, ended, resolve
from lexdesk.derivation.description import AS_THE_TERM, BLANK_OR_REDACTED, EITHER_PARTY
from lexdesk.derivation.linking import linked

FIELDS_WITH_FACTS = (PARTIES, AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE, RENEWAL_TERM, *NOTICE_FIELDS)
_UNSIGNED = "the signatures are not dated"
_ABSENT = Answer(Status.NOT_FOUND)


def with_facts(answers: Mapping[str, Answer]) -> dict[str, Answer]:
    """Adds facts to the answers. A date that no fact reproduces is treated as stated in the contract."""
    known = dict(answers)
    for field_id in FIELDS_WITH_FACTS:
        answer = known.get(field_id, _ABSENT)
        if answer.status.is_present and answer.fact is None:
            known[field_id] = replace(answer, fact=_fact(field_id, answer, known))
    return linked(known, known)


def _fact(field_id: str, answer: Answer, others: Mapping[str, Answer]) -> Fact | None:
    details = answer.details
    if field_id == PARTIES:
        defined = dict(re.findall(r"(?:^|; )(.+?) \(“(.+?)”\)", details.get("defined_names", "")))
        return Parties(tuple(Party(name, (defined[name],) if name in defined else ()) for name in answer.values))
    if field_id in (AGREEMENT_DATE, EFFECTIVE_DATE):
        return None if PERPETUAL in answer.values else _start(field_id, answer, others)
    if field_id == EXPIRATION_DATE:
        return _term(answer, others)
    if field_id == RENEWAL_TERM:
        times = details.get("times", "")
        return RenewalTerm(
            kind=RenewalKind(details["renewal"].lower()) if "renewal" in details else None,
            lengths=lengths_of(answer.values),
            times=int(times) if times.isdecimal() else "unlimited" if times == UNLIMITED else None,
            is_endless=PERPETUAL in answer.values,
            is_as_long_as_term=details.get("basis") == AS_THE_TERM,
            limit=_length(details, "limit"),
            condition=details.get("condition", ""),
            holder=_right(details, others),
            notice_to_renew=_length(details, "notice_to_renew"),
        )
    if PERPETUAL in answer.values:
        return None
    return Notice(
        lengths=lengths_of(answer.values),
        in_business_days=details.get("counted_in") == BUSINESS_DAYS,
        window_opens=_length(details, "window_opens"),
        due_by=day_of_year(details.get("deadline", "")),
        holder=_right(details, others),
    )


def _start(field_id: str, answer: Answer, others: Mapping[str, Answer]) -> Start:
    days, details = days_of(answer.values), answer.details
    steps, basis = details.get("arithmetic", ""), details.get("basis")
    after = re.search(r"\+ (\d+ \w+) =", steps)
    start = Start(Anchor.STATED_DAY, days)
    if not days:
        anchors = {BY_EVENT: Anchor.EVENT, _UNSIGNED: Anchor.LAST_SIGNATURE}
        return Start(anchors.get(details.get("missing", ""), Anchor.STATED_DAY))
    if basis == IMPLIED_START:
        start = Start(Anchor.AGREEMENT_DATE, is_implied=True)
    elif steps.startswith("date of the contract"):
        start = Start(Anchor.AGREEMENT_DATE, after=after and Duration.from_words(after[1]))
    elif basis == BY_SIGNATURE or steps.startswith("last signature"):
        start = Start(Anchor.LAST_SIGNATURE, days)
    return start if resolve(start, others, field_id).days == days else Start(Anchor.STATED_DAY, days)


def _term(answer: Answer, others: Mapping[str, Answer]) -> Term:
    details, length = answer.details, _length(answer.details, "term_length")
    term = Term(lengths=(length,) if length else (), is_at_the_latest="ends" in details)
    effective = others.get(EFFECTIVE_DATE, _ABSENT)
    if PERPETUAL in answer.values:
        return Term(is_endless=True)
    if not answer.values:
        start = _undated_start(details.get("missing", ""), effective) if length else Start()
        return structs.replace(term, start=start, counts_first_day="first_day" not in details)
    if steps := details.get("arithmetic", "") if length else "":
        for start in _starts(details, effective):
            counted = structs.replace(term, start=start, counts_first_day="counting the first day" in steps)
            given = ended(Answer(Status.FOUND), counted, others)
            if given.values == answer.values:
                is_inherited = "doubt" in details and given.details.get("doubt") == details["doubt"]
                return structs.replace(counted, is_doubt_derived=is_inherited and answer.status is Status.POSSIBLE)
    start = Start(Anchor.STATED_DAY, days_of([details["term_start"]]) if "term_start" in details else ())
    stated = structs.replace(term, start=start, ends=days_of(answer.values))
    is_borne_out = ended(Answer(Status.FOUND), stated, others).values == answer.values
    return stated if is_borne_out else structs.replace(stated, start=Start(Anchor.STATED_DAY))


def _starts(details: Mapping[str, str], effective: Answer) -> Iterator[Start]:
    """What the term may have been counted from, the likeliest first."""
    steps = details["arithmetic"]
    if steps.startswith("date of the contract") and "Effective" not in steps and "arithmetic" not in effective.details:
        yield Start(Anchor.AGREEMENT_DATE)
    yield Start()
    if "term_start" in details:
        anchor = Anchor.LAST_SIGNATURE if steps.startswith("last signature") else Anchor.STATED_DAY
        yield Start(anchor, (date.fromisoformat(details["term_start"]),))


def _undated_start(why: str, effective: Answer) -> Start:
    """The start of a term whose end is missing. A known effective date is ruled out: it would give an end."""
    if why == NO_START and not effective.values:
        return Start()
    if effective.status.is_present and not effective.values and why == effective.details.get("missing"):
        return Start()
    if why == _UNSIGNED:
        return Start(Anchor.LAST_SIGNATURE)
    if why == BLANK_OR_REDACTED:
        return Start(Anchor.STATED_DAY)
    named = re.fullmatch("the contract does not date (.+)", why)
    return Start(Anchor.EVENT, event=named[1] if named else "")


def _length(details: Mapping[str, str], key: str) -> Duration | None:
    return Duration.from_words(details[key]) if re.fullmatch(r"\d{1,4} \w+", details.get(key, "")) else None


def _right(details: Mapping[str, str], others: Mapping[str, Answer]) -> Right | None:
    name, parties = details.get("holder"), others.get(PARTIES, _ABSENT).fact
    if name is None or name == EITHER_PARTY:
        return Right(is_mutual=True) if name else None
    members = parties.members if isinstance(parties, Parties) else ()
    return Right((next((one.legal_name for one in members if name in one.defined_names), name),))

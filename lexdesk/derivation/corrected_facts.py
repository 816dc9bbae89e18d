"""An answer's fact after a person has typed new values. Parts that the values don't cover are kept."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from msgspec.structs import replace

from lexdesk.core.dates import find_dates
from lexdesk.core.durations import Duration
from lexdesk.core.facts import Anchor, DayOfYear, Fact, Notice, Parties, Party, RenewalTerm, Right, Start, Sum, Term
from lexdesk.core.fields import (
    AGREEMENT_DATE,
    EFFECTIVE_DATE,
    EXPIRATION_DATE,
    PARTIES,
    PERPETUAL,
    RENEWAL_NOTICE,
    RENEWAL_TERM,
)

NOTICE_FIELDS = (RENEWAL_NOTICE, "convenience_notice", "payment_terms")
_BLANK_FACTS: dict[str, Fact] = {
    PARTIES: Parties(),
    AGREEMENT_DATE: Start(Anchor.STATED_DAY),
    EFFECTIVE_DATE: Start(Anchor.STATED_DAY),
    EXPIRATION_DATE: Term(),
    RENEWAL_TERM: RenewalTerm(),
    **dict.fromkeys(NOTICE_FIELDS, Notice()),
}


def blank_fact(field_id: str) -> Fact | None:
    """An empty fact of the type that this field's answers have."""
    return _BLANK_FACTS.get(field_id)


def with_values(field_id: str, fact: Fact | None, values: tuple[str, ...]) -> Fact | None:
    """The fact with these values. None if no fact can express them, as for a perpetual notice."""
    is_endless = PERPETUAL in values
    match fact or blank_fact(field_id):
        case Start() as start if not is_endless:
            is_signing_date = field_id == AGREEMENT_DATE and start.anchor is Anchor.LAST_SIGNATURE
            return Start(Anchor.LAST_SIGNATURE if is_signing_date else Anchor.STATED_DAY, days_of(values))
        case Term() as term if values and not is_endless:
            return Term(term.start, term.lengths, term.counts_first_day, days_of(values), is_end_corrected=True)
        case Term():
            return Term(is_endless=is_endless)
        case RenewalTerm() as renewal:
            return replace(renewal, lengths=lengths_of(values), is_endless=is_endless, is_as_long_as_term=False)
        case Notice() as notice if not is_endless:
            due_by = None if values else notice.due_by
            return replace(notice, lengths=lengths_of(values), in_business_days=False, due_by=due_by)
        case Parties(members):
            known = {one.legal_name: one for one in members}
            return Parties(tuple(known.get(name, Party(name)) for name in values))
        case Right():
            return Right(values)
        case Sum() if match := re.fullmatch(r"([A-Z]{3}) (\d+(?:\.\d+)?)", " ".join(values)):
            return Sum(match[1], Decimal(match[2]))
    return None


def days_of(values: Iterable[str]) -> tuple[date, ...]:
    return tuple(date.fromisoformat(value) for value in values if value != PERPETUAL)


def lengths_of(values: Iterable[str]) -> tuple[Duration, ...]:
    return tuple(Duration.from_iso(value) for value in values if value != PERPETUAL)


def day_of_year(words: str) -> DayOfYear | None:
    """Reads a day such as "1 October" or "October 1st, 2024"."""
    days = (day for text in (words, f"{words}, 2004") for found in find_dates(text) for day in found.readings)
    return next((DayOfYear(day.month, day.day) for day in days), None)

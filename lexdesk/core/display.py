"""How values and statuses read to people. The window, the command line and the exports all use these words."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal

from lexdesk.core.answer import SPEAKS_OF, Status, says_otherwise
from lexdesk.core.document import CautionKind
from lexdesk.core.durations import Duration
from lexdesk.core.facts import Notice, RenewalTerm, Term
from lexdesk.core.fields import PERPETUAL, Field, Group, ValueType
from lexdesk.core.records import Cell, FileState, Verdict
from lexdesk.core.sides import THEIR_SIDE
from lexdesk.core.sums import sum_parts

STATUS_WORDS = {
    Status.FOUND: "Found",
    Status.POSSIBLE: "Possible",
    Status.NOT_FOUND: "Not found",
    Status.UNKNOWN: "Unread",
}
OWN_STATUS_WORDS = {Status.FOUND: "Filled in", Status.POSSIBLE: "Disputed", Status.NOT_FOUND: "Empty"}
NO_VALUE = "See clause"  # the clause is there, but no value could be read from it
VERDICT_WORDS = {Verdict.CONFIRMED: "Confirmed", Verdict.CORRECTED: "Corrected", Verdict.ABSENT: "Marked absent"}
STATE_WORDS = {
    FileState.WAITING: "Waiting",
    FileState.ANALYSED: "Analysed",
    FileState.PARTIAL: "Partly read",
    FileState.DUPLICATE: "Duplicate",
    FileState.LOCKED: "Locked",
    FileState.FAILED: "Failed",
}
CAUTION_WORDS = {
    CautionKind.REDLINE: "Redline",
    CautionKind.REDACTED: "Redacted",
    CautionKind.POOR_OCR: "Poor scan",
    CautionKind.HANDWRITING: "Handwriting",
    CautionKind.PAGE_GAP: "Pages missing",
    CautionKind.NOT_ENGLISH: "Not English",
    CautionKind.NOT_A_CONTRACT: "Not a contract",
    CautionKind.UNREAD: "Content not read",
}

# Spelled out, as strftime's names follow the machine's locale.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DURATION = re.compile(r"P\d+[YMWD]")
_ISO_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")
_STATUS_ORDER = {
    status: rank for rank, status in enumerate((Status.FOUND, Status.POSSIBLE, Status.UNKNOWN, Status.NOT_FOUND))
}

SortKey = tuple[int, str, float, str]  # a rank, a sum's currency, a size and words


def count_of(number: int, noun: str) -> str:
    """Such as "1 contract" or "1,200 contracts"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest].rsplit(' ', 1)[0]} …"


def with_thousands(text: str) -> str:
    """Such as "USD 2,000 × 12" for "USD 2000 × 12"."""
    return re.sub(r"(?<![.\d])\d{4,}", lambda figures: f"{int(figures[0]):,}", text)


def format_date(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def format_value(field: Field, value: str) -> str:
    """Such as "90 days" for P90D and "1 Mar 2027" for 2027-03-01. Any other value reads as it is."""
    if value == PERPETUAL and field.value_type in (ValueType.DATE, ValueType.DURATION):
        return "Perpetual"
    if field.value_type is ValueType.DATE and (day := _date(value)):
        return format_date(day)
    if field.value_type is ValueType.DURATION and _DURATION.fullmatch(value):
        return str(Duration.from_iso(value))
    if field.value_type is ValueType.SUM and (money := _sum(value)):
        currency, amount = money
        figures = f"{amount:,}" if amount == int(amount) or amount != round(amount, 2) else f"{amount:,.2f}"
        return f"{currency} {figures}" if currency.isalpha() else f"{currency}{figures}"
    return value


def format_values(field: Field, values: Iterable[str]) -> str:
    return "; ".join(format_value(field, value) for value in values)


def summary(field: Field, status: Status, values: tuple[str, ...]) -> str:
    """An answer in a few words: its values, or else its status. For use where the status is shown too."""
    if values and status.is_present:
        return format_values(field, values)
    if field.group is Group.OWN:
        return ""
    if status is Status.FOUND:
        return "Yes" if field.value_type is ValueType.FLAG else NO_VALUE
    return STATUS_WORDS[status]


def qualified(field: Field, cell: Cell) -> str:
    """`summary`, with the details that change what its value means: "10 business days", "1 year, optional"."""
    if cell.reads_as:
        return cell.reads_as + (f" ({format_values(field, cell.values)})" if cell.reads_as == THEIR_SIDE else "")
    words = summary(field, cell.status, cell.values)
    if (cell.status is Status.NOT_FOUND and cell.verdict) or says_otherwise(cell.status, cell.details):
        words = "No" if field.value_type is ValueType.FLAG else "None"
        return words if cell.verdict else words + whose(cell.details)
    if SPEAKS_OF in cell.details:
        return words + whose(cell.details)
    if field.group is Group.DEADLINES:
        standing = cell.details.get("standing")
        if cell.values:
            return f"{words}, ended" if standing in ("expired", "terminated") else words
        if standing:
            return "Probably none" if cell.status is Status.POSSIBLE else "None"
        return "Not known" if cell.status.is_present else words
    match cell.fact:
        case Term(lengths=(length, *_)) if cell.status is Status.FOUND and not cell.values:
            return f"{length}, no date"
        case Term(is_at_the_latest=True) if cell.values:
            return f"{words}, at the latest"
        case Notice(in_business_days=True):
            return re.sub(r"\bday(?=s?\b)", "business day", words)
        case RenewalTerm() if cell.values and "renewal" in cell.details:
            return f"{words}, {cell.details['renewal']}"
    return words


def whose(details: Mapping[str, str]) -> str:
    return f" ({details[SPEAKS_OF]})" if SPEAKS_OF in details else ""


def lacks_value(field: Field, status: Status, values: tuple[str, ...]) -> bool:
    """Whether the clause is there, but no value could be read from it."""
    return status is Status.FOUND and not values and field.value_type is not ValueType.FLAG


def labelled(details: Mapping[str, str]) -> list[str]:
    """A detail with its label, such as "Term start: 2027-03-01"."""
    return [f"{name.replace('_', ' ').capitalize()}: {text}" for name, text in details.items()]


def details_in_words(details: Mapping[str, str]) -> list[str]:
    """The details as people read them, such as "Term start: 1 Mar 2027"."""

    def spelt(match: re.Match[str]) -> str:
        return format_date(day) if (day := _date(match[0])) else match[0]

    return [_ISO_DATE.sub(spelt, detail) for detail in labelled(details)]


def status_words(field: Field, cell: Cell) -> str:
    """What a person decided, or else what the models say."""
    if field.group is Group.OWN:
        return OWN_STATUS_WORDS[cell.status]
    if cell.verdict:
        return VERDICT_WORDS[cell.verdict]
    return "No value" if lacks_value(field, cell.status, cell.values) else STATUS_WORDS[cell.status]


def magnitude(field: Field, value: str) -> float | None:
    """A date's ordinal, a duration's days or a sum's amount; perpetual is larger than any. None for other values."""
    if value == PERPETUAL:
        return float("inf")
    if field.value_type is ValueType.DATE and (day := _date(value)):
        return float(day.toordinal())
    if field.value_type is ValueType.DURATION and _DURATION.fullmatch(value):
        return Duration.from_iso(value).nominal_days
    if field.value_type is ValueType.SUM and (money := _sum(value)):
        return float(money[1])
    return None


def sort_key(field: Field, cell: Cell) -> SortKey:
    """Cells with values come first (rank 0), by real value. The rest follow by status, the likeliest first."""
    if cell.values and cell.status.is_present:
        money = _sum(cell.values[0]) if field.value_type is ValueType.SUM else None
        return (0, money[0] if money else "", magnitude(field, cell.values[0]) or 0.0, cell.values[0].casefold())
    return (1 + _STATUS_ORDER[cell.status], "", -cell.score, "")


def _sum(value: str) -> tuple[str, Decimal] | None:
    try:
        return sum_parts(value)
    except ValueError:
        return None


def _date(value: str) -> date | None:
    try:
        return date.fromisoformat(value)
    except ValueError:
        return None

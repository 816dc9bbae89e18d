"""What a person types as a field's value."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lexdesk.core.dates import parse_date
from lexdesk.core.durations import BUSINESS_DAYS, parse_duration
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, ValueType
from lexdesk.core.places import plain_names
from lexdesk.core.sums import parse_sum, sum_parts

MAX_VALUE_LENGTH = 500
_BUSINESS = re.compile(r"(?i)(?:business|working|banking) (?=day)")
_PARSERS = {ValueType.DATE: parse_date, ValueType.DURATION: parse_duration, ValueType.SUM: parse_sum}


class Typed(NamedTuple):
    values: tuple[str, ...]
    counted_in: str | None = None  # BUSINESS_DAYS, "" for calendar days, or None where the person did not say


def normalised(field: Field, typed: Iterable[str]) -> Typed:
    """A typed value in the form that the models give, so that both sort and filter alike."""
    values = [" ".join(valid_text(text).split()) for text in ([typed] if isinstance(typed, str) else typed)]
    values = [value for value in values if value]
    if values and field.value_type is ValueType.FLAG:
        raise LexDeskError(f"{field.label} is a yes-or-no field and takes no value. Add a note instead.")
    if any(len(value) > MAX_VALUE_LENGTH for value in values):
        raise LexDeskError(f"A value can have at most {MAX_VALUE_LENGTH} characters. Put the rest in a note.")
    if field.value_type is ValueType.PLACES:
        values = [name for value in values for name in plain_names(value)]
    if field.choices:
        values = [choice for value in values for choice in _as_choices(field, value)]
    counted_in = None
    if field.value_type is ValueType.DURATION:
        if any(map(_BUSINESS.search, values)):
            counted_in, values = BUSINESS_DAYS, [_BUSINESS.sub("", value) for value in values]
        elif any("calendar" in value.lower() for value in values):
            counted_in = ""
    try:
        parsed = tuple(dict.fromkeys(map(_PARSERS.get(field.value_type, str), values)))
    except ValueError as error:
        raise LexDeskError(str(error)) from error
    if field.value_type is ValueType.SUM and not all(sum_parts(value)[0] for value in parsed):
        raise LexDeskError("Give the currency too, as in USD 24,000 or €1.2m.")
    return Typed(parsed, counted_in)


def _as_choices(field: Field, typed: str) -> list[str]:
    """Turns "consent and notice" into the field's own choices. Other words stay as they are."""
    known = {choice.casefold(): choice for choice in field.choices}
    named = re.split(r" ?[,;] ?| and ", typed.casefold())
    return [known[one] for one in named] if known.keys() >= set(named) else [typed]


def valid_text(text: str) -> str:
    """The text without lone surrogates, which a cut emoji leaves and SQLite can't store."""
    return text.encode(errors="replace").decode()


def one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]", " ", valid_text(text)).split())

"""What a person types as a field's value."""

from collections.abc import Iterable

from lexdesk.core.dates import parse_date
from lexdesk.core.durations import parse_duration
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, ValueType

MAX_VALUE_LENGTH = 500
_PARSERS = {ValueType.DATE: parse_date, ValueType.DURATION: parse_duration}


def normalised(field: Field, typed: Iterable[str]) -> tuple[str, ...]:
    """In the form that the models give, so that it sorts and filters alike."""
    values = [" ".join(valid_text(text).split()) for text in ([typed] if isinstance(typed, str) else typed)]
    values = [value for value in values if value]
    if values and field.value_type is ValueType.FLAG:
        raise LexDeskError(f"{field.label} is a yes-or-no field and takes no value. Add a note instead.")
    if any(len(value) > MAX_VALUE_LENGTH for value in values):
        raise LexDeskError(f"A value can have at most {MAX_VALUE_LENGTH} characters. Put the rest in a note.")
    try:
        return tuple(dict.fromkeys(map(_PARSERS.get(field.value_type, str), values)))
    except ValueError as error:
        raise LexDeskError(str(error)) from error


def valid_text(text: str) -> str:
    """Half a surrogate pair, as a cut emoji leaves, can't be stored."""
    return text.encode(errors="replace").decode()

"""What follows the colon of a field, as a test of one stored value."""

import math
import re
import unicodedata
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from lexdesk.core.dates import parse_date
from lexdesk.core.display import magnitude
from lexdesk.core.durations import Duration, parse_duration
from lexdesk.core.fields import PERPETUAL, Field, ValueType
from lexdesk.core.liability import CAP_MONTHS
from lexdesk.core.places import federation_of, place_named, plain_names
from lexdesk.core.sums import are_comparable, parse_sum, sum_parts
from lexdesk.search.query import Filter, QueryError

ValueTest = Callable[[str], bool | None]  # None where the value can't be compared

RANGED = (ValueType.DATE, ValueType.DURATION, ValueType.SUM)
_COMPARISON = re.compile(r"([<>]=?|=?)\s*(.*)", re.DOTALL)
_PERIOD = re.compile(r"([0-9]{4})(?:-([0-9]{2}))?")
_FROM_TODAY = re.compile(r"today(?:([+-])(.+))?")
_SHORT_DURATION = re.compile(r"(?:net ?)?([0-9]{1,4})[- ]?(?:(d)|(w)k?s?|(m)(?:o|os|th|ths)?|(y)r?s?|)")
_SEPARATORS = re.compile(r"[^\W_]+")
_EXAMPLES = {
    ValueType.DATE: ("<2028-01-01", "2027", "today..today+120d"),
    ValueType.DURATION: (">=90d", "1y"),
    ValueType.SUM: (">50000", "10k..1m", ">=EUR5000"),
}
_SHORT_FOR = {"nda": "non-disclosure", "saas": "software subscription", "dpa": "data processing", "licence": "license"}
_ACCENTS = re.compile("[\u0300-\u036f]")


class Bounds(NamedTuple):
    """As typed. `last` is `first` unless it is a range."""

    sign: str
    first: str
    last: str


def bounds(typed: Filter) -> Bounds:
    sign, text = next(_COMPARISON.finditer(typed.value.lower())).groups()
    first, dots, last = text.partition("..")
    return Bounds(sign.strip("=") and sign, first.strip(), (last if dots else first).strip())


def value_test(field: Field, typed: Filter) -> ValueTest:
    if field.value_type in RANGED:
        return _range_test(field, typed)
    if field.value_type is ValueType.PLACES:
        return _place_test(typed)
    if choice := choice_named(field, typed):  # "Partly signed" is not signed
        return lambda value: value.casefold() == choice.casefold()
    if field.value_type in (ValueType.CHOICE, ValueType.TAGS):
        return words_test(typed, start=r"^[\W_]*", end=r"[\W_]*$")
    return words_test(typed, start=r"(?<![^\W_])")


def choice_named(field: Field, typed: Filter) -> str | None:
    if typed.value.endswith("*"):
        return None
    spellings = {_solid(typed.value), _solid(_SHORT_FOR.get(typed.value.lower(), typed.value))}
    return next((choice for choice in field.choices if _solid(choice) in spellings), None)


def words_test(typed: Filter, start: str = "", end: str = r"(?![^\W_])") -> ValueTest:
    """The typed words in a row, whatever their case, accents and punctuation."""
    words = _SEPARATORS.findall(_simplified(typed.value))
    if not words:
        raise QueryError(f"Add a word after {typed.name}:")
    pattern = re.compile(start + r"[\W_]*".join(words) + ("" if typed.value.endswith("*") else end))
    return lambda value: pattern.search(_simplified(value)) is not None


def places_named(typed: Filter) -> list[str]:
    """The known places that were typed: "usa" is the United States, and "Ontario, Canada" is Ontario."""
    words = typed.value.replace("_", " ").replace(",", ", ")
    return [] if words.endswith("*") else list(filter(None, map(place_named, plain_names(words))))


def parse_length(text: str, field: Field) -> Duration:
    """In any unit, short or spelt out. A bare number is days, or months in a field that counts them."""
    usual = "m" if field.id == CAP_MONTHS else "d"
    if short := _SHORT_DURATION.fullmatch(text):
        return Duration(int(short[1]), next(filter(None, short.groups()[1:]), usual).upper())
    return Duration.from_iso(parse_duration(re.sub(r"^([\d.]+) ?(?:y|yrs?)$", r"\1 years", text)))


def _simplified(text: str) -> str:
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def _solid(text: str) -> str:
    return "".join(_SEPARATORS.findall(_simplified(text)))


def _place_test(typed: Filter) -> ValueTest:
    """Virginia is not West Virginia, but Wales is in "England and Wales", and Ohio in the United States."""
    named, by_words = set(places_named(typed)), words_test(typed, start=r"(?:^|, | and )")
    return lambda value: not named.isdisjoint((value, federation_of(value))) or by_words(value)


def _range_test(field: Field, typed: Filter) -> ValueTest:
    sign, first, last = bounds(typed)
    try:
        low, high = _extent(field, first)[0], _extent(field, last)[1]
        is_sum = field.value_type is ValueType.SUM
        currencies = [sum_parts(parse_sum(text))[0] for text in (first, last)] if is_sum else []
    except (ValueError, OverflowError) as error:
        examples = _EXAMPLES[field.value_type]
        raise QueryError(f"Write it like {' or '.join(f'{typed.name}:{one}' for one in examples)}") from error

    def test(value: str) -> bool | None:
        size = magnitude(field, value)
        if size is None:
            return False
        if value != PERPETUAL and not all(are_comparable(one, sum_parts(value)[0]) for one in currencies):
            return None
        return {"<": size < low, "<=": size <= high, ">": size > high, ">=": size >= low}.get(sign, low <= size <= high)

    return test


def _extent(field: Field, text: str) -> tuple[float, float]:
    """The first and last magnitude that the text covers: a year covers all its days."""
    if field.value_type is ValueType.SUM:
        amount = float(sum_parts(parse_sum(text))[1])
        return amount, amount
    if text == PERPETUAL:
        return math.inf, math.inf
    if field.value_type is ValueType.DURATION:
        days = parse_length(text, field).nominal_days
        return days, days
    if period := _PERIOD.fullmatch(text):
        first = date(int(period[1]), int(period[2] or 1), 1)
        return first.toordinal(), (first + relativedelta(months=1 if period[2] else 12, days=-1)).toordinal()
    if relative := _FROM_TODAY.fullmatch(text):
        shift = parse_length(relative[2] or "0", field).delta
        day = date.today() - shift if relative[1] == "-" else date.today() + shift
    else:
        day = date.fromisoformat(parse_date(text))
    return day.toordinal(), day.toordinal()

"""What follows the colon of a field, as a test of one stored value."""

import math
import re
import unicodedata
from collections.abc import Callable
from datetime import date

from dateutil.relativedelta import relativedelta

from lexdesk.core.dates import parse_date
from lexdesk.core.display import magnitude
from lexdesk.core.durations import Duration, parse_duration
from lexdesk.core.fields import PERPETUAL, Field, ValueType
from lexdesk.core.sums import DOLLAR, currencies_named, parse_sum, sum_parts
from lexdesk.search.query import Filter, QueryError

Test = Callable[[str], bool]

_COMPARISON = re.compile(r"([<>]=?|=?)\s*(.*)", re.DOTALL)
_PERIOD = re.compile(r"([0-9]{4})(?:-([0-9]{2}))?")
_FROM_TODAY = re.compile(r"today(?:([+-])(.+))?")
_SHORT_DURATION = re.compile(r"([0-9]{1,4})([dwmy]?)")
_SEPARATORS = re.compile(r"[^\W_]+")
_EXAMPLES = {
    ValueType.DATE: ("<2028-01-01", "2027", "today..today+120d"),
    ValueType.DURATION: (">=90d", "1y"),
    ValueType.SUM: (">50000", "10k..1m", ">=EUR5000"),
}
_ACCENTS = re.compile("[\u0300-\u036f]")


def value_test(field: Field, typed: Filter) -> Test:
    if field.value_type in (ValueType.DATE, ValueType.DURATION):
        return _range_test(field, typed)
    if field.value_type is ValueType.SUM:
        return _sum_test(field, typed)
    if field.value_type in (ValueType.CHOICE, ValueType.TAGS):  # "Not approved" is not approved
        return words_test(typed, start=r"^[\W_]*", end=r"[\W_]*$")
    # Virginia is not West Virginia, but Wales is in "England and Wales".
    return words_test(typed, start=r"(?:^|, | and )" if field.value_type is ValueType.PLACES else r"(?<![^\W_])")


def words_test(typed: Filter, start: str = "", end: str = r"(?![^\W_])") -> Test:
    """The typed words in a row, whatever their case, accents and punctuation."""
    words = _SEPARATORS.findall(_simplified(typed.value))
    if not words:
        raise QueryError(f"Add a word after {typed.name}:")
    pattern = re.compile(start + r"[\W_]*".join(words) + ("" if typed.value.endswith("*") else end))
    return lambda value: pattern.search(_simplified(value)) is not None


def _simplified(text: str) -> str:
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def _sum_test(field: Field, typed: Filter) -> Test:
    """A sum in another currency than the one named does not meet it."""
    named, in_range = set(currencies_named(typed.value.upper())), _range_test(field, typed)
    named |= {"USD", "CAD", "AUD", "NZD", "SGD", "HKD"} if DOLLAR in named else {DOLLAR} if "USD" in named else set()
    return lambda value: in_range(value) and (not named or sum_parts(value)[0] in ("", *named))


def _range_test(field: Field, typed: Filter) -> Test:
    sign, text = next(_COMPARISON.finditer(typed.value.lower())).groups()
    first, dots, last = text.partition("..")
    try:
        low, high = _extent(field, first)[0], _extent(field, last if dots else first)[1]
    except (ValueError, OverflowError) as error:
        examples = _EXAMPLES[field.value_type]
        raise QueryError(f"Write it like {' or '.join(f'{typed.name}:{one}' for one in examples)}") from error

    def test(value: str) -> bool:
        size = magnitude(field, value)
        if size is None:
            return False
        return {"<": size < low, "<=": size <= high, ">": size > high, ">=": size >= low}.get(sign, low <= size <= high)

    return test


def _extent(field: Field, text: str) -> tuple[float, float]:
    """The first and last magnitude that the text covers: a year covers all its days."""
    if text == PERPETUAL:
        return math.inf, math.inf
    if field.value_type is ValueType.SUM:
        amount = float(sum_parts(parse_sum(text))[1])
        return amount, amount
    if field.value_type is ValueType.DURATION:
        days = _duration(text).approximate_days
        return days - 0.01, days + 0.01  # 12 months are a year, whatever the rounding
    if period := _PERIOD.fullmatch(text):
        first = date(int(period[1]), int(period[2] or 1), 1)
        return first.toordinal(), (first + relativedelta(months=1 if period[2] else 12, days=-1)).toordinal()
    if relative := _FROM_TODAY.fullmatch(text):
        shift = _duration(relative[2] or "0").delta
        day = date.today() - shift if relative[1] == "-" else date.today() + shift
    else:
        day = date.fromisoformat(parse_date(text))
    return day.toordinal(), day.toordinal()


def _duration(text: str) -> Duration:
    if short := _SHORT_DURATION.fullmatch(text):
        return Duration(int(short[1]), short[2].upper() or "D")
    return Duration.from_iso(parse_duration(text))

"""What people type or keep in a cell, as the stored value of a column."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal

from lexdesk.core.dates import find_dates, parse_date, spell_date
from lexdesk.core.errors import DateOrderError, LexDeskError
from lexdesk.core.fields import Field, ValueType
from lexdesk.core.sums import parse_sum, sum_parts
from lexdesk.store.typed import one_line

LONGEST_VALUE = 2000
_WEEKDAY = r"^(?i:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )"
_TIME = r"(?:T|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?i:[ap]m)? ?(?:Z|UTC|[+-]\d\d:?\d\d)?$"
_COMPACT_DATE = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_SHORT_DOTTED_DATE = re.compile(r"(\d\d)\.(\d\d)\.(\d\d)")
_EXCEL_DAY, _EXCEL_DAY_ZERO = re.compile(r"[3-6][0-9]{4}"), date(1899, 12, 30)  # a date that has lost its format
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?[eE]\+?[01]?[0-9]")
_ONE_DOT = re.compile(r"\D*[1-9]\d{0,2}\.\d{3}\D*")  # "1.234" may mean 1,234 or a decimal


def parsed(
    column: Field, text: str, *, day_first: bool | None = None, has_decimal_commas: bool = False
) -> tuple[str, ...]:
    """No values for an empty text. Raises LexDeskError where the text does not suit the column."""
    typed = one_line(text)
    if len(typed) > LONGEST_VALUE:
        raise LexDeskError(f"A value in {column.label} can have at most {LONGEST_VALUE:,} characters.")
    if not typed:
        return ()
    try:
        match column.value_type:
            case ValueType.DATE:
                return (_date(in_figures(typed), day_first),)
            case ValueType.SUM:
                return (_sum(in_figures(typed), has_decimal_commas),)
            case ValueType.TAGS:
                return split_list(re.split(r"[,;|\n]", text))
            case ValueType.CHOICE:
                return (_choice(column, typed),)
    except ValueError as error:
        raise LexDeskError(str(error)) from error
    return (typed,)


def split_list(items: Iterable[str]) -> tuple[str, ...]:
    """Each once, whatever its case."""
    first: dict[str, str] = {}
    for item in filter(None, map(one_line, items)):
        first.setdefault(_key(item), item)
    return tuple(first.values())


def readings(text: str) -> tuple[date, ...]:
    """The days that a date can mean. Ambiguous figures give two, the month-first one first."""
    bare = _bare_date(text)
    mentions = find_dates(bare)
    return mentions[0].readings if len(mentions) == 1 and (mentions[0].start, mentions[0].end) == (0, len(bare)) else ()


def order_shown(text: str) -> bool | None:
    """Whether the day comes first, for figures such as 31/01/2027 that show it."""
    figures, days = re.match(r"(\d\d?)\D(\d\d?)\D", _bare_date(text)), readings(text)
    if figures is None or len(days) != 1 or days[0].day == days[0].month:
        return None
    return int(figures[1]) == days[0].day


def in_figures(text: str) -> str:
    """With ordinary digits, and 2.4E+04 written out."""
    plain = unicodedata.normalize("NFKC", text)
    return f"{Decimal(plain.replace(',', '.')).normalize():f}" if _SCIENTIFIC.fullmatch(plain) else plain


def _key(choice: str) -> str:
    return unicodedata.normalize("NFKC", choice).casefold().rstrip(".")


def _bare_date(text: str) -> str:
    bare = re.sub(f"{_WEEKDAY}|{_TIME}", "", in_figures(text))
    if _EXCEL_DAY.fullmatch(bare):
        return (_EXCEL_DAY_ZERO + timedelta(int(bare))).isoformat()
    if compact := _COMPACT_DATE.fullmatch(bare):
        return "-".join(compact.groups())
    return bare.replace(".", "/") if _SHORT_DOTTED_DATE.fullmatch(bare) else bare


def _date(typed: str, day_first: bool | None) -> str:
    days = readings(typed)
    if len(days) > 1 and day_first is None:
        raise DateOrderError(f"“{typed}” could be {spell_date(days[0])} or {spell_date(days[1])}.")
    return days[-1 if day_first else 0].isoformat() if days else parse_date(typed)


def _sum(typed: str, has_decimal_commas: bool) -> str:
    value = parse_sum(typed)
    currency, amount = sum_parts(value)
    if _ONE_DOT.fullmatch(typed) and not has_decimal_commas and currency != "EUR" and abs(amount) < Decimal(10**6):
        raise ValueError(f"“{typed}” could be {amount:,} or {amount / 1000}. Write it without the dot, or with cents.")
    return value


def _choice(column: Field, typed: str) -> str:
    for choice in column.choices:
        if _key(choice) == _key(typed):
            return choice
    raise ValueError(f"“{typed}” is not a choice of {column.label}. Pick one of: {', '.join(column.choices)}.")

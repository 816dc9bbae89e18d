"""Guesses the kind of a register's column. When in doubt it is text, which keeps whatever was written."""

import re
from collections.abc import Callable, Collection

from lexdesk.core.fields import PERPETUAL, ValueType, slug
from lexdesk.core.sums import currencies_named, parse_sum, sum_parts
from lexdesk.register.cell_values import in_figures, order_shown, readings

_MOST = 0.6  # of a column's entries; the rest are remarks such as "TBD", which are listed
_MOST_CHOICES, _LONGEST_CHOICE = 20, 40
_NOTHING = re.compile(r"(?i)[-–—]+|n/?a|n\.a\.|none|null|nan|#n/a")
_MONEY = re.compile(
    r"(?<![a-z])(?:value|amount|fee|cost|price|spend|budget|total|sum|cap|revenue|rent|charge|acv|tcv|arr)s?(?![a-z])"
)
_A_NUMBER_OF = re.compile(r"(?<![a-z])(?:id|no|number|code|ref|centre|center|count|days|months|years)(?![a-z])")
_ABOUT_A_DAY = re.compile(r"(?<![a-z])(?:date|expir|renew|review|due|start|end|sign|deadline)")
_TAGS = re.compile(r"(?:.*_)?(?:tag|label|keyword)s")
_CHOICE = re.compile(r"(?:.*_)?(?:status|stage|priority|tier|risk|rating|category)(?:_level)?")
_DECIMAL_COMMA = re.compile(r"\d,\d\d?(?!\d|,)|\d\.\d{3}[.,]\d")


def is_nothing(text: str) -> bool:
    """What people write in an empty cell of dates or sums."""
    return _NOTHING.fullmatch(text) is not None


def kind_of(heading: str, texts: Collection[str]) -> ValueType:
    name, entries = slug(heading), [text for text in texts if not is_nothing(text)]

    def most(test: Callable[[str], object]) -> bool:
        return bool(entries) and sum(bool(test(text)) for text in entries) >= _MOST * len(entries)

    is_about_money = bool(_MONEY.search(name) or currencies_named(heading)) and not _A_NUMBER_OF.search(name)
    if most(lambda text: (currency := _currency(text)) or (currency == "" and is_about_money)):
        return ValueType.SUM
    is_about_days = _ABOUT_A_DAY.search(name) and not _A_NUMBER_OF.search(name)
    if most(lambda text: text.lower() == PERPETUAL or (readings(text) and (is_about_days or not text.isdecimal()))):
        return ValueType.DATE
    if _TAGS.fullmatch(name):
        return ValueType.TAGS
    is_short_list = 0 < len(set(texts)) <= _MOST_CHOICES and max(map(len, texts)) <= _LONGEST_CHOICE
    return ValueType.CHOICE if is_short_list and _CHOICE.fullmatch(name) else ValueType.TEXT


def date_order(texts: Collection[str]) -> bool | None:
    """Whether the day comes first, if some dates show it and all of those agree."""
    shown = set(map(order_shown, texts)) - {None}
    return shown.pop() if len(shown) == 1 else None


def has_decimal_commas(texts: Collection[str]) -> bool:
    return any(map(_DECIMAL_COMMA.search, texts))


def _currency(text: str) -> str | None:
    """Empty for a bare number, and None for what is no sum."""
    try:
        return sum_parts(parse_sum(in_figures(text)))[0]
    except ValueError:
        return None

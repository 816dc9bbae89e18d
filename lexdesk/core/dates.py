"""A strict grammar of dates. Nothing missing is ever supplied: "March 2019" and "March __, 2019" are blanks."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache

from lexdesk.core.fields import PERPETUAL
from lexdesk.core.numbers import ORDINAL, UNDER_HUNDRED, number

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_MONTH_NUMBERS = {name[:3].lower(): index for index, name in enumerate(MONTH_NAMES, 1)}
_LAST_SHORT_YEAR_OF_THIS_CENTURY = 69

MONTH = rf"(?:{'|'.join(MONTH_NAMES)}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.?)(?![a-z])"
# What stands where something was left out or struck out: ____, [*], [Date], ***, XX, a row of dots, a black bar.
BLANK = (
    r"(?:\[[^\[\]]{0,40}\]|<[^<>]{0,30}>|\{[^{}]{0,30}\}|_{2,99}+|\*{2,20}+|[●•█■…]{1,30}+|(?<!\.\.)\.{4,99}+"
    r"|\bx{2,15}\b)"
)
_GAP = r"[\s_\[\]]{0,30}"  # a filled-in form keeps its rules and brackets around the entries
_COMMA = rf"{_GAP}[,.]?{_GAP}"
_DAY_ENDING = r"[ _]?(?:(?:st|nd|rd|t ?h|d)(?![a-z])|[\"'”’°*]{1,2}(?= ?day))"  # scans read a raised "th" as a mark
_DAY = rf"(?:[0-3]?\d(?!\d)(?:{_DAY_ENDING})?|{ORDINAL}(?: ?\(\d\d? ?[a-z]{{0,2}}\))?)"
_YEAR = (
    r"(?:(?:19|20|21)\d\d(?!\d)|(?:19|20)[ _]{1,4}\d\d(?![\d,.]?\d)"
    rf"|(?:two thousand|nineteen hundred)(?:[ ,]{{1,2}}(?:and )?{UNDER_HUNDRED})?\b(?: \(\d{{4}}\))?)"
)
_IN_THE_YEAR = r"(?:(?:in the year(?: of our lord)?|a\.? ?d\.?|of),? )?"
_BLANK_YEAR = rf"(?:(?:19|20)\d? ?{BLANK}|(?:19|20)\d?_|20\b|{BLANK})"
_ANY_YEAR = rf"(?:{_YEAR}|{_BLANK_YEAR})"
_FORMS = (
    rf"(?P<day>{_DAY}){_GAP}(?:day{_GAP})?(?:of{_GAP})?(?:[a-z]{{3,6}}day, )?(?P<month>{MONTH}){_COMMA}{_IN_THE_YEAR}"
    rf"(?P<year>{_YEAR})",
    rf"(?P<month>{MONTH}){_COMMA}(?:the )?(?P<day>{_DAY}){_COMMA}{_IN_THE_YEAR}(?P<year>{_YEAR})",
    rf"(?P<day>[0-3]?\d)[-/.]?(?P<month>{MONTH})[-/]?(?P<year>\d{{4}}|\d\d)(?!\d|,? ?\d{{4}})",
    rf"(?P<month>{MONTH})[-/](?P<day>[0-3]?\d)[-/](?P<year>\d{{4}}|\d\d)(?!\d)",
    rf"(?P<year>(?:19|20)\d\d)[-/ ](?P<month>{MONTH})[-/ ](?P<day>[0-3]?\d)(?![\d,]|[a-z])",
    r"(?<![-/])(?P<year>(?:19|20)\d\d) ?[-/.年] ?(?P<month>[01]?\d) ?[-/.月] ?(?P<day>[0-3]?\d)(?![-/.]?\d)",
    r"(?<![-/])(?<!\d\.)(?P<one>[0-3]?\d)[ _]{0,2}(?P<mark>[-/.])[ _]{0,2}(?P<other>[0-3]?\d)[ _]{0,2}(?P=mark)"
    r"[ _]{0,2}(?P<year>(?:19|20)\d\d|(?<!\.)(?<!\. )\d\d)(?![-/.]?\d)",  # "12.3.10" is a section number
)
_BLANK_FORMS = (
    rf"(?:(?:{_DAY}|{BLANK})\s?(?:st|nd|rd|th)?\s?)?day of\s?(?:{MONTH}|{BLANK})?{_COMMA}{_ANY_YEAR}",
    rf"(?:{_DAY}|{BLANK})\s?(?:st|nd|rd|th)?\s?day of\s?(?:{MONTH}|{BLANK})",
    rf"{MONTH}\s?(?:{_DAY}|{BLANK}|_)(?:st|nd|rd|th)?\s?,?\s?{_ANY_YEAR}",
    rf"(?:{BLANK}\s?)?{MONTH}\s?(?:of |,\s?)?{_ANY_YEAR}",
    rf"{BLANK}(?:\s?(?:{BLANK}|{_DAY}))?\s?,?\s?(?:{_YEAR}|(?:19|20)\d? ?(?:{BLANK}|_))",
    rf"(?:{BLANK}|\d\d?|mm|dd) ?/ ?(?:{BLANK}|mm|dd) ?/ ?(?:{_ANY_YEAR}|\d\d|y{{2,4}})",
    r"[\[<{][^\[\]<>{}]{0,30}\bdate\b[^\[\]<>{}]{0,30}[\]>}]",
)


@dataclass(frozen=True, slots=True)
class DateMention:
    """A date in a text. A blank has no readings, and an ambiguous one has two, the month-first one first."""

    start: int
    end: int
    readings: tuple[date, ...]
    day_first: bool | None = None  # whether it shows that the writer puts the day or the month first
    in_figures: bool = False


def find_dates(text: str) -> list[DateMention]:
    """The dates in `text`, whole or blank, in order."""
    found: list[DateMention] = []
    for mention in _mentions(text):
        if all(mention.end <= other.start or other.end <= mention.start for other in found):
            found.append(mention)
    return sorted(found, key=lambda mention: mention.start)


def parse_date(text: str) -> str:
    """What a person typed, as a date field's value. The ValueError's message is fit to show."""
    typed = " ".join(text.split())
    if typed.lower() == PERPETUAL:
        return PERPETUAL
    mentions = find_dates(typed)
    if len(mentions) != 1 or not mentions[0].readings or typed[: mentions[0].start] or typed[mentions[0].end :]:
        raise ValueError(f"“{typed}” is not a whole date. Write it like 2025-03-31 or 31 March 2025, or “perpetual”.")
    first, *others = mentions[0].readings
    if others:
        raise ValueError(f"“{typed}” could be {spell_date(first)} or {spell_date(others[0])}. Name the month.")
    return first.isoformat()


def spell_date(day: date) -> str:
    return f"{day.day} {MONTH_NAMES[day.month - 1]} {day.year}"


def month_number(name: str) -> int:
    return int(name) if name.isdigit() else _MONTH_NUMBERS[name[:3].lower()]


@cache
def _patterns(forms: tuple[str, ...]) -> list[re.Pattern[str]]:
    """Compiled on first use, which keeps start-up quick."""
    return [
        re.compile(rf"(?:(?<![a-z\d_])|(?<=_)(?!_)|(?<= of)(?=\d)){form}", re.IGNORECASE | re.ASCII) for form in forms
    ]


def _mentions(text: str) -> Iterator[DateMention]:
    """Whole dates come first, so that they win over the blanks that overlap them."""
    text = re.sub(r"\s", " ", text)
    if re.search(r"\d\d|(?i:thousand|hundred)", text):
        for pattern in _patterns(_FORMS):
            for match in pattern.finditer(text):
                if (mention := _read(match)).readings or "one" not in match.groupdict():
                    yield mention
    if re.search(r"19|20|[\[<{_*●•█■…]|\.{4}|(?i:xx|yy)", text):
        for pattern in _patterns(_BLANK_FORMS):
            for match in pattern.finditer(text):
                yield DateMention(*match.span(), ())


def _read(match: re.Match[str]) -> DateMention:
    year = number(re.sub(r"(?<=\d)[ _]+(?=\d)", "", match["year"]))
    if year < 100:
        year += 2000 if year <= _LAST_SHORT_YEAR_OF_THIS_CENTURY else 1900
    in_figures = "one" in match.groupdict()
    if in_figures:
        one, other = int(match["one"]), int(match["other"])
        orders = [(one, other), (other, one)]
        day_first = None if (one > 12) == (other > 12) else one > 12
    else:
        orders = [(month_number(match["month"]), number(match["day"]))]
        is_neutral = match.start("year") < match.start("day") or re.search(r"(?i)day|of|-", match[0])
        day_first = None if is_neutral else match.start("day") < match.start("month")
    readings = []
    for month, day in dict.fromkeys(orders):
        with suppress(ValueError):  # no such day
            readings.append(date(year, month, day))
    return DateMention(*match.span(), tuple(readings), day_first, in_figures)

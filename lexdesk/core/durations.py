"""A strict grammar of lengths of time: "ninety (90) days", "one-year", "ten Business Days", "[*] months"."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from fractions import Fraction
from functools import cache, lru_cache

from dateutil.relativedelta import relativedelta

from lexdesk.core.dates import BLANK
from lexdesk.core.fields import PERPETUAL
from lexdesk.core.numbers import CARDINAL, number

UNLIMITED = "unlimited"  # the `times` detail of a renewal with no last term
BUSINESS_DAYS = "business days"  # the `counted_in` detail of a notice

_UNIT_NAMES = {"Y": "year", "M": "month", "W": "week", "D": "day"}
_DASH = r"[ \-‐‑–_~]{0,3}"
_FIGURES = r"(?!(?:19|20)\d\d)\d{1,4}(?:\.\d{1,2})?(?!\d)"  # "the 2023 fiscal year" is no length
_HALF = rf"(?:{_DASH}and{_DASH}(?:a|one){_DASH}half| ?½| 1/2)"
_QUALIFIERS = (
    "additional|further|more|successive|consecutive|subsequent|full|complete|whole|clear|calendar|business|working|"
    "banking|contract|contractual|agreement|lease|license|fiscal|school|academic|renewal|operating|program|"
    "preceding|previous|prior|last"
)
_GRAMMAR = (
    r"(?:(?<![a-z\d_.,$/])|(?<=_)(?!_)|(?<=\D[.,]))(?:"
    r"(?![a-z]{3,5}ty [a-z]{3,5}-(?:year|month) (?:terms|periods))"  # "twenty one-year terms" are a year each
    rf"\[?(?P<words>{CARDINAL}{_HALF}?)\]?(?:{_DASH}[(\[] ?(?P<echo>{_FIGURES}{_HALF}?) ?[)\]]"
    rf"|{_DASH}\((?:{BLANK}|[il!|][o0]?)\))?"  # a scan's "(1)" is often read as "(I)"
    rf"|[(\[]?(?P<figures>{_FIGURES}{_HALF}?)[)\]]?(?: ?\((?P<spelt>{CARDINAL})\))?"
    rf"|(?P<article>half an?|an?)(?= (?:full |calendar |further |additional )?(?:year|month|week)\b)"
    rf"|(?:{BLANK} ?\( ?{BLANK}? ?\)|{BLANK}|\( ?{BLANK} ?\)|\*)"
    rf"){_DASH}(?P<qualifiers>(?:(?:{_QUALIFIERS}),?{_DASH}){{0,3}})(?P<unit>year|month|week|day)(?:s|\(s\))?(?![a-z])"
    r"(?: ?\((?:\d{1,4})\))?"
)


class Renewal(StrEnum):
    """The `renewal` detail of a renewal term. The manual shows this name; elsewhere it is `facts.RenewalKind`."""

    AUTOMATIC = "automatic"
    OPTIONAL = "optional"
    BY_AGREEMENT = "by agreement"


@dataclass(frozen=True, slots=True)
class Duration:
    count: int
    unit: str  # Y, M, W or D, as in ISO 8601

    @classmethod
    def from_iso(cls, value: str) -> "Duration":
        return cls(int(value[1:-1]), value[-1])

    @classmethod
    def from_words(cls, words: str) -> "Duration":
        """Reads back what `str` wrote, as in an answer's details."""
        return cls.from_iso(parse_duration(words))

    def last_day_from(self, first_day: date) -> date:
        """The last day of a period that begins on this day: the day before its anniversary."""
        anniversary: date = first_day + self.delta
        is_cut_short = self.unit in "YM" and anniversary.day < first_day.day  # a month from 31 January
        return anniversary if is_cut_short else anniversary - timedelta(1)

    @property
    def iso(self) -> str:
        return f"P{self.count}{self.unit}"

    @property
    def delta(self) -> relativedelta:
        return _delta(self.count, self.unit)

    @property
    def approximate_days(self) -> float:
        """Good for comparing lengths, but too rough for working out a date."""
        return self.count * {"Y": 365.25, "M": 365.25 / 12, "W": 7, "D": 1}[self.unit]

    @property
    def nominal_days(self) -> int:
        """As lawyers compare periods: two months are 60 days, and twelve are a year of 365."""
        years, months = divmod(self.count, 12)
        return {"Y": 365 * self.count, "M": 365 * years + 30 * months, "W": 7 * self.count, "D": self.count}[self.unit]

    def __str__(self) -> str:
        return f"{self.count} {_UNIT_NAMES[self.unit]}{'' if self.count == 1 else 's'}"


@dataclass(frozen=True, slots=True)
class DurationMention:
    """A blank has no readings. Words and figures that disagree, as in "sixty (90) days", give two."""

    start: int
    end: int
    readings: tuple[Duration, ...]
    qualifiers: str = ""  # the words between number and unit, in lower case

    @property
    def in_business_days(self) -> bool:
        return any(word in self.qualifiers for word in ("business", "working", "banking"))


def find_durations(text: str) -> list[DurationMention]:
    """The lengths of time in `text`, in order. "Two years and six months" is one."""
    found: list[DurationMention] = []
    for match in _pattern().finditer(re.sub(r"\s", " ", text)):
        mention = _read(match)
        if found and text[found[-1].end : mention.start].lower() in (" and ", ", ", " plus ", " "):
            units = [reading.unit for reading in found[-1].readings + mention.readings]
            if units == ["Y", "M"] and mention.readings and mention.readings[0].count < 12:
                years = found.pop()
                total = Duration(12 * years.readings[0].count + mention.readings[0].count, "M")
                mention = DurationMention(years.start, mention.end, (total,))
        found.append(mention)
    return found


def parse_duration(text: str) -> str:
    """What a person typed, as a duration field's value. The ValueError's message is fit to show."""
    typed = " ".join(text.split())
    if typed.lower() == PERPETUAL:
        return PERPETUAL
    if re.fullmatch(r"P[0-9]{1,4}[YMWD]", typed.upper()):
        return Duration.from_iso(typed.upper()).iso
    match find_durations(typed):
        case [DurationMention(0, end, (length,)) as mention] if end == len(typed):
            if mention.in_business_days:
                raise ValueError(f"Give “{typed}” in calendar days, and put the business days in a note.")
            return length.iso
    raise ValueError(f"“{typed}” is not a length of time. Write it like 90 days, 6 months or 1 year, or “perpetual”.")


@lru_cache(maxsize=1024)
def _delta(count: int, unit: str) -> relativedelta:
    years, months, weeks, days = (count * (one == unit) for one in "YMWD")
    return relativedelta(years=years, months=months, weeks=weeks, days=days)


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(_GRAMMAR, re.IGNORECASE | re.ASCII)


def _read(match: re.Match[str]) -> DurationMention:
    unit = match["unit"][0].upper()
    counts = [_count(match[name]) for name in ("words", "spelt", "figures", "echo") if match[name]]
    if article := match["article"]:
        counts = [Fraction(1, 2) if article.lower().startswith("half") else Fraction(1)]
    if unit == "Y" and any(count.denominator > 1 for count in counts):
        counts, unit = [12 * count for count in counts], "M"
    readings = dict.fromkeys(Duration(int(count), unit) for count in counts if count.denominator == 1)
    return DurationMention(*match.span(), tuple(readings), match["qualifiers"].lower().strip(" -"))


def _count(text: str) -> Fraction:
    whole, halves = re.subn(_HALF, "", text.lower())
    return (Fraction(whole) if whole[0].isdigit() else Fraction(number(whole))) + Fraction(halves, 2)

"""Infers from the rest of a contract whether 03/04/2021 is in March or April, and which dollar "$" is."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from lexdesk.core.dates import DateMention, find_dates
from lexdesk.core.places import UNITED_STATES, federation_of
from lexdesk.core.sums import CROWN, DOLLAR, RUPEE, SHARED_SIGNS, YEN, currencies_named

_AROUND_A_DATE = re.compile(r"\d[/.-] ?\d\d?[/.-] ?\d\d|(?:19|20)\d\d\b")
_US_ADDRESS = re.compile(r"[a-zA-Z],? (?:[A-Z]{2}|[A-Z][a-z]{3,13}),? \d{5}(?:-\d{4})?\b(?<!\d{6})")
_DAY_FIRST_COUNTRY = re.compile(r"[£€]|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b(?:GmbH|Pty|Pte|B\.V\.|S\.A\.|ABN)")
_NO_ONE_HABIT = ("Canada", "China", "Japan", "South Korea", "Taiwan", "Philippines")
# The first currency of a sign is the one that is meant where nothing shows another.
_SIGNS = {
    DOLLAR: {
        UNITED_STATES: "USD",
        "Canada": "CAD",
        "Australia": "AUD",
        "New Zealand": "NZD",
        "Singapore": "SGD",
        "Hong Kong": "HKD",
    },
    RUPEE: {"India": "INR", "Pakistan": "PKR", "Sri Lanka": "LKR", "Nepal": "NPR", "Mauritius": "MUR"},
    CROWN: {"Sweden": "SEK", "Norway": "NOK", "Denmark": "DKK", "Iceland": "ISK"},
    YEN: {"Japan": "JPY", "China": "CNY"},
}


class Habits:
    def __init__(self, text: str, laws: Sequence[str]) -> None:
        self._text = text.replace("\n", " ")
        self._nations = {federation_of(law) or law for law in laws}

    def settle(self, readings: tuple[date, ...]) -> tuple[tuple[date, ...], str]:
        """Chooses between a date's month-first and day-first readings. Gives those left, and the reason."""
        spelt = {mention.readings[0] for mention in self._dates if not mention.in_figures}
        if len(same := spelt.intersection(readings)) == 1:
            return tuple(same), "the same date is spelt out elsewhere"
        day_first, reason = self._habit
        if day_first is None:
            return readings, ""
        return (readings[day_first],), f"read {'day' if day_first else 'month'} first, {reason}"

    def currency(self, written: str) -> str:
        """The ISO code of a sign: as the contract spells it out elsewhere, or else as at the place of its law."""
        if written not in SHARED_SIGNS:
            return written
        codes = _SIGNS[written]
        named = [code for code, _ in self._currencies.most_common() if code in codes.values()]
        return [*named, *(codes[nation] for nation in codes if nation in self._nations), *codes.values()][0]

    @cached_property
    def _currencies(self) -> Counter[str]:
        return Counter(currencies_named(self._text))

    @cached_property
    def _dates(self) -> list[DateMention]:
        near = (self._text[max(hit.start() - 24, 0) : hit.end() + 6] for hit in _AROUND_A_DATE.finditer(self._text))
        return [mention for mention in find_dates(" | ".join(near)) if mention.readings]

    @cached_property
    def _habit(self) -> tuple[bool | None, str]:
        """The contract's date order, from its other dates; failing those, from two hints with none against them."""
        in_figures = {mention.day_first for mention in self._dates if mention.in_figures} - {None}
        if in_figures:
            return (in_figures.pop(), "like the contract's other dates") if len(in_figures) == 1 else (None, "")
        signs = list({mention.day_first for mention in self._dates} - {None})
        signs += {nation != UNITED_STATES for nation in self._nations if nation not in _NO_ONE_HABIT}
        signs += [False] * bool(_US_ADDRESS.search(self._text)) + [True] * bool(_DAY_FIRST_COUNTRY.search(self._text))
        if len(signs) > 1 and len(set(signs)) == 1:
            return signs[0], "as is usual where the contract was made"
        return None, ""

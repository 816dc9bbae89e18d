"""Whether 03/04/2021 is in March or in April, where the rest of the contract shows it."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from lexdesk.answers.values.wording import Wording
from lexdesk.core.dates import DateMention, find_dates
from lexdesk.core.places import UNITED_STATES, federation_of

_AROUND_A_DATE = re.compile(r"\d[/.-] ?\d\d?[/.-] ?\d\d|(?:19|20)\d\d\b")
_US_ADDRESS = re.compile(r"[a-zA-Z],? (?:[A-Z]{2}|[A-Z][a-z]{3,13}),? \d{5}(?:-\d{4})?\b(?<!\d{6})")
_DAY_FIRST_COUNTRY = re.compile(r"[£€]|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b(?:GmbH|Pty|Pte|B\.V\.|S\.A\.|ABN)")
_NO_ONE_HABIT = ("Canada", "China", "Japan", "South Korea", "Taiwan", "Philippines")


class DateOrder:
    def __init__(self, wording: Wording, laws: Sequence[str]) -> None:
        self._text = wording.text
        self._nations = {federation_of(law) or law for law in laws}

    def settle(self, readings: tuple[date, ...]) -> tuple[tuple[date, ...], str]:
        """The readings that remain of the month-first and the day-first one, and the reason if only one does."""
        spelt = {mention.readings[0] for mention in self._dates if not mention.in_figures}
        if len(same := spelt.intersection(readings)) == 1:
            return tuple(same), "the same date is spelt out elsewhere"
        day_first, reason = self._habit
        if day_first is None:
            return readings, ""
        return (readings[day_first],), f"read {'day' if day_first else 'month'} first, {reason}"

    @cached_property
    def _dates(self) -> list[DateMention]:
        near = (self._text[max(hit.start() - 24, 0) : hit.end() + 6] for hit in _AROUND_A_DATE.finditer(self._text))
        return [mention for mention in find_dates(" | ".join(near)) if mention.readings]

    @cached_property
    def _habit(self) -> tuple[bool | None, str]:
        """Other dates in figures settle it. Failing those it takes two signs of one habit, and none of the other."""
        in_figures = {mention.day_first for mention in self._dates if mention.in_figures} - {None}
        if in_figures:
            return (in_figures.pop(), "like the contract's other dates") if len(in_figures) == 1 else (None, "")
        signs = list({mention.day_first for mention in self._dates} - {None})
        signs += {nation != UNITED_STATES for nation in self._nations if nation not in _NO_ONE_HABIT}
        signs += [False] * bool(_US_ADDRESS.search(self._text)) + [True] * bool(_DAY_FIRST_COUNTRY.search(self._text))
        if len(signs) > 1 and len(set(signs)) == 1:
            return signs[0], "as is usual where the contract was made"
        return None, ""

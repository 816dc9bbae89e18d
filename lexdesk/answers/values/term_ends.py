"""Ends of a term that are given without a date or a length: "on its third anniversary", "at the end of 2025"."""

import re

from lexdesk.answers.values.findings import Finding
from lexdesk.answers.values.reckoning import counted, edge_of_period
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.durations import Duration
from lexdesk.core.numbers import ORDINAL, number

_UNTIL = r"\b(?:until|through|at|(?:up)?on|to) (?:the |its )?"
_END_OF = rf"{_UNTIL}(?:end|last day|close) of (?:the )?"
_NTH = rf"(?P<count>{ORDINAL}|\d{{1,3}} ?(?:st|nd|rd|th))(?: ?\([^()]{{1,8}}\))?"
_OF_THE_START = r"(?:thereafter|thereof|hereof|(?:of|after|following) (?:such|that|said) date)"
_ANNIVERSARY = re.compile(rf"{_UNTIL}{_NTH} anniversary(?: {_OF_THE_START}|(?=[,.;]| ?\())")
_NTH_MONTH = re.compile(rf"{_END_OF}{_NTH} full (?:calendar )?month {_OF_THE_START}")
_THIS_YEAR = re.compile(rf"{_END_OF}(?:then[- ])?current calendar year")
_NAMED_YEAR = re.compile(rf"{_END_OF}(?:(?:calendar )?year )?(?P<year>(?:19|20)\d\d)(?: calendar year)?(?! ?[-/]?\w)")


def implied_end(wording: Wording, within: Range, start: Finding) -> Finding | None:
    if match := _ANNIVERSARY.search(wording.lower, *within):
        return counted(start, (Duration(number(match["count"]), "Y"),), Range(*match.span()))
    if match := _NTH_MONTH.search(wording.lower, *within):
        end = counted(start, (Duration(number(match["count"]), "M"),), Range(*match.span()))
        end = edge_of_period(end, "last day of the month")
        begins_a_month = any(value.endswith("-01") for value in start.values)
        return end.doubting("the first month may count as a full one") if begins_a_month else end
    if match := _THIS_YEAR.search(wording.lower, *within):
        return edge_of_period(start, match[0])
    if match := _NAMED_YEAR.search(wording.lower, *within):
        return Finding((f"{match['year']}-12-31",), (Range(*match.span()),))
    return None

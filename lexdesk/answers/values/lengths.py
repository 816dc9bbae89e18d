"""Tells the lengths of time in a clause apart: a period that runs, or notice that must be given."""

import re
from typing import NamedTuple

from lexdesk.answers.values.findings import BLANK_OR_REDACTED, Finding
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.durations import DurationMention, find_durations

_NOTICE_AFTER = re.compile(
    r"'?s?'?,? (?:(?:of|or more|advanced?|prior|previous|written|express|formal|termination|cancell?ation"
    r"|non-?renewal),? ){0,4}(?:notice|notification)"
    r"|'?\)?(?: or more)?,? (?:immediately )?(?:prior\b|before\b|in advance|preceding|ahead of|advance\b"
    r"|from the (?:end|expir))"
)
_NOTICE_BEFORE = re.compile(
    r"(?:notice|notification)(?: period| in writing| of (?:non-?renewal|termination)| to the other(?: party)?)?"
    r"(?: (?:of|is|shall be)|:)? (?:(?:at least|(?:not?) less than|a minimum of) )?$"
)
_DEADLINE_BEFORE = re.compile(r"\b(?:within|(?:not?) later than) (?:the |a period of )?$")
_WINDOW_OPENER = re.compile(
    r",? \(?(?:and|but|nor|or|to|-|–)(?: (?:not?|at|more|less|later|earlier|fewer|than|least|most)){0,3} "
)


class Length(NamedTuple):
    place: Range
    mention: DurationMention
    is_notice: bool
    is_deadline: bool  # "within thirty days": time to do something in

    @property
    def is_period(self) -> bool:
        return not self.is_notice and not self.is_deadline

    @property
    def finding(self) -> Finding:
        values = tuple(reading.iso for reading in self.mention.readings)
        doubt = "the words and the figures differ" if len(values) > 1 else ""
        return Finding(values, (self.place,), doubt=doubt, missing="" if values else BLANK_OR_REDACTED)


def lengths_in(wording: Wording, within: Range) -> list[Length]:
    lengths: list[Length] = []
    for mention in reversed(find_durations(wording[within])):
        place = Range(within.start + mention.start, within.start + mention.end)
        before = wording.before(place.start, 60)
        is_notice = bool(_NOTICE_AFTER.match(wording.lower, place.end) or _NOTICE_BEFORE.search(before))
        if lengths and lengths[-1].is_notice:
            is_notice = is_notice or is_window(wording, place, lengths[-1].place)
        lengths.append(Length(place, mention, is_notice, bool(_DEADLINE_BEFORE.search(before))))
    return lengths[::-1]


def is_window(wording: Wording, first: Range, second: Range) -> bool:
    """True of "not more than 120 days nor less than 90 days"."""
    return bool(_WINDOW_OPENER.fullmatch(wording.lower, first.end, second.start))

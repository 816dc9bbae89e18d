"""The length of time that a candidate gives."""

import re

from lexdesk.core.dates import BLANK
from lexdesk.core.durations import DurationMention
from lexdesk.core.facts import Notice
from lexdesk.derivation.description import BLANK_OR_REDACTED
from lexdesk.extraction.candidates import Candidate
from lexdesk.text.periods import period_in


def lengths_of(words: Candidate, unit: str = "") -> DurationMention:
    """It has no readings if the words are blank, or no length. `unit` is that of a bare number."""
    mention = words.mention if isinstance(words.mention, DurationMention) else period_in(words.words, unit)
    return mention or DurationMention(0, 0, ())


def notice_of(words: Candidate, unit: str = "") -> Notice:
    mention = lengths_of(words, unit)
    return Notice(mention.readings, mention.in_business_days)


def why_missing(words: Candidate) -> str:
    return BLANK_OR_REDACTED if re.search(rf"(?i){BLANK}|\*", words.words) else ""

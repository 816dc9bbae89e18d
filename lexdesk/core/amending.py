"""Whether a document is an amendment, and what it says of the agreement that it amends."""

import re
from dataclasses import dataclass
from datetime import date

from lexdesk.core.analysis import Analysis
from lexdesk.core.companies import comparable
from lexdesk.core.dates import find_dates
from lexdesk.core.numbers import CARDINAL, ORDINAL, number

_OPENING = 3500  # characters: the preamble and the first recitals
_KIND = r"(?:amendment|addendum|amending agreement|modification|variation|supplement|extension|renewal|change order)"
_IN_A_TITLE = re.compile(
    rf"(?i)\bamendment\b|\baddendum\b|\b{_KIND}(?: (?:no|number|to|of|agreement|letter|notice)\b|\W*\d*$)"
)
_NAMES_ITSELF = re.compile(
    rf"(?i)\bthis (?:is the )?[“\"]?(?:(?:{ORDINAL}|\d+\w\w) )?(?:(amendment|addendum)|agreement)\b"
)
_NUMBERED = re.compile(
    rf"(?i)\b({ORDINAL}|\d{{1,2}}(?=st|nd|rd|th))\w* {_KIND}|{_KIND}\W*(?:n\w*\W*)?(\d{{1,2}}|{CARDINAL})\b"
)
_MADE_ON = re.compile(
    r"(?i)\b(?:agreement|contract|lease|licen[cs]e|order|terms)\b.{0,200}\b(?:dated?|entered|made|as of)\b.{0,30}$"
)
_OF_THE_TERM = re.compile(
    r"(?i)\b(?:renew|(?:extend|extension)\w* (?:\w+ ){0,3}term\b|term\b[^.]{0,80}(?:extend|expire|until|through))"
)
_MADE = re.compile(r"(?i).{0,160}\b(?:entered into|executed|signed)\b")


@dataclass(frozen=True, slots=True)
class Amending:
    opening: str  # in the form that `comparable` gives
    cited: tuple[date, ...]  # the days on which it says that earlier documents were made
    number: int | None  # 4 for a fourth amendment
    speaks_of_the_term: bool


def amending(analysis: Analysis) -> Amending | None:
    """None for an agreement that stands alone, as an amended and restated one does."""
    title = " ".join(_values(analysis, "document_name"))
    text = analysis.document.text.replace("\n", " ")
    opening = text[:_OPENING]
    named = _NAMES_ITSELF.search(opening)
    if "restate" in title.lower() or not (_IN_A_TITLE.search(title) or (named and named[1])):
        return None
    own = {*_values(analysis, "agreement_date"), *_values(analysis, "effective_date")}
    cited = [
        day
        for mention in find_dates(opening)
        if _MADE_ON.search(opening[max(mention.start - 250, 0) : mention.start]) or _MADE.match(opening, mention.end)
        for day in mention.readings
    ]
    numbered = _NUMBERED.search(f"{title} | {opening[:500]}")
    return Amending(
        comparable(opening),
        tuple(day for day in cited if day.isoformat() not in own),
        number(numbered[1] or numbered[2]) if numbered else None,
        bool(_OF_THE_TERM.search(text)),
    )


def _values(analysis: Analysis, field_id: str) -> tuple[str, ...]:
    return analysis.answers[field_id].values if field_id in analysis.answers else ()

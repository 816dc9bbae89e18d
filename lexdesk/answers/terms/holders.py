"""Who holds the right that a sentence gives: either party, or one by its defined name."""

import re
from collections.abc import Iterable

EITHER = "either party"
MAY = (
    r"(?:may|can|(?:shall|will|each) (?:\w+ )?(?:have|be entitled|be free|be permitted)|has|have|reserves?|retains?"
    r"|(?:is|are) (?:entitled|free))"
)
_BOTH = re.compile(
    r"(?i)\b(?:either|each|any|both|one)(?: one)?(?: of)?(?: the)? (?:\w+ )?(?:part(?:y|ies)|side|of us)"
    r"|\b(?:a|the) part(?:y|ies)\b(?! [a-d]\b)|^either\b|\bby either\b|^each of"
)
_NAME = (
    r"(?!(?:If|The|THE|In|Upon|Provided)\b)(?:\b[Yy]ou\b|\b[Ww]e\b|\bus\b"
    r"|\b(?:[A-Z][\w&.@'-]*|[a-z]+[A-Z][\w.]*|[a-z-]+\.com)(?: (?:of )?(?!MAY|SHALL|OR\b|AT\b)[A-Z][\w&.-]*){0,4})"
)
_NAMES = rf"(?P<name>{_NAME})(?P<other>,? (?i:or|and) (?:by )?(?:the )?{_NAME})?"
_SUBJECT = re.compile(
    rf"{_NAMES},?(?: \([^()]*\))?(?:, [^,]{{1,60}},)?(?: also)? (?i:{MAY}|desires|wishes|gives|giving)\b"
    r"(?!(?: also)? be\b)"
)
_AGENT = re.compile(
    rf"\b(?i:by|option of|discretion of):? (?:\(\w+\) )?(?:(?:the |a )?vote of [^,;]{{0,80}}?)?(?:the )?{_NAMES}"
)
_BY_ANOTHER = re.compile(r"\bor (?:\(\w+\) )?(?:(?:on|upon) [^;()]{0,60})?by (?:the )?[A-Z]")
_NOT_A_NAME = re.compile(
    r"(?i)\b(?:agreement|contract|section|term|date|notice|period|services?|written|it|this|such)$"
)


def holder(texts: Iterable[str]) -> str:
    """From the first of the texts that names one. It is empty if none does."""
    for text in texts:
        named = [match for pattern in (_SUBJECT, _AGENT) for match in pattern.finditer(text)]
        first = min((one for one in named if not _NOT_A_NAME.search(one["name"])), key=re.Match.start, default=None)
        both = _BOTH.search(text)
        if _BY_ANOTHER.search(text) and first and first.re is _AGENT:
            return EITHER
        if both and (not first or both.start() <= first.end("name")):
            return EITHER
        if first:
            return EITHER if first["other"] else first["name"].rstrip(".")
    return ""

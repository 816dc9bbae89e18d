"""Where the name of a company or a person begins and ends."""

import re

from lexdesk.core.companies import has_legal_form

_WORD = r"[A-ZÀ-Þ][\w&'.-]*"
_NAME = rf"{_WORD}(?:,? (?:(?:of|&|de|van|von|for) )?{_WORD}){{1,7}}"
_BEFORE_BRACKET = re.compile(rf"({_NAME}),? \((?:the |hereinafter )*\"?$")
_AFTER_LABEL = re.compile(rf" ?[:|] ({_NAME})")
_FURTHER_WORD = re.compile(rf",? {_WORD}(?:/S)?")
_MOST_FURTHER_WORDS = 3


def end_of_name(text: str, start: int, end: int) -> int:
    """A name that stops short of its legal form goes on to it."""
    at, reached = end, end
    for _ in range(_MOST_FURTHER_WORDS):
        if not (word := _FURTHER_WORD.match(text, at)):
            break
        at = word.end()
        if has_legal_form(text[start:at]):
            reached = at
        elif word[0].startswith(",") or has_legal_form(text[start:reached]):
            break
    return reached


def name_beside(text: str, start: int, end: int) -> tuple[int, int] | None:
    """The name that the words from `start` to `end` define: before their bracket, or after them as a label."""
    match = _BEFORE_BRACKET.search(text, max(start - 120, 0), max(start, 0)) or (
        _AFTER_LABEL.match(text, end) if start >= 0 else None
    )
    return match.span(1) if match else None

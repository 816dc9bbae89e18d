"""Where the name of a company or a person begins and ends."""

import re
from collections.abc import Iterable

import numpy as np

from lexdesk.core.companies import company_key, has_legal_form
from lexdesk.core.document import Document, Span

_WORD = r"[A-ZÀ-Þ][\w&'.-]*"
_NAME = rf"{_WORD}(?:,? (?:(?:of|&|de|van|von|for) )?{_WORD}){{1,7}}"
_BEFORE_BRACKET = re.compile(rf"({_NAME}),? \((?:the |hereinafter )*\"?$")
_AFTER_LABEL = re.compile(rf" ?[:|] ({_NAME})")
_FURTHER_WORD = re.compile(rf",? {_WORD}(?:/S)?| ?\({_WORD}(?: {_WORD})?\)")
_NUMBER = re.compile(
    r"(?:-\d+)+|(?i:(?<=local)|(?<=lodge)|(?<=chapter)|(?<=district)|(?<= no))\.? (?:No\. ?|#)?\d{1,4}\b(?! [A-Z][a-z])"
)
_PARTY_NUMBER = re.compile(r"\(?\w{0,2}\) ")
_FIRST_WORD = re.compile(
    r"(?<![^ ])(?<![^a-z,] )(?!(?:Between|And|By|For|The|To|Dear|Mrs?|Ms|Dr) )[A-ZÀ-Þ][a-zß-ÿ]+(?:'s)? $"
)
_LONGEST_WORD = 30
_MOST_FURTHER_WORDS = 4
_COLUMN_GAP = 2.0  # in ems; justified text is never spread so far


def start_of_name(text: str, start: int, earliest: int) -> int:
    """Past the number of a list of parties, or back over a first word that begins no earlier than `earliest`."""
    if numbered := _PARTY_NUMBER.match(text, start):
        return numbered.end()
    first = _FIRST_WORD.search(text, max(start - _LONGEST_WORD, 0), start)
    return first.start() if first and first.start() >= earliest else start


def end_of_name(text: str, start: int, end: int) -> int:
    """Where a name ends, extended over its number or a legal form such as "Inc."."""
    if numbered := _NUMBER.match(text, end):
        end = numbered.end()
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


def column_starts(document: Document, spans: tuple[Span, ...]) -> list[int]:
    """Where, in the spans' running text, a word stands far to the right of the one before it."""
    starts, offset = [], 0
    for span in spans:
        words = document.words_in(span)
        is_level = np.abs(words["y1"][1:] - words["y1"][:-1]) < words["size"][1:] / 2
        is_apart = words["x0"][1:] - words["x1"][:-1] > _COLUMN_GAP * words["size"][1:]
        starts += (words["start"][1:][is_level & is_apart] - span.start + offset).tolist()
        offset += span.end - span.start + 1
    return starts


def joins_of(words: str, known: Iterable[str]) -> list[int]:
    """Where the words are two names run together: both are known, or one is and the first has its legal form."""
    keys = set(map(company_key, known)) - {company_key(words)}
    for space in reversed(list(re.finditer(" +(?:and )?", words, re.IGNORECASE))):
        first, second = words[: space.start()], words[space.end() :]
        count = (company_key(first) in keys) + (company_key(second) in keys)
        if count + has_legal_form(first) > 1 and " " in second and not has_legal_form(f"{first} {second.split()[0]}"):
            return [space.start(), space.end()]
    return []

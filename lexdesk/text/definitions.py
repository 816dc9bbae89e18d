"""Finds what a defined term stands for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexdesk.text.sentences import Sentence
from lexdesk.text.tokens import plain

_MEANS = (
    r"(?: (?:of|for) (?:this|the)(?: \w+){1,3}?)?(?: \([^()]{0,50}\))?"
    r"(?:[,:]? (?:shall (?:mean|be)|means?|is|will be)\b:?|:| [-–] | (?=\d))"
)
_POINTS_ELSEWHERE = re.compile(
    r"(?i).{0,40}\b(?:set (?:forth|out)|given|specified|ascribed|defined|stated|shown|assigned) "
    r"(?:to (?:it|such term) )?(?:in|on|at)\b(?! the sign)"
)


class Meaning(NamedTuple):
    """Characters of a sentence."""

    row: int
    start: int
    end: int
    is_behind: bool = False  # the name follows in brackets, so the last words are the ones that it names


def meanings(sentences: Sequence[Sentence], name: str) -> Iterator[Meaning]:
    """In the order of the contract. A definition that only points elsewhere is left out."""
    term = re.escape(name)
    ahead = re.compile(rf"(?i)(?:^(?:the )?|\"|[.;:\d] )(?:{term})\"?{_MEANS}")
    behind = re.compile(
        rf"(?i)\((?:[^()]{{0,60}}\"|(?:hereinafter [\w ]{{0,30}})?(?:the )?){term}[,.]?[\")]|, the \"{term}"
    )
    as_label = re.compile(rf"(?i)(?:^|[.:,] )\"?{term}\"?[.:]$")
    for row, sentence in enumerate(sentences):
        if name.lower() in sentence.text.lower():
            text = plain(sentence.text)
            if (match := ahead.search(text)) and text[match.end() :].strip():
                if not _POINTS_ELSEWHERE.match(text, match.end()):
                    yield Meaning(row, match.end(), len(text))
            elif match := behind.search(text):
                yield Meaning(row, 0, match.start(), is_behind=True)
        elif as_label.search(plain(sentence.context[-len(name) - 6 :])) and not _POINTS_ELSEWHERE.match(sentence.text):
            yield Meaning(row, 0, len(sentence.text))

"""The words to quote for a sentence: itself, or with its lead-in and list, or with its other halves."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.document import ILLEGIBLE_FROM, Document, Span, Style
from lexdesk.core.outline import Outline
from lexdesk.text.sentences import MAX_CHARACTERS, Sentence

_GOES_ON = re.compile(r"(?:[:;,]|\band|\bor)$")
_ENDED = re.compile(r"""[.!?]["”’')\]]*$""")
_MOST_JOINED = 3  # parts of a very long sentence


def quoted_together(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """A lead-in comes with its list if that is short: an item says little without it. A cut sentence is made whole."""
    for run in _runs(sentences, lambda run, after: _is_cut(run, after) or _is_open_list(run)):
        if sum(len(sentence.text) for sentence in run) <= MAX_CHARACTERS:
            yield run
        else:
            yield from _runs(run, _is_cut)


def _runs(sentences: Sequence[Sentence], goes_on: Callable[[list[Sentence], Sentence], bool]) -> list[list[Sentence]]:
    runs: list[list[Sentence]] = []
    for sentence in sentences:
        if runs and goes_on(runs[-1], sentence):
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    return runs


def _is_cut(run: list[Sentence], after: Sentence) -> bool:
    return run[-1].section == after.section and not _ENDED.search(run[-1].text) and len(run) < _MOST_JOINED


def _is_open_list(run: list[Sentence]) -> bool:
    return run[0].text.endswith(":") and bool(_GOES_ON.search(run[-1].text))


def quote_spans(run: Sequence[Sentence], outline: Outline) -> list[Span]:
    """From the first word to the last, with the items' numbers and without page furniture."""
    first, last = run[0].spans[0].start, run[-1].spans[-1].end
    sections = dict.fromkeys(sentence.section for sentence in run)
    spans = (span for section in sections for span in outline.sections[section].spans)
    return [Span(max(start, first), min(end, last)) for start, end in spans if start < last and first < end]


def are_legible(document: Document, sentences: Sequence[Sentence]) -> NDArray[np.bool_]:
    """In English, and with few words that were poorly recognised."""
    words = document.words
    before = np.concatenate([[0], (words["style"] & int(Style.DOUBTFUL) > 0).cumsum()])
    firsts = words["end"].searchsorted([one.spans[0].start for one in sentences], "right")
    ends = words["start"].searchsorted([one.spans[-1].end for one in sentences])
    shares = (before[ends] - before[firsts]) / np.maximum(ends - firsts, 1)
    legible: NDArray[np.bool_] = (shares < ILLEGIBLE_FROM) & (not document.is_foreign)
    return legible

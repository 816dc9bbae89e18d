"""From an analysis to its prose. This loads the answers package, so only workers import it."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import ILLEGIBLE_FROM, Document, Span, Style
from lexdesk.core.outline import Outline
from lexdesk.teaching.features import Texts
from lexdesk.teaching.prose import PIECE, PLACE, Prose
from lexdesk.text.sentences import MAX_CHARACTERS, Sentence, split_sentences

_GOES_ON = re.compile(r"(?:[:;,]|\band|\bor)$")
_ENDED = re.compile(r"""[.!?]["”’')\]]*$""")
_MOST_JOINED = 3  # parts of a very long sentence
_JOINT = re.compile(r"(?<=[;:]) | (?=\((?:[a-hA-H\d]|[ivx]{1,4})\) \w)|(?<=,) (?=provided|except|unless|but )")
_SHORTEST_LIMB = 25  # characters


def prepare(analysis: Analysis) -> Prose:
    document, outline = analysis.document, analysis.outline
    sentences = split_sentences(document, outline)
    contexts: dict[str, int] = {}
    texts, rows, places = [], [], []
    for quote, run in enumerate(_quotes(sentences)):
        places += [(quote, run[0].section, *span) for span in _spans(run, outline)]
        for sentence in run:
            context = contexts.setdefault(sentence.context, len(contexts))
            pieces = _pieces(sentence.text)
            texts += pieces
            rows += [(sentence.spans[0].start, sentence.spans[-1].end, context, quote, False)] * len(pieces)
    table = np.array(rows, PIECE)
    table["context"] += len(texts)
    table["is_sure"] = (_doubtful_shares(document, table) < ILLEGIBLE_FROM) & (not document.is_foreign)
    is_whole = bool(sentences) and not document.is_foreign and not document.is_partly_read
    return Prose(Texts.of([*texts, *contexts]), table, np.array(places, PLACE), is_whole)


def _quotes(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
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


def _pieces(sentence: str) -> list[str]:
    """The sentence, and each limb of a long one, in which a few telling words would otherwise drown."""
    limbs, start = [], 0
    for joint in _JOINT.finditer(sentence):
        if joint.start() - start >= _SHORTEST_LIMB <= len(sentence) - joint.end():
            limbs.append(sentence[start : joint.start()])
            start = joint.end()
    return [sentence, *limbs, sentence[start:]] if limbs else [sentence]


def _spans(run: Sequence[Sentence], outline: Outline) -> list[Span]:
    """From the first word to the last, with the items' numbers and without page furniture."""
    first, last = run[0].spans[0].start, run[-1].spans[-1].end
    sections = dict.fromkeys(sentence.section for sentence in run)
    spans = (span for section in sections for span in outline.sections[section].spans)
    return [Span(max(start, first), min(end, last)) for start, end in spans if start < last and first < end]


def _doubtful_shares(document: Document, sentences: NDArray[np.void]) -> NDArray[np.float64]:
    words = document.words
    before = np.concatenate([[0], (words["style"] & int(Style.DOUBTFUL) > 0).cumsum()])
    firsts, ends = words["end"].searchsorted(sentences["start"], "right"), words["start"].searchsorted(sentences["end"])
    shares: NDArray[np.float64] = (before[ends] - before[firsts]) / np.maximum(ends - firsts, 1)
    return shares

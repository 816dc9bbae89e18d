"""A contract's wording as one running text, which is what the grammars read, and the way back to the document."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.answer import Evidence
from lexdesk.core.document import CautionKind, Document, Span, Style, narrow
from lexdesk.core.outline import Outline, Section
from lexdesk.text.sentences import Sentence

Scores = Mapping[str, NDArray[np.floating[Any]]]

# One character for one, so that offsets hold. A dotted capital I would grow when put in lower case.
_PLAIN = tuple(zip("“”„ʺ″‘’`´（）：，‐‑\xad\xa0İ", '"""""\'\'\'\'():,--- I', strict=True))
_TYPED_UNDERLINE = re.compile(r"(?:\s-{3,})+(?=\s|$)")
_LABEL_START = re.compile(
    r"[\n\t](?=(?:\d{1,2}(?:\.\d{1,2})?\.? |[a-z]\. )?\"?[A-Z][^\n\t:]{2,70}?(?:[\n\t:]|\Z| [-–\d]))"
)
_CELL_GAP = 1.6  # in ems


class Range(NamedTuple):
    """Characters of the running text, as a Span is of the document's text."""

    start: int
    end: int

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end


class Wording:
    """`text`, `lower` and `layout` have the same offsets. Only `layout` breaks lines (\\n) and cells (\\t)."""

    def __init__(self, document: Document, outline: Outline, sentences: Sequence[Sentence], scores: Scores) -> None:
        self.document, self.outline, self.scores = document, outline, scores
        pieces = [
            (span, index)
            for index, section in enumerate(outline.sections)
            if not section.kind.is_aside
            for span in _without_underlines(document, section.spans)
        ]
        self._spans = [span for span, _ in pieces]
        self._sections = [index for _, index in pieces]
        self._starts = list(accumulate((span.end - span.start + 1 for span in self._spans), initial=0))
        self._in_document_order = sorted((span.start, index) for index, span in enumerate(self._spans))
        with_cells = _mark_cells(document)
        for fancy, plain in _PLAIN:  # several times quicker than str.translate
            with_cells = with_cells.replace(fancy, plain)
        is_beside = {span.start for span, index in pieces if outline.sections[index].label}
        is_beside -= {line.span.start for line in document.lines}
        self.layout = "".join("\n\t"[start in is_beside] + with_cells[start:end] for start, end in self._spans)[1:]
        self.text = self.layout.replace("\n", " ").replace("\t", " ")
        self.lower = self.text.lower()
        self.sentences = [self.range_of(Span(one.spans[0].start, one.spans[-1].end)) for one in sentences]
        self._sentence_starts = [sentence.start for sentence in self.sentences]

    @cached_property
    def label_starts(self) -> list[int]:
        """Where a line or a cell begins as the label in a form might."""
        return [match.start() for match in _LABEL_START.finditer("\n" + self.layout)]

    def sentences_with(self, words: Iterable[str], cue: re.Pattern[str], limit: int) -> list[Range]:
        """The first sentences that match `cue`. Each must hold one of `words`, which are far quicker to look for."""
        offsets = (match.start() for word in words for match in re.finditer(word, self.lower))
        sentences = (self.sentences[index] for index in sorted(set(map(self.sentence_index, offsets))))
        return list(islice((one for one in sentences if cue.search(self.lower[one.start : one.end])), limit))

    def __getitem__(self, place: Range) -> str:
        return self.text[place.start : place.end]

    def before(self, offset: int, characters: int) -> str:
        return self.lower[max(offset - characters, 0) : offset]

    def after(self, offset: int, characters: int) -> str:
        return self.lower[offset : offset + characters]

    def range_of(self, span: Span) -> Range:
        """Where a span of the document stands. Furniture maps to the end of the wording before it."""
        return Range(self._offset_of(span.start), self._offset_of(span.end))

    def spans_of(self, place: Range) -> tuple[Span, ...]:
        first, last = self._piece_at(place.start), self._piece_at(place.end)
        origin = self._starts[first]
        return narrow(self._spans[first : last + 1], place.start - origin, place.end - origin)

    def evidence(self, place: Range, score: float) -> Evidence:
        return Evidence(self.spans_of(place), score, self._sections[self._piece_at(place.start)])

    def section_at(self, offset: int) -> Section:
        return self.outline.sections[self._sections[self._piece_at(offset)]]

    def paragraph_at(self, offset: int) -> Range:
        spans = self.section_at(offset).spans
        return self.range_of(Span(spans[0].start, spans[-1].end))

    def headings_at(self, offset: int) -> str:
        index = self._sections[self._piece_at(offset)]
        return " ".join(self.outline.sections[link].heading for link in (index, *self.outline.ancestors(index))).lower()

    def line_at(self, offset: int) -> Range:
        end = self.layout.find("\n", offset)
        return Range(self.layout.rfind("\n", 0, offset) + 1, len(self.layout) if end < 0 else end)

    def page_at(self, offset: int) -> int:
        piece = self._piece_at(offset)
        return self.document.page_at(self._spans[piece].start + offset - self._starts[piece])

    def sentence_index(self, offset: int) -> int:
        """Of the sentence that holds the offset, or else, as for a run-in heading, of the next one."""
        index = max(bisect_right(self._sentence_starts, offset) - 1, 0)
        return min(index + (offset >= self.sentences[index].end), len(self.sentences) - 1)

    def sentence_at(self, offset: int) -> Range:
        sentence = self.sentences[self.sentence_index(offset)]
        return Range(min(sentence.start, offset), max(sentence.end, offset))

    def score_at(self, field_id: str, offset: int) -> float:
        return float(self.scores[field_id][self.sentence_index(offset)])

    def likeliest(self, field_id: str, count: int, floor: float) -> list[tuple[Range, float]]:
        """The sentences that the models favour for a field, by falling score."""
        scores = self.scores[field_id]
        order = np.argsort(-scores, kind="stable")[:count].tolist()
        return [(self.sentences[index], float(scores[index])) for index in order if scores[index] >= floor]

    def is_poorly_read(self, span: Span) -> bool:
        words = self.document.words_in(span)
        return bool((words["style"] & Style.DOUBTFUL.value).any()) or any(
            caution.kind is CautionKind.POOR_OCR and (not caution.pages or np.isin(words["page"], caution.pages).any())
            for caution in self.document.cautions
        )

    def _piece_at(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self._spans)) - 1

    def _offset_of(self, document_offset: int) -> int:
        at = bisect_right(self._in_document_order, (document_offset, len(self._spans))) - 1
        piece = self._in_document_order[max(at, 0)][1]
        span = self._spans[piece]
        return self._starts[piece] + min(max(document_offset, span.start), span.end) - span.start


def outside_brackets(text: str) -> str:
    """The text with all that stands in round brackets, and the brackets, turned to spaces."""
    for _ in range(2):
        text = re.sub(r"\([^()]{0,400}\)", lambda match: " " * len(match[0]), text)
    return text


def squeezed(text: str) -> str:
    """Letters and digits only, for comparing names."""
    return re.sub(r"[\W_]+", "", text.lower())


def _without_underlines(document: Document, spans: Sequence[Span]) -> Iterator[Span]:
    """Typewritten contracts underline with a row of hyphens, which lands in mid-sentence."""
    for start, end in spans:
        for rule in _TYPED_UNDERLINE.finditer(document.text, start, end):
            if start < rule.start():
                yield Span(start, rule.start())
            start = rule.end() + 1
        if start < end:
            yield Span(start, end)


def _mark_cells(document: Document) -> str:
    left, right = document.words[:-1], document.words[1:]
    apart = (left["line"] == right["line"]) & (right["x0"] - left["x1"] > _CELL_GAP * left["size"])
    gaps = left["end"][apart & (left["end"] < right["start"])].tolist()
    starts, ends = [0, *(gap + 1 for gap in gaps)], [*gaps, len(document.text)]
    return "\t".join(document.text[start:end] for start, end in zip(starts, ends, strict=True))

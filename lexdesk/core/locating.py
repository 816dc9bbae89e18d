"""Finding places in one document: typed text, the word at a point, and what is selected between two words."""

import re
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from lexdesk.core.document import Document, Span, WordTable
from lexdesk.core.outline import Outline

# What a keyboard types, and what typesetting makes of it.
_LOOKALIKES = ("'‘’", '"“”', "-‐‑–—")
_PATTERNS = {mark: f"[{re.escape(group)}]" for group in _LOOKALIKES for mark in group}


class Locator:
    """Words are named by their index in `Document.words`."""

    def __init__(self, document: Document, outline: Outline) -> None:
        self.document = document
        self._furniture = sorted(
            span for section in outline.sections if section.kind.is_furniture for span in section.spans
        )
        self._page_starts = document.words["page"].searchsorted(np.arange(1, len(document.pages) + 2))

    def find(self, typed: str) -> list[Span]:
        """Every occurrence, in any case, across line ends, and across the headers and footers of a page break.

        OR, in capitals, separates things to find.
        """
        phrases = [words for phrase in re.split(r"(?<=\s)OR(?!\S)", typed) if (words := phrase.split())]
        if not phrases:
            return []
        pattern = re.compile("|".join(r"\s+".join(map(_word_pattern, words)) for words in phrases), re.IGNORECASE)
        found = {match.span() for match in pattern.finditer(self.document.text)}
        if any(len(words) > 1 for words in phrases):
            found.update(match.span() for match in pattern.finditer(self._text_without_furniture()))
        return [Span(*span) for span in sorted(found)]

    def text_edges(self) -> tuple[float, float] | None:
        """The left and right of the text on most pages, whatever strays into the margins."""
        words = self.document.words
        return (float(np.percentile(words["x0"], 0.2)), float(np.percentile(words["x1"], 99.8))) if len(words) else None

    def words_on(self, page: int) -> range:
        return range(self._page_starts[page - 1], self._page_starts[page])

    def word_at(self, page: int, x: float, y: float, reach: float = np.inf) -> int | None:
        """The nearest word within `reach` points, a word on the same line before any other."""
        on_page = self.words_on(page)
        if not on_page:
            return None
        across, down = _gaps(self.document.words[on_page.start : on_page.stop], x, y)
        nearest = int(np.lexsort((across, down))[0])
        return on_page[nearest] if max(across[nearest], down[nearest]) <= reach else None

    def word_from(self, offset: int) -> int:
        """The word that holds the character, or else the next one."""
        ends = self.document.words["end"]
        return min(int(ends.searchsorted(np.int32(offset), side="right")), len(ends) - 1)

    def first_letter(self, word: int) -> int:
        """The offset of a word's first letter, past any opening bracket or quotation mark."""
        start, end = (int(self.document.words[edge][word]) for edge in ("start", "end"))
        return next((at for at in range(start, end) if self.document.text[at].isalnum()), start)

    def word_lines_away(self, word: int, lines: int) -> int:
        """The word above or below, as a text cursor would move."""
        row = self.document.words[word]
        line = self.document.lines[min(max(int(row["line"]) + lines, 0), len(self.document.lines) - 1)]
        across, _ = _gaps(self.document.words[line.first_word : line.end_word], (row["x0"] + row["x1"]) / 2, 0)
        return line.first_word + int(across.argmin())

    def between(self, one: int, other: int) -> tuple[Span, ...]:
        """From one word to the other, in either order."""
        words = self.document.words
        return self.running_text(Span(int(words["start"][min(one, other)]), int(words["end"][max(one, other)])))

    def running_text(self, span: Span) -> tuple[Span, ...]:
        """The span less the headers and footers that interrupt it."""
        pieces, start = [], span.start
        first, end = (bisect_left(self._furniture, (offset,)) for offset in (span.start + 1, span.end))
        for furniture in self._furniture[first:end]:
            if furniture.end < span.end:
                pieces.append(Span(start, furniture.start - 1))
                start = furniture.end + 1
        pieces.append(Span(start, span.end))
        return tuple(piece for piece in pieces if piece.start < piece.end)

    def page_span(self, page: int) -> Span:
        """The page's text, which is empty for a page without words."""
        on_page, words = self.words_on(page), self.document.words
        return Span(int(words["start"][on_page[0]]), int(words["end"][on_page[-1]])) if on_page else Span(0, 0)

    def on_page(self, page: int, spans: Sequence[Span]) -> list[Span]:
        """The parts of the spans that lie on the page."""
        first, last = self.page_span(page)
        return [Span(max(start, first), min(end, last)) for start, end in spans if start < last and first < end]

    def _text_without_furniture(self) -> str:
        """The text with headers and footers replaced by blanks, so that offsets are unchanged."""
        pieces: list[str] = []
        text, start = self.document.text, 0
        for furniture in self._furniture:
            pieces += (text[start : furniture.start], " " * (furniture.end - furniture.start))
            start = furniture.end
        return "".join((*pieces, text[start:]))


def _word_pattern(word: str) -> str:
    return "".join(_PATTERNS.get(letter, re.escape(letter)) for letter in word)


def _gaps(words: WordTable, x: float, y: float) -> tuple[np.ndarray, np.ndarray]:
    """How far the point lies outside each word's box, across and down."""
    across = np.maximum(words["x0"] - x, x - words["x1"]).clip(0)
    down = np.maximum(words["y0"] - y, y - words["y1"]).clip(0)
    return across, down

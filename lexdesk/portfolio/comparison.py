"""Two texts compared word by word."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Span

_WORD = re.compile(r"\S+")
_PLAIN = str.maketrans("“”„‘’‐‑–—", '"""\'\'----')
_STRAY_WORDS = 2  # this many equal words between two longer changes are a coincidence


class Edit(StrEnum):
    SAME = "same"
    REMOVED = "removed"
    ADDED = "added"


class Piece(NamedTuple):
    """`text` ends with the space or newline that follows it."""

    edit: Edit
    text: str
    old: Span | None
    new: Span | None


@dataclass(frozen=True, slots=True)
class Comparison:
    pieces: tuple[Piece, ...]

    @property
    def changes(self) -> int:
        """The number of places that differ."""
        return sum(not is_same for is_same, _ in groupby(piece.edit is Edit.SAME for piece in self.pieces))


class _Word(NamedTuple):
    text: str
    start: int
    gap: str


class DiffBlock(NamedTuple):
    is_same: bool
    old: range
    new: range

    @property
    def size(self) -> int:
        return max(len(self.old), len(self.new))


def compare_texts(old: str, new: str) -> Comparison:
    """Case, spacing, and the shapes of quotation marks and dashes don't count."""
    return _compare(*(_paragraph(text, [Span(0, len(text))]) for text in (old, new)))


def compare_contracts(old: Analysis, new: Analysis) -> Comparison:
    return _compare(_body(old), _body(new))


def _body(analysis: Analysis) -> list[_Word]:
    sections = [section for section in analysis.outline.sections if not section.kind.is_furniture]
    return [word for section in sections for word in _paragraph(analysis.document.text, section.spans, "\n")]


def _paragraph(text: str, spans: Sequence[Span], ending: str = " ") -> list[_Word]:
    words = [_Word(match[0], match.start(), " ") for span in spans for match in _WORD.finditer(text, *span)]
    return [*words[:-1], *(word._replace(gap=ending) for word in words[-1:])]


def _compare(old: list[_Word], new: list[_Word]) -> Comparison:
    pieces = []
    for block in blocks_of([_plain(word.text) for word in old], [_plain(word.text) for word in new]):
        before, after = old[block.old.start : block.old.stop], new[block.new.start : block.new.stop]
        if block.is_same:
            pieces.append(Piece(Edit.SAME, _text(after), _span(before), _span(after)))
            continue
        if before:
            pieces.append(Piece(Edit.REMOVED, _text(before), _span(before), None))
        if after:
            pieces.append(Piece(Edit.ADDED, _text(after), None, _span(after)))
    return Comparison(tuple(pieces))


def blocks_of(old: Sequence[str], new: Sequence[str]) -> list[DiffBlock]:
    """Stretches of words that are the same, and those between them."""
    codes: dict[str, int] = {}
    coded = [[codes.setdefault(word, len(codes)) for word in words] for words in (old, new)]
    blocks = _merged(
        DiffBlock(edit.tag == "equal", range(edit.src_start, edit.src_end), range(edit.dest_start, edit.dest_end))
        for edit in Levenshtein.opcodes(coded[0], coded[1])
    )
    for index in range(1, len(blocks) - 1):
        before, block, after = blocks[index - 1 : index + 2]
        if block.is_same and block.size <= _STRAY_WORDS and min(before.size, after.size) > block.size:
            blocks[index] = block._replace(is_same=False)
    return _merged(blocks)


def _merged(blocks: Iterable[DiffBlock]) -> list[DiffBlock]:
    runs = [list(run) for _, run in groupby(blocks, lambda block: block.is_same)]
    return [
        DiffBlock(run[0].is_same, range(run[0].old.start, run[-1].old.stop), range(run[0].new.start, run[-1].new.stop))
        for run in runs
    ]


def in_plain_marks(word: str) -> str:
    return word.translate(_PLAIN)


def _plain(word: str) -> str:
    return in_plain_marks(word.casefold()).strip("_")


def _text(words: list[_Word]) -> str:
    return "".join(word.text + word.gap for word in words)


def _span(words: list[_Word]) -> Span:
    return Span(words[0].start, words[-1].start + len(words[-1].text))

"""From a comparison to the runs of text that show it."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lexdesk.core.document import Span
from lexdesk.portfolio.comparison import Comparison, Edit

_CONTEXT = 160  # characters kept on each side of a difference
_WORTH_FOLDING = 200


class MarkedRun(NamedTuple):
    text: str
    edit: Edit | None  # None is a remark of ours, and no part of either text
    difference: int | None = None


class Difference(NamedTuple):
    """Where it is in each text. A side that lacks the words has an empty span, at the place where they would be."""

    old: Span
    new: Span


def differences(comparison: Comparison) -> list[Difference]:
    found, old, new = [], Span(0, 0), Span(0, 0)
    for is_same, pieces in groupby(comparison.pieces, lambda piece: piece.edit is Edit.SAME):
        old, new = Span(old.end, old.end), Span(new.end, new.end)
        for piece in pieces:
            old, new = piece.old or old, piece.new or new
        if not is_same:
            found.append(Difference(old, new))
    return found


def redline(comparison: Comparison, *, folded: bool) -> Iterator[MarkedRun]:
    """Both texts in one. `folded` leaves out the middle of each long stretch that is the same."""
    number, last = 0, len(comparison.pieces) - 1
    for place, piece in enumerate(comparison.pieces):
        if piece.edit is not Edit.SAME:
            yield MarkedRun(piece.text, piece.edit, number)
            continue
        number += place > 0
        if folded:
            yield from _fold(piece.text, keeps_start=place > 0, keeps_end=place < last)
        else:
            yield MarkedRun(piece.text, Edit.SAME)


def one_side(text: str, comparison: Comparison, edit: Edit) -> Iterator[MarkedRun]:
    """The old text with what was REMOVED from it, or the new one with what was ADDED."""
    shown = 0
    for piece in comparison.pieces:
        if piece.edit is edit and (span := piece.old or piece.new):
            yield MarkedRun(text[shown : span.start], Edit.SAME)
            yield MarkedRun(text[span.start : span.end], edit)
            shown = span.end
    yield MarkedRun(text[shown:], Edit.SAME)


def _fold(text: str, keeps_start: bool, keeps_end: bool) -> Iterator[MarkedRun]:
    """Cuts at the ends of paragraphs where those are near, or else between words."""
    start, end = 0, len(text)
    if keeps_start:
        start = text.find("\n", 0, _CONTEXT) + 1 or text.rfind(" ", 0, _CONTEXT) + 1
    if keeps_end:
        near = max(len(text) - _CONTEXT, 0)
        end = text.rfind("\n", near, -1) + 1 or text.find(" ", near) + 1
    if end - start < _WORTH_FOLDING:
        yield MarkedRun(text, Edit.SAME)
        return
    opening, closing = text[:start], text[end:]
    yield MarkedRun(f"{opening}…\n" if opening.endswith(" ") else opening, Edit.SAME)
    yield MarkedRun(f"{len(text[start:end].split()):,} words the same\n", None)
    yield MarkedRun(f"… {closing}" if closing and text[end - 1] == " " else closing, Edit.SAME)

"""Two versions as one text, which reads as the new one with its changes accepted and as the old with them rejected."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Indel

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Style
from lexdesk.core.outline import Section
from lexdesk.portfolio.comparison import Edit, blocks_of, in_plain_marks

_KEPT_STYLES = Style.BOLD | Style.ITALIC  # an underline would pass for an insertion


class TrackedRun(NamedTuple):
    edit: Edit
    text: str
    style: Style


class TrackedParagraph(NamedTuple):
    runs: list[TrackedRun]
    ending: Edit  # of the break that ends it
    section: Section


class _Token(NamedTuple):
    """A word, or with no text the end of a paragraph."""

    text: str
    style: int
    section: Section


def tracked_changes(old: Sequence[Analysis], new: Sequence[Analysis]) -> list[TrackedParagraph]:
    """A version may be in several parts. Capitals count, as they make a defined term; shapes of quotes don't."""
    paragraphs, runs = [], []
    # Whether the paragraph has a word yet, in the old version and in the new.
    old_has_begun = new_has_begun = False
    for edit, token in _edits(_paragraphs(old), _paragraphs(new)):
        is_old, is_new = edit is not Edit.ADDED, edit is not Edit.REMOVED
        if token.text:
            style = Style(token.style) & _KEPT_STYLES
            if space := _space(is_old and old_has_begun, is_new and new_has_begun):
                runs.append(TrackedRun(space, " ", style))
            runs.append(TrackedRun(edit, token.text, style))
        else:
            paragraphs.append(TrackedParagraph(_joined(runs), edit, token.section))
            runs = []
        old_has_begun = bool(token.text) if is_old else old_has_begun
        new_has_begun = bool(token.text) if is_new else new_has_begun
    return paragraphs


def _space(in_old: bool, in_new: bool) -> Edit | None:
    return Edit.SAME if in_old and in_new else Edit.REMOVED if in_old else Edit.ADDED if in_new else None


def _joined(runs: list[TrackedRun]) -> list[TrackedRun]:
    alike = groupby(runs, lambda run: (run.edit, run.style))
    return [TrackedRun(edit, "".join(run.text for run in group), style) for (edit, style), group in alike]


def _paragraphs(parts: Sequence[Analysis]) -> list[list[_Token]]:
    paragraphs = []
    for analysis in parts:
        for section in (one for one in analysis.outline.sections if not one.kind.is_furniture):
            tokens: list[_Token] = []
            reached = -1
            for span in section.spans:
                for start, end, style in analysis.document.words_in(span)[["start", "end", "style"]].tolist():
                    is_continued = start == reached  # its line ended in mid-word
                    text = (tokens.pop().text if is_continued else "") + analysis.document.text[start:end]
                    tokens.append(_Token(text, style, section))
                    reached = end
            paragraphs.append([*tokens, _Token("", 0, section)])
    return paragraphs


def _edits(old: list[list[_Token]], new: list[list[_Token]]) -> Iterator[tuple[Edit, _Token]]:
    """Whole paragraphs are matched first, so that a new clause borrows no words from its neighbours."""
    codes: dict[tuple[str, ...], int] = {}
    old_codes, new_codes = ([codes.setdefault(_keys(one), len(codes)) for one in side] for side in (old, new))
    for is_same, group in groupby(Indel.opcodes(old_codes, new_codes), lambda step: step.tag == "equal"):
        steps = list(group)
        before = [token for one in old[steps[0].src_start : steps[-1].src_end] for token in one]
        after = [token for one in new[steps[0].dest_start : steps[-1].dest_end] for token in one]
        yield from ((Edit.SAME, token) for token in after) if is_same else _word_edits(before, after)


def _word_edits(old: list[_Token], new: list[_Token]) -> Iterator[tuple[Edit, _Token]]:
    for block in blocks_of(_keys(old), _keys(new)):
        if not block.is_same:
            yield from ((Edit.REMOVED, old[at]) for at in block.old)
        yield from ((Edit.SAME if block.is_same else Edit.ADDED, new[at]) for at in block.new)


def _keys(tokens: list[_Token]) -> tuple[str, ...]:
    return tuple(in_plain_marks(token.text) for token in tokens)

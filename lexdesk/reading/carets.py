"""Words inserted with a caret, as Acrobat's Insert Text and Replace Text tools do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from lexdesk.reading.cautions import REDACTION_MARK, REDLINE
from lexdesk.reading.characters import plain_word
from lexdesk.reading.page_resources import has_annotations
from lexdesk.reading.page_text import PageText, Run, Word
from lexdesk.reading.rendering import upright_matrix

_ICONS = (mupdf.PDF_ANNOT_CARET, mupdf.PDF_ANNOT_TEXT, mupdf.PDF_ANNOT_FILE_ATTACHMENT)
_NOT_SHOWN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW
_CLOSING = tuple(",.;:)]”’%")
_WIDTH = 0.1  # of an inserted word, which takes no room on the page


class Caret(NamedTuple):
    text: str
    rect: pymupdf.Rect  # in the file's own points


@contextmanager
def comments_hidden(pdf_page: pymupdf.Page) -> Iterator[list[Caret]]:
    """Yields the carets among them. OCR would take a caret for a comma, and a note's icon for a ticked box."""
    notes = pdf_page.annots(_ICONS) if has_annotations(pdf_page) else []
    shown = [(note, note.flags) for note in notes if not note.flags & _NOT_SHOWN]
    marks = (note for note, _ in shown if note.type[0] == mupdf.PDF_ANNOT_CARET)
    carets = [Caret(note.info["content"], note.rect) for note in marks if note.info["content"].strip()]
    for note, flags in shown:
        pdf_page.parent.xref_set_key(note.xref, "F", str(flags | mupdf.PDF_ANNOT_IS_HIDDEN))
    try:
        yield carets
    finally:
        for note, flags in shown:
            pdf_page.parent.xref_set_key(note.xref, "F", str(flags))


def with_insertions(pdf_page: pymupdf.Page, text: PageText, carets: list[Caret]) -> PageText:
    if not carets:
        return text
    to_page = pdf_page.rotation_matrix * upright_matrix(pdf_page, text.page)
    runs = [list(run) for run in text.runs]
    for caret in carets:
        _insert(runs, caret.text, caret.rect * to_page)
    return replace(text, runs=runs, cautions=tuple(dict.fromkeys((*text.cautions, REDLINE))))


def _insert(runs: list[Run], text: str, mark: pymupdf.Rect) -> None:
    """Acrobat centres a caret on the place and sets it on the baseline. Other programs draw a wide one from there."""
    y = (mark.y0 + mark.y1) / 2
    level = [run for run in runs if run[0].y0 < y < run[0].y1 + 0.5 * run[0].size]
    x = (mark.x0 + mark.x1) / 2 if not level or mark.width < 1.3 * level[0][0].size else mark.x0 + 2
    if not level:
        runs.append(_words(text, Word("", x, mark.y0, x, mark.y1, min(mark.height, 12)), x))
        return
    nearest = min(abs(run[0].baseline - y) for run in level)
    level = [run for run in level if abs(run[0].baseline - y) < nearest + 2]
    run = min(level, key=lambda run: max(run[0].x0 - x, x - run[-1].x1))
    if any(REDACTION_MARK in word.text and word.x0 < x < word.x1 for word in run):
        return
    at = sum((word.x0 + word.x1) / 2 < x for word in run)
    beside = run[max(at - 1, 0)]
    edge = beside.x1 if at else beside.x0
    # What is left of a replaced word may be only its full stop, which then follows the new word.
    if at and not beside.text.strip("".join(_CLOSING)):
        at, edge = at - 1, beside.x0
    elif at and beside.text.endswith(_CLOSING) and x < beside.x1 - 0.15 * beside.size:
        stem = beside.text.rstrip("".join(_CLOSING))
        run[at - 1 : at] = [beside._replace(text=stem), beside._replace(text=beside.text[len(stem) :], x0=edge)]
    words = _words(text, beside, edge)
    run[at:at] = words
    for seam in (at + len(words), at):
        if 0 < seam < len(run) and run[seam].text.startswith(_CLOSING):
            left, right = run[seam - 1 : seam + 1]
            run[seam - 1 : seam + 1] = [left._replace(text=left.text + right.text, x1=max(left.x1, right.x1))]


def _words(text: str, model: Word, x: float) -> Run:
    words = [plain for piece in text.split() for plain in plain_word(model._replace(text=piece, font="", style=0))]
    return [word._replace(x0=x, x1=x + _WIDTH, font=model.font) for word in words] or [model._replace(text="^")]

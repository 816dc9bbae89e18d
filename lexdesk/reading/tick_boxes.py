"""Tick boxes that are typed, drawn or form fields, each as a word of its own: ☐ or ☒."""

import re

import pymupdf

from lexdesk.core.document import Page
from lexdesk.core.tick_marks import BOXES, TICKED, UNTICKED
from lexdesk.reading.choices import ASKS_TO_CIRCLE, with_circled_choices, with_typed_buttons
from lexdesk.reading.page_content import Shape
from lexdesk.reading.page_resources import has_annotations
from lexdesk.reading.page_text import DESCENT, Area, Run, Word
from lexdesk.reading.rendering import capped_scale, grey_without_text

_TICKS = "Xx✓✔✗✘√×"
_SIGNS = re.compile(rf"[{BOXES}☑⊠⌧🗹🗷□❏❐❑❒◻]|[\[(_] ?[{_TICKS}] ?[\])_]")
_ALWAYS = (("[☐□❏❐❑❒◻]", UNTICKED), ("[☒☑⊠⌧🗹🗷]", TICKED))
# These mean other things too, and are boxes only on a page that has them both ticked and empty.
_IN_PAIRS = (
    (rf"\[ ?[{_TICKS}] ?\]", r"\[(?:[ |]{1,3}|_{1,3})?\]|(?<!\S)(?:\[ ?[|1J]|\| ?\])(?!\S)"),  # OCR reads bars
    (rf"(?<!\S)\( ?[{_TICKS}] ?\)", r"(?<!\S)\([ .-]{0,2}\):?"),
    (rf"(?<!\S)_+ ?[{_TICKS}] ?_+", r"(?<!\S)_{2,6}(?!\S)"),
    ("[■◼]", "[☐□◻]"),
)
_SMALLEST, _LARGEST = 6, 20  # points
_CHOICES = (pymupdf.mupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)


def with_typed_boxes(runs: list[Run], text: str) -> list[Run]:
    """`text` is that of the runs, with spaces between the words."""
    runs = with_typed_buttons(runs, text)
    has_list = "[ ]" in text and sum([word.text for word in run[:2]] == ["[", "]"] for run in runs) > 1
    if not has_list and not _SIGNS.search(text):
        return runs
    signs = [*_ALWAYS, *[(r"^\[ \]", UNTICKED)] * has_list]
    for ticked, empty in _IN_PAIRS:
        if re.search(ticked, text) and re.search(empty, text):
            signs += [(ticked, TICKED), (empty, UNTICKED)]
    pattern = re.compile("|".join(f"({sign})" for sign, _ in signs))
    return [_with_signs(run, pattern, [box for _, box in signs]) for run in runs]


def _with_signs(run: Run, pattern: re.Pattern[str], boxes: list[str]) -> Run:
    text = " ".join(word.text for word in run)
    found = list(pattern.finditer(text))
    if not found:
        return run
    letters = [(word, at) for word in run for at in range(len(word.text) + 1)]

    def piece(start: int, end: int, text: str) -> Word:
        (first, left), (last, right) = letters[start], letters[end - 1]
        x0 = first.x0 + (first.x1 - first.x0) * left / len(first.text)
        return first._replace(text=text, x0=x0, x1=last.x0 + (last.x1 - last.x0) * (right + 1) / len(last.text))

    words = [piece(*one.span(), boxes[(one.lastindex or 1) - 1]) for one in found]
    rest = pattern.sub(lambda one: " " * len(one[0]), text)
    return sorted(words + [piece(*one.span(), one[0]) for one in re.finditer(r"\S+", rest)], key=lambda word: word.x0)


def with_drawn_boxes(pdf_page: pymupdf.Page, page: Page, shapes: list[Shape], runs: list[Run], text: str) -> list[Run]:
    """Also those in form fields, and typed ones that were ticked afterwards."""
    boxes = _in_fields(pdf_page)
    small = [shape for shape in shapes if _SMALLEST - 2 < max(shape.x1 - shape.x0, shape.y1 - shape.y0) < _LARGEST]
    if _may_hold_a_square(small):
        boxes = _drawn(pdf_page, page) | boxes
    for word in (word for run in runs for word in run if word.text == UNTICKED) if UNTICKED in text else ():
        area = Area(word.x0, word.y0, word.x1, word.y1)
        strokes = (shape for shape in small if min(shape.x1 - shape.x0, shape.y1 - shape.y0) > 2.5)
        if not any(_holds(other, word) for other in boxes):
            boxes[area] = any(_holds(area, stroke) for stroke in strokes)
    loops = [Area(*one[:4]) for one in shapes if one.stroked and 8 < one.y1 - one.y0 < 40 and one.x1 - one.x0 < 250]
    if loops and ASKS_TO_CIRCLE.search(text):
        runs = with_circled_choices(runs, loops)
    return place_boxes(runs, boxes)


def place_boxes(runs: list[Run], boxes: dict[Area, bool]) -> list[Run]:
    """Each takes the place of any sign within it, and joins the line beside it."""
    for area, is_ticked in boxes.items():
        inside = [word for run in runs for word in run if _holds(area, word)]
        if any(word.text not in _TICKS + BOXES + "•" and len(word.text) > 1 for word in inside):
            continue  # a frame around a number or initials
        is_ticked = is_ticked or any(word.text != UNTICKED for word in inside)
        runs = [kept for run in runs if (kept := [word for word in run if word not in inside])]
        middle = (area.y0 + area.y1) / 2
        level = [run for run in runs if run[0].y0 - 1 < middle < run[0].y1 + 1]
        run = min(level, key=lambda run: max(run[0].x0 - area.x1, area.x0 - run[-1].x1), default=None)
        size = area.y1 - area.y0
        model = run[0] if run else Word("", 0, area.y0, 0, area.y1 + DESCENT * size, size)
        box = model._replace(text=TICKED if is_ticked else UNTICKED, x0=area.x0, x1=area.x1, style=0)
        if run and max(run[0].x0 - area.x1, area.x0 - run[-1].x1) < 1.2 * model.size:
            run[:] = sorted([*run, box], key=lambda word: word.x0)
        else:
            runs.append([box])
    return runs


def boxes_in(runs: list[Run]) -> list[Area]:
    return [Area(one.x0, one.y0, one.x1, one.y1) for run in runs for one in run if one.text in (TICKED, UNTICKED)]


def _holds(area: Area, item: Word | Shape) -> bool:
    return area.x0 - 1 < (item.x0 + item.x1) / 2 < area.x1 + 1 and area.y0 - 2 < (item.y0 + item.y1) / 2 < area.y1 + 2


def _in_fields(pdf_page: pymupdf.Page) -> dict[Area, bool]:
    """By the state that is shown: the buttons of a group share one value."""
    fields = pdf_page.widgets(_CHOICES) if has_annotations(pdf_page) else ()
    boxes = {}
    for field in fields:
        kind, state = pdf_page.parent.xref_get_key(field.xref, "AS")
        state = state[1:] if kind == "name" else field.field_value
        boxes[Area(*field.rect * pdf_page.rotation_matrix)] = state not in ("Off", "", None, False)
    return boxes


def _may_hold_a_square(small: list[Shape]) -> bool:
    """As one shape, or as four short rules."""
    sides = [(shape.x1 - shape.x0, shape.y1 - shape.y0) for shape in small]
    if any(abs(width - height) < 2 and width > _SMALLEST for width, height in sides):
        return True
    return not {round(width) for width, height in sides if height < 2}.isdisjoint(
        round(height) + slack for width, height in sides if width < 2 for slack in (-1, 0, 1)
    )


def _drawn(pdf_page: pymupdf.Page, page: Page) -> dict[Area, bool]:
    from lexdesk.reading.ocr.ink import find_blobs  # most files never need them
    from lexdesk.reading.ocr.rings import find_buttons
    from lexdesk.reading.ocr.squares import find_squares

    scale = capped_scale(page, 2.5, 4_000_000)
    grey, tall = grey_without_text(pdf_page, page, scale), 7.4 * scale
    squares = find_squares(grey, tall) + find_buttons(grey, find_blobs(grey), tall)
    return {Area(*(edge / scale for edge in area)): is_ticked for area, is_ticked in squares}

"""The words that a PDF page's text layer shows to a reader."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import median

import pymupdf

from lexdesk.core.document import Page
from lexdesk.reading.cautions import REDACTED, REDACTION_MARK, REDLINE
from lexdesk.reading.characters import is_plain, plain_word
from lexdesk.reading.conservation import LOST_TEXT, has_lost_words
from lexdesk.reading.covered_text import BLACKED_OUT, apply_covers, uncovered
from lexdesk.reading.font_maps import misnames_digits
from lexdesk.reading.garbling import is_garbled, mend_ligatures
from lexdesk.reading.joining import join_runs
from lexdesk.reading.page_content import PageContent, PaintedLine, Shape, Stretch, lightness
from lexdesk.reading.page_resources import has_annotations, picture_sizes
from lexdesk.reading.page_text import PageText, Run
from lexdesk.reading.ruled_text import apply_rules, drawn_rules
from lexdesk.reading.signing_marks import drawn_ink, signature_fields
from lexdesk.reading.tick_boxes import boxes_in, with_drawn_boxes, with_typed_boxes
from lexdesk.reading.turned_text import in_margin, is_prose, without_stamps

_WORDS_IN_A_TURNED_CLAUSE = 6
_DRAWN_LETTERS = 12
_TURN_FOR_DIRECTION = {(1.0, 0.0): 0, (0.0, -1.0): 90, (-1.0, 0.0): 180, (0.0, 1.0): 270}


def text_layer(pdf_page: pymupdf.Page) -> PageText:
    content = PageContent(pdf_page)
    turn = _upright_turn(pdf_page, content.lines)
    if not turn:
        return _read(pdf_page, content)
    rotation = pdf_page.rotation
    pdf_page.set_rotation((rotation + turn) % 360)
    try:
        upright = _read(pdf_page, PageContent(pdf_page))
    finally:
        pdf_page.set_rotation(rotation)
    return replace(upright, page=replace(upright.page, rotation=turn))


def _upright_turn(pdf_page: pymupdf.Page, lines: list[PaintedLine]) -> int:
    if all(line.is_level for line in lines):
        return 0
    words: Counter[int] = Counter({0: 1})
    for line in lines:
        turn = 0 if line.is_level else _quarter_turn(line)
        if turn is not None and line.stretches[0].opacity:
            words[turn] += len(line.words)
    turn, count = words.most_common(1)[0]
    return turn if count > 30 or not picture_sizes(pdf_page) else 0  # a stamp up the side of a scan decides nothing


def _quarter_turn(line: PaintedLine) -> int | None:
    return _TURN_FOR_DIRECTION.get((round(line.direction[0], 1), round(line.direction[1], 1)))


def _read(pdf_page: pymupdf.Page, content: PageContent) -> PageText:
    frame = pdf_page.rect
    page = Page(pdf_page.number + 1, frame.width, frame.height)
    fields = _typed_areas(pdf_page)
    lines = _without_watermarks([line for line in content.lines if line.is_level and not _is_prompt(line, fields)])
    stretches = [stretch for line in lines for stretch in line.stretches]
    struck = apply_rules(content, [stretch for stretch in stretches if not _is_typed(stretch, fields)])
    bars = apply_covers(pdf_page, content, stretches)

    runs = _runs([[stretch for stretch in line.stretches if stretch.opacity] for line in lines]) + _runs_of(bars)
    cells, turned = _turned(pdf_page, content, page)
    runs += cells
    text = " ".join([word.text for run in runs for word in run])
    shown = " ".join([word.text for stretch in stretches if stretch.opacity for word in stretch.words])
    is_incomplete = content.has_lost_words or has_lost_words(shown, text)
    runs = with_typed_boxes(mend_ligatures(runs, text), text)
    runs = with_drawn_boxes(pdf_page, page, content.shapes, runs, text)
    typed = [
        run for run in runs if fields and any(_holds(one, run[0].x0, run[-1].x1, run[0].baseline) for one in fields)
    ]
    blacked_out = bool(bars) or any(BLACKED_OUT in word.text for part in stretches if part.cuts for word in part.words)
    cautions = (REDLINE,) * struck + (REDACTED,) * blacked_out + (LOST_TEXT,) * is_incomplete
    ink = drawn_ink(pdf_page, page, content.shapes, runs)
    rules = drawn_rules(content.shapes, ink, boxes_in(runs) if any(shape.stroked for shape in content.shapes) else [])
    return PageText(
        page,
        runs,
        cautions,
        is_garbled(runs) or misnames_digits(pdf_page),
        typed,
        turned,
        rules,
        ink,
        signature_fields(pdf_page),
        _has_drawn_letters(content.shapes),
    )


def _has_drawn_letters(shapes: list[Shape]) -> bool:
    """Many small filled shapes of different widths and heights, standing on one line."""
    rows = defaultdict(list)
    for shape in shapes:
        if not shape.stroked and 3 < shape.y1 - shape.y0 < 20 and shape.x1 - shape.x0 < 20:
            rows[round(shape.y1)].append((round(shape.x1 - shape.x0, 1), round(shape.y0, 1)))
    long_rows = (zip(*row, strict=True) for row in rows.values() if len(row) >= _DRAWN_LETTERS)
    return any(len(set(widths)) > 5 and len(set(tops)) > 1 for widths, tops in long_rows)


def _without_watermarks(lines: list[PaintedLine]) -> list[PaintedLine]:
    """Slanted ones are gone already. A level one is far larger than the text, and pale or laid across other lines."""
    if not lines:
        return lines
    usual = median(line.stretches[0].size for line in lines)
    return [line for line in lines if line.stretches[0].size < max(2 * usual, 24) or not _is_overlay(line, lines)]


def _is_overlay(line: PaintedLine, lines: list[PaintedLine]) -> bool:
    first = line.stretches[0]
    top, left, right = first.baseline - 0.7 * first.size, line.box[0], line.box[2]
    crossed = sum(
        other is not line
        and top < other.stretches[0].baseline < first.baseline
        and left < other.box[2]
        and other.box[0] < right
        for other in lines
    )
    pale = 0 < first.opacity < 0.7 or 0.6 < lightness(first.colour) < 0.97
    return crossed >= 2 or (pale and (crossed > 0 or first.size >= 36))


def _typed_areas(pdf_page: pymupdf.Page) -> list[pymupdf.Rect]:
    if not has_annotations(pdf_page):
        return []
    typed = [*pdf_page.widgets(), *pdf_page.annots([pymupdf.mupdf.PDF_ANNOT_FREE_TEXT])]
    return [item.rect * pdf_page.rotation_matrix for item in typed]


def _holds(area: pymupdf.Rect, x0: float, x1: float, baseline: float) -> bool:
    return bool(area.x0 - 1 <= x0 and x1 <= area.x1 + 3 and area.y0 <= baseline <= area.y1 + 2)


def _is_typed(stretch: Stretch, fields: list[pymupdf.Rect]) -> bool:
    return bool(fields) and any(_holds(area, stretch.x0, stretch.x1, stretch.baseline) for area in fields)


def _is_prompt(line: PaintedLine, fields: list[pymupdf.Rect]) -> bool:
    """MuPDF draws this word into every signature field that has no picture of its own."""
    return bool(fields) and [word.text for word in line.words] == ["SIGN"] and _is_typed(line.stretches[0], fields)


def _runs(lines: list[list[Stretch]]) -> list[Run]:
    pieces = ([stretch.words for stretch in line if stretch.words] for line in lines)
    return _runs_of([join_runs(line) for line in pieces if line])


def _runs_of(raw_runs: list[Run]) -> list[Run]:
    runs = []
    for run in raw_runs:
        texts = [word.text for word in run]
        text = "".join(texts)
        if "" in texts or not is_plain(text, run[0].font):
            run = [plain for word in run for plain in plain_word(word)]
        if BLACKED_OUT in text:
            run = _with_redaction_marks(run)
        if run:
            runs.append(run)
    return runs


def _with_redaction_marks(run: Run) -> Run:
    marked: Run = []
    for word in run:
        if marked and word.text.startswith(BLACKED_OUT) and marked[-1].text.endswith(BLACKED_OUT):
            marked[-1] = marked[-1]._replace(text=marked[-1].text + word.text, x1=word.x1)
        else:
            marked.append(word)
    return [word._replace(text=re.sub(f"{BLACKED_OUT}+", REDACTION_MARK, word.text)) for word in marked]


def _turned(pdf_page: pymupdf.Page, content: PageContent, page: Page) -> tuple[list[Run], list[Run]]:
    """Headings that stand on end in a table, each as a short run at its foot; and other lines that are turned."""
    painted = [line for line in content.lines if not line.is_level and _is_print(line)]
    lines = [_with_true_boxes(line) for line in painted]
    if any(len(line) >= _WORDS_IN_A_TURNED_CLAUSE for line in lines) and is_prose(lines):
        return [], _runs_of(uncovered(pdf_page, content, lines))
    on_end = [words for line, words in zip(painted, lines, strict=True) if _quarter_turn(line)]
    askew = [words for line, words in zip(painted, lines, strict=True) if not _quarter_turn(line)]
    askew = [words for words in askew if any(len(word.text) > 2 for word in words)]  # a seal's letters stand singly
    cells = []
    for words in uncovered(pdf_page, content, [one for one in on_end if not in_margin(one[0].x0, one[0].x1, page)]):
        x0, x1, y1 = min(one.x0 for one in words), max(one.x1 for one in words), max(one.y1 for one in words)
        cells.append([word._replace(x0=x0, x1=x1, y0=y1 - word.size, y1=y1) for word in words])
    return _runs_of(cells), _runs_of(uncovered(pdf_page, content, without_stamps(askew, page)))


def _is_print(line: PaintedLine) -> bool:
    """A watermark is pale, or else large and no sentence."""
    first = line.stretches[0]
    is_dark = first.opacity * (1 - lightness(first.colour)) > (0.3 if _quarter_turn(line) else 0.4)
    return is_dark and bool(first.words) and (first.size < 20 or (first.size < 30 and is_prose([line.words])))


def _with_true_boxes(line: PaintedLine) -> Run:
    model = line.stretches[0].words[0]
    return [model._replace(text=text, x0=x0, y0=y0, x1=x1, y1=y1) for x0, y0, x1, y1, text, *_ in line.boxed_words]

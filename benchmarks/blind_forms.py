"""The order forms and signature pages of benchmarks/blind/forms, as PDFs with their right answers.

Each is an HTML file that holds its own answers. `data-cell` gives a value's label, `data-option` is "ticked" or
"unticked", and `<meta>` gives each signer and field. Boxes and ink are drawn where an empty span has such a class.
"""

import random
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import pymupdf
from bs4 import BeautifulSoup

from benchmarks.invented_forms.form import Form, Signer

FORMS = Path(__file__).parent / "blind" / "forms"
_MARGIN = 54
_BOX_SIDE = 8.5
_INKS = ((0.05, 0.1, 0.5), (0.1, 0.1, 0.1))
# Strokes, in fractions of the box's side. A tick made by hand overshoots.
_STROKES_IN_BOX: dict[str, list[list[tuple[float, float]]]] = {
    "box": [],
    "tick": [[(0.15, 0.5), (0.45, 0.9), (1.15, -0.15)]],
    "cross": [[(0, 0), (1, 1)], [(0, 1), (1, 0)]],
}


def blind_forms() -> list[Form]:
    return [read_form(path) for path in sorted(FORMS.glob("*.html"))]


def read_form(path: Path) -> Form:
    html = BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")
    return Form(
        cells=[(str(one["data-cell"]), one.get_text(" ")) for one in html.select("[data-cell]")],
        options=[(one.get_text(" "), one["data-option"] == "ticked") for one in html.select("[data-option]")],
        signers=[
            Signer(party, state == "signed", name, date.fromisoformat(day) if day else None)
            for party, state, name, day in _meta(html, "signer")
        ],
        fields={field_id: tuple(values) for field_id, *values in _meta(html, "field")},
        pdf=_typeset(html, random.Random(path.name)),
    )


def _meta(html: BeautifulSoup, name: str) -> list[list[str]]:
    return [[part.strip() for part in str(one["content"]).split("|")] for one in html.select(f"meta[name={name}]")]


def _typeset(html: BeautifulSoup, hand: random.Random) -> bytes:
    marks = {}
    for number, span in enumerate(html.select(".box, .tick, .cross, .ink, .pasted-ink")):
        span["id"], span.string = f"mark{number}", "\N{NO-BREAK SPACE}" * 4
        marks[f"mark{number}"] = span["class"][0]
    paper = pymupdf.paper_rect(_meta(html, "paper")[0][0])
    frame = pymupdf.Rect(_MARGIN, _MARGIN, paper.width - _MARGIN, paper.height - _MARGIN)
    places: dict[str, Any] = {}
    story = pymupdf.Story(str(html), archive=pymupdf.Archive(FORMS))
    with story.write_with_links(lambda *_: (paper, frame, None), lambda at: places.setdefault(at.id, at)) as pdf:
        for mark, kind in marks.items():
            page, foot = pdf[places[mark].page_num - 1], pymupdf.Rect(places[mark].rect).bottom_left
            if kind in _STROKES_IN_BOX:
                _draw_box(page, foot, kind)
            elif kind == "ink":
                _draw_ink(page, foot, hand)
            else:
                _paste_ink(page, foot, hand)
        content: bytes = pdf.tobytes(deflate=True)
    return content


def _draw_box(page: pymupdf.Page, foot: pymupdf.Point, kind: str) -> None:
    left, top = foot.x, foot.y - _BOX_SIDE - 1
    page.draw_rect((left, top, left + _BOX_SIDE, top + _BOX_SIDE), width=0.6)
    for stroke in _STROKES_IN_BOX[kind]:
        page.draw_polyline([(left + x * _BOX_SIDE, top + y * _BOX_SIDE) for x, y in stroke], width=1)


def _draw_ink(page: pymupdf.Page, foot: pymupdf.Point, hand: random.Random) -> None:
    """Two slanted words, each a tall loop and then smaller ones."""
    left, colour = foot.x + hand.uniform(4, 14), hand.choice(_INKS)
    for loops in (hand.randint(2, 4), hand.randint(5, 8)):
        heights = [hand.uniform(15, 21), *(hand.choice((3, 4, 5, 6, 13, -6)) for _ in range(loops - 1))]
        along = np.linspace(0, loops, 24 * loops, endpoint=False)
        rise = np.repeat(heights, 24) * (1 - np.cos(2 * np.pi * along)) / 2
        across = left + 7 * along + np.repeat([hand.uniform(1, 4) for _ in heights], 24) * np.sin(2 * np.pi * along)
        points = np.column_stack((across + 0.4 * rise, foot.y - 1 - rise - 0.4 * along))
        page.draw_polyline(points.tolist(), color=colour, width=0.9, lineJoin=1)
        left += 7 * loops + 6


def _paste_ink(page: pymupdf.Page, foot: pymupdf.Point, hand: random.Random) -> None:
    with pymupdf.open() as scrap:
        sheet = scrap.new_page(width=120, height=32)
        _draw_ink(sheet, pymupdf.Point(0, 25), hand)
        picture = sheet.get_pixmap(dpi=200, alpha=True)
    page.insert_image((foot.x, foot.y - 25, foot.x + 120, foot.y + 7), pixmap=picture)

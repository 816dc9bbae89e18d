"""What a digital page shows is read, or else the contract is partly read."""

from functools import partial
from importlib import import_module

import pymupdf
import pytest

from tests.support.pages import LINES, TEXT, clean_page, read_drawn, write

CLAUSE = "The law of Texas shall govern this contract and every order."
PLACE = pymupdf.Rect(72, 480, 392, 496)


def slip():
    page = pymupdf.open().new_page(width=PLACE.width, height=PLACE.height)
    page.insert_text((2, 12), CLAUSE)
    return page


def picture():
    return slip().get_pixmap(dpi=150).tobytes("png")


def outlines():
    return pymupdf.open("pdf", pymupdf.open("svg", slip().get_svg_image().encode()).convert_to_pdf())


def turned(page, text, degrees, x=150, **look):
    start = pymupdf.Point(x, 740)
    page.insert_text(start, text, morph=(start, pymupdf.Matrix(degrees)), **look)


@pytest.mark.parametrize(
    "add",
    [
        lambda page: page.insert_image(PLACE, stream=picture()),
        lambda page: page.add_stamp_annot(PLACE, stamp=picture()),
        lambda page: page.show_pdf_page(PLACE, outlines()),
        lambda page: turned(page, "Law: Texas", 10),
        lambda page: turned(page, CLAUSE.upper(), 90, x=40),
        lambda page: turned(page, CLAUSE, 90, fill_opacity=0.9),
    ],
    ids=["picture", "stamp", "outlines", "askew", "capitals up the margin", "not quite opaque"],
)
def test_one_added_line_is_read(add):
    add(page := write(clean_page(), LINES, y=280))
    document = read_drawn(page)
    assert "texas" in document.text.lower()
    assert not document.is_partly_read


def test_a_watermark_is_not_missed_text():
    turned(page := clean_page(), "DRAFT FOR DISCUSSION", 45, fontsize=48, color=(0.8, 0.8, 0.8))
    document = read_drawn(page)
    assert (document.text, document.is_partly_read) == (TEXT, False)


@pytest.mark.parametrize(
    ("step", "lossy"),
    [
        ("page_content._stretches", lambda step, spans, words, *more: step(spans, words[:3], *more)),
        ("text_layer._runs", lambda step, lines: step(lines[:-1])),
        ("tables.reading_order", lambda step, runs: step(runs)[:-1]),
    ],
)
def test_a_step_that_loses_words_is_caught(step, lossy, monkeypatch):
    module, name = step.split(".")
    module = import_module(f"lexdesk.reading.{module}")
    monkeypatch.setattr(module, name, partial(lossy, getattr(module, name)))
    document = read_drawn(clean_page())
    assert document.is_partly_read
    assert [caution.pages for caution in document.cautions] == [(1,)]

"""The copy is searched for the secret three ways: in its objects, in its pictures, and by reading it again."""

from dataclasses import replace

import numpy as np
import pymupdf
import pytest

from lexdesk.reading.highlighting import highlighted_pdf
from tests.support.pages import LINES, TEXT, read_bytes, write
from tests.support.scans import CLEAN, scan_of, slip

SECRET = "Quibblesworth"
PLACE = pymupdf.Rect(66, 268, 200, 286)
BLACK, WHITE = (0, 0, 0), (1, 1, 1)


def secret_page(**look):
    return write(slip(), [SECRET], y=281, **look)


def boxed(colour, page=None, **look):
    page = page or secret_page()
    page.draw_rect(PLACE, color=None, fill=colour, **look)
    return page


def annotated(page, place=PLACE):
    note = page.add_rect_annot(place)
    note.set_colors(stroke=BLACK, fill=BLACK)
    note.set_info(content=SECRET)
    note.update()
    return page


def scanned():
    return scan_of(secret_page(), replace(CLEAN, skew=(0, 0)))


def in_a_form_field():
    page, field = slip(), pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "price", SECRET
    field.rect = PLACE
    page.add_widget(field)
    return annotated(page)


def up_the_margin():
    page = slip()
    page.insert_text((30, 200), SECRET, rotate=90)
    page.draw_rect((16, 110, 36, 204), fill=BLACK)
    return page


def cropped_away():
    page = secret_page()
    page.set_cropbox(pymupdf.Rect(0, 0, 440, 260))
    return page


def clipped():
    page = secret_page()
    last = page.get_contents()[-1]
    page.parent.update_stream(last, b"q 0 0 9 9 re W n " + page.parent.xref_stream(last) + b" Q")
    return page


def in_a_hidden_layer():
    page = slip()
    return write(page, [SECRET], y=281, oc=page.parent.add_ocg("Draft", on=False))


def beside_the_pages():
    page = slip()
    page.parent.set_metadata({"title": SECRET})
    page.parent.set_toc([[1, SECRET, 1]])
    page.parent.embfile_add("notes.txt", SECRET.encode())
    page.insert_link({"kind": pymupdf.LINK_URI, "from": PLACE, "uri": f"file:///{SECRET}"})
    page.parent.xref_set_key(page.xref, "PieceInfo", f"<</Draft ({SECRET})>>")
    return page


HIDING = {
    "black box": lambda: boxed(BLACK),
    "nearly opaque box": lambda: boxed(BLACK, fill_opacity=0.95),
    "white patch": lambda: boxed(WHITE),
    "typed over": lambda: write(boxed(WHITE), ["Something else"], y=281),
    "black on black": lambda: write(boxed(BLACK, slip()), [SECRET], y=281),
    "white on white": lambda: secret_page(color=WHITE),
    "invisible": lambda: secret_page(render_mode=3),
    "annotation": lambda: annotated(secret_page()),
    "scan under a large annotation": lambda: annotated(scanned(), pymupdf.Rect(40, 245, 400, 325)),
    "scan under a white patch": lambda: write(boxed(WHITE, scanned()), [*LINES, SECRET], render_mode=3),
    "form field": in_a_form_field,
    "margin": up_the_margin,
    "cropped": cropped_away,
    "clipped": clipped,
    "layer": in_a_hidden_layer,
    "properties": beside_the_pages,
}


def copy_of(page):
    content = page.parent.tobytes()
    return pymupdf.open(stream=highlighted_pdf(content, "a.pdf", None, read_bytes(content), [], []))


@pytest.mark.parametrize("way", HIDING)
def test_a_copy_holds_nothing_that_its_page_hides(way):
    copy = copy_of(HIDING[way]())
    stored = b"".join(
        copy.xref_object(xref).encode() + (copy.xref_stream(xref) or b"") for xref in range(1, copy.xref_length())
    )
    assert SECRET.encode() not in stored
    assert SECRET.encode().hex().encode() not in stored.lower()
    extracted = "".join(chr(char[0]) for span in copy[0].get_texttrace() for char in span["chars"])
    assert SECRET not in extracted
    assert "Either party may end" in extracted
    assert not list(copy[0].annots())
    for image in copy[0].get_images() if way not in ("typed over", "cropped") else []:
        picture = pymupdf.Pixmap(copy, image[0]).pil_image()
        under = picture.crop(tuple(pymupdf.Rect(PLACE.tl + 4, PLACE.br - 4) * (picture.width / 440)))
        assert np.ptp(np.asarray(under)) < 4
    if "scan" in way:
        again = read_bytes(copy.tobytes()).text
        assert SECRET not in again
        assert "Either party may end" in again


def test_a_page_that_hides_nothing_stays_type():
    page = write(boxed((0.9, 0.9, 0.9), slip()), ["Shaded cell"], y=281)
    page.draw_rect((60, 80, 400, 300))
    shown = copy_of(page)[0]
    assert not shown.get_images()
    assert shown.get_text().split() == [*TEXT.split(), "Shaded", "cell"]

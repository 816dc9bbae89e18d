from dataclasses import replace

import numpy as np
import pymupdf
import pytest

from lexdesk.core.document import Span
from lexdesk.reading import rendering
from lexdesk.reading.highlighting import highlighted_pdf
from lexdesk.reading.rendering import PdfRenderer
from tests.support.pages import TEXT, clean_page, clean_pdf, read_bytes
from tests.support.scans import CLEAN, scan_of, slip


def turned(degrees):
    page = clean_page()
    page.set_rotation(degrees)
    return page.parent.tobytes()


FILES = {
    "turned.pdf": lambda: turned(90),
    "scan.pdf": lambda: scan_of(slip(), replace(CLEAN, turn=270, skew=(3, 4))).parent.tobytes(),
    "scan.png": lambda: slip().get_pixmap(dpi=200).tobytes(),
    "typed.txt": TEXT.encode,
}


def boxes_of(document, words):
    start = document.text.index(words)
    return document.boxes_of([Span(start, start + len(words))])


def pixels(content, name, page, password=None):
    renderer = PdfRenderer(content, name, password)
    image = renderer.render(page, 1)
    renderer.close()
    return np.frombuffer(image.rgb, np.uint8).reshape(image.height, image.width, 3).astype(int)


def mask_of(boxes, picture, margin):
    mask = np.zeros(picture.shape[:2], bool)
    for _, x0, y0, x1, y1 in boxes:
        mask[int(y0) - margin : int(y1) + margin, int(x0) - margin : int(x1) + margin] = True
    return mask


@pytest.mark.parametrize("name", FILES)
def test_boxes_fit_the_picture_and_the_highlighted_copy(name):
    content = FILES[name]()
    document = read_bytes(content, name)
    [page] = document.pages
    picture = pixels(content, name, page)
    ink = picture.max(axis=2) < 150
    assert ink.sum() > 500
    assert not (ink & ~mask_of([line.box for line in document.lines], picture, 2)).any()

    boxes = boxes_of(document, "Either party")
    copy = highlighted_pdf(content, name, None, document, [("Termination: yes", boxes)], [])
    shown = pymupdf.open(stream=copy)[0]
    assert [note.info["content"] for note in shown.annots()] == ["Termination: yes"]
    assert (shown.rect.width, shown.rect.height) == (page.width, page.height)
    picture = pixels(copy, "copy.pdf", replace(page, rotation=page.rotation - 90 * round(page.rotation / 90)))
    yellow = picture[..., 0] - picture[..., 2] > 60
    assert yellow[mask_of(boxes, picture, -1)].mean() > 0.6
    assert not (yellow & ~mask_of(boxes, picture, 6)).any()


def test_a_huge_zoom_is_capped(monkeypatch):
    monkeypatch.setattr(rendering, "MAX_RENDER_PIXELS", 100_000)
    content = clean_pdf().tobytes()
    image = PdfRenderer(content, "a.pdf").render(read_bytes(content).pages[0], 50)
    assert image.width * image.height == pytest.approx(100_000, rel=0.01)


def test_a_copy_stays_locked_and_its_bookmarks_skip_no_level():
    content = clean_pdf(2).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="open", owner_pw="own")
    document = read_bytes(content, password="open")
    bookmarks = [(2, "Term", document.lines[0].box), (5, "Notice", document.lines[-1].box)]
    copy = pymupdf.open(stream=highlighted_pdf(content, "a.pdf", "open", document, [], bookmarks))
    assert copy.needs_pass
    assert copy.authenticate("open")
    assert copy.get_toc() == [[1, "Term", 1], [2, "Notice", 2]]

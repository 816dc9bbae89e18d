"""Pages that have to be read from their picture."""

import pymupdf
from PIL import Image

from lexdesk.core.document import Page, PageSource
from lexdesk.core.options import OcrDriver
from lexdesk.reading.ocr.drivers import Layout, OcrFailedError, run_tesseract
from lexdesk.reading.ocr.hocr import parse_hocr
from lexdesk.reading.page_text import PageText, Word
from lexdesk.reading.rendering import capped_scale, draw


def read_scan(pdf_page: pymupdf.Page, driver: OcrDriver) -> PageText:
    page = Page(pdf_page.number + 1, pdf_page.rect.width, pdf_page.rect.height, PageSource.OCR)
    scale = capped_scale(page, 200 / 72, 16_000_000)
    pixmap = draw(pdf_page, page, scale, pymupdf.csGRAY)
    image = Image.frombytes("L", (pixmap.width, pixmap.height), pixmap.samples)
    try:
        lines = parse_hocr(run_tesseract(image, round(scale * 72), Layout.PAGE, driver))
    except OcrFailedError:
        return PageText(Page(page.number, page.width, page.height, PageSource.UNREAD))
    runs = []
    for line in lines:
        size = line.ascent / 0.7 / scale
        runs.append(
            [
                Word(
                    w.text,
                    w.x0 / scale,
                    w.baseline / scale - 0.9 * size,
                    w.x1 / scale,
                    w.baseline / scale + 0.22 * size,
                    size,
                    block=line.paragraph,
                )
                for w in line.words
            ]
        )
    return PageText(page, runs)

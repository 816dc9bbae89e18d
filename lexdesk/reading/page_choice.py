"""Decides, page by page, between the text layer and OCR."""

import pymupdf

from lexdesk.core.options import ReadOptions
from lexdesk.reading.page_text import PageText


def complete_page(pdf_page: pymupdf.Page, text_layer: PageText, options: ReadOptions) -> PageText:
    if not text_layer.garbled and (sum(map(len, text_layer.runs)) > 40 or not pdf_page.get_images()):
        return text_layer
    from lexdesk.reading.ocr import read_scan

    return read_scan(pdf_page, options.ocr_driver)

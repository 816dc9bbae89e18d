"""Contracts for tests: the samples' wording, typeset or scanned."""

import pymupdf

from training.samples.typesetting import contract_pdf, sample_paragraphs

__all__ = ["DISTRIBUTION", "NDA", "SUBSCRIPTION", "contract_pdf", "scanned"]

SUBSCRIPTION = sample_paragraphs("Software subscription")
DISTRIBUTION = sample_paragraphs("Distribution agreement")
NDA = sample_paragraphs("Mutual NDA")  # one page, so the quickest to scan


def scanned(pdf_bytes, dpi=200):
    """The same pages as clean images, with no text layer."""
    scan = pymupdf.open()
    for page in pymupdf.open(stream=pdf_bytes):
        image = page.get_pixmap(dpi=dpi, colorspace=pymupdf.csGRAY)
        scan.new_page(width=page.rect.width, height=page.rect.height).insert_image(page.rect, pixmap=image)
    return scan.tobytes(deflate=True)

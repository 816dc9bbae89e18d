"""Small drawn pages as scanners give them."""

import pymupdf

from tests.support.pages import LINES, write
from training.simulate_scans import Scanner, simulate_scan

CLEAN = Scanner(dpi=(200, 200), specks=0)


def slip(lines=LINES):
    """A small page, as it is quicker to scan."""
    return write(pymupdf.open().new_page(width=440, height=330), lines)


def scan_of(page, scanner=CLEAN):
    """The page of a new PDF, with nothing on it but a picture."""
    return pymupdf.open(stream=simulate_scan(page.parent.tobytes(), scanner))[0]

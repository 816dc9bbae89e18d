"""Fonts whose text mapping gives a different digit from the one that is painted."""

import pymupdf
from pymupdf import mupdf

from lexdesk.reading.page_resources import fonts, name_at

_STANDARD = ("WinAnsiEncoding", "MacRomanEncoding")
_DIGITS = range(ord("0"), ord("9") + 1)


def misnames_digits(pdf_page: pymupdf.Page) -> bool:
    """Only a font in a standard encoding can be checked, as that fixes which glyph each code paints."""
    for font in fonts(pdf_page):
        if name_at(font, "Encoding") in _STANDARD and mupdf.pdf_is_stream(
            table := mupdf.pdf_dict_gets(font, "ToUnicode")
        ):
            names = mupdf.pdf_load_embedded_cmap(mupdf.pdf_specifics(pdf_page.parent.this), table)
            if any((name := mupdf.pdf_lookup_cmap(names, code)) != code and name in _DIGITS for code in _DIGITS):
                return True
    return False

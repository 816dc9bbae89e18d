"""Fonts whose text mapping gives a different digit from the one that is painted."""

import pymupdf
from pymupdf import mupdf

_STANDARD = ("/WinAnsiEncoding", "/MacRomanEncoding")
_DIGITS = range(ord("0"), ord("9") + 1)


def misnames_digits(pdf_page: pymupdf.Page) -> bool:
    """Only a font in a standard encoding can be checked, as that fixes which glyph each code paints."""
    pdf = pdf_page.parent
    for xref, _, _, _, _, encoding, *_ in pdf_page.get_fonts():
        if f"/{encoding}" not in _STANDARD or pdf.xref_get_key(xref, "Encoding")[1] not in _STANDARD:
            continue
        kind, reference = pdf.xref_get_key(xref, "ToUnicode")
        if kind == "xref" and pdf.xref_is_stream(stream := int(reference.split()[0])):
            own = mupdf.pdf_specifics(pdf.this)
            names = mupdf.pdf_load_embedded_cmap(own, mupdf.pdf_new_indirect(own, stream, 0))
            if any((name := mupdf.pdf_lookup_cmap(names, code)) != code and name in _DIGITS for code in _DIGITS):
                return True
    return False

"""The fonts, pictures and forms that a page may paint. PyMuPDF's own lists take a tenth of the time of reading."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import pymupdf
from pymupdf import mupdf

Found = TypeVar("Found")


def _once_a_page(look: Callable[[pymupdf.Page], Found]) -> Callable[[pymupdf.Page], Found]:
    found: WeakKeyDictionary[pymupdf.Page, Found] = WeakKeyDictionary()
    return wraps(look)(lambda page: found[page] if page in found else found.setdefault(page, look(page)))


def fonts(pdf_page: pymupdf.Page) -> list[mupdf.PdfObj]:
    return [font for resources in _resources(pdf_page) for font in _entries(resources, "Font")]


@_once_a_page
def picture_sizes(pdf_page: pymupdf.Page) -> list[tuple[int, int]]:
    """In pixels."""
    sides = mupdf.PDF_ENUM_NAME_Width, mupdf.PDF_ENUM_NAME_Height
    pictures = (one for one in _objects(pdf_page) if name_at(one, "Subtype") == "Image")
    return [(mupdf.pdf_dict_get_int(one, sides[0]), mupdf.pdf_dict_get_int(one, sides[1])) for one in pictures]


def drawing_bytes(pdf_page: pymupdf.Page) -> int:
    """The size of its instructions for painting, as they are stored."""
    own = mupdf.pdf_dict_gets(_dictionary(pdf_page), "Contents")
    streams = [*(_items(own) or [own]), *(one for one in _objects(pdf_page) if name_at(one, "Subtype") == "Form")]
    return sum(mupdf.pdf_dict_get_int(stream, mupdf.PDF_ENUM_NAME_Length) for stream in streams)


@_once_a_page
def has_annotations(pdf_page: pymupdf.Page) -> bool:
    """Form fields count, and links do not."""
    return any(
        name_at(one, "Subtype") != "Link" for one in _items(mupdf.pdf_dict_gets(_dictionary(pdf_page), "Annots"))
    )


def name_at(dictionary: mupdf.PdfObj, key: str) -> str:
    return str(mupdf.pdf_to_name(mupdf.pdf_dict_gets(dictionary, key)))


def _dictionary(pdf_page: pymupdf.Page) -> mupdf.PdfObj:
    return mupdf.pdf_page_from_fz_page(pdf_page.this).obj()


def _objects(pdf_page: pymupdf.Page) -> list[mupdf.PdfObj]:
    return [one for resources in _resources(pdf_page) for one in _entries(resources, "XObject")]


def _resources(pdf_page: pymupdf.Page) -> list[mupdf.PdfObj]:
    """The page's own and those of the forms within it, each once: a form may name itself."""
    found, seen = [mupdf.pdf_dict_get_inheritable(_dictionary(pdf_page), mupdf.PDF_ENUM_NAME_Resources)], set()
    for resources in found:
        for one in _entries(resources, "XObject"):
            if (inner := mupdf.pdf_dict_gets(one, "Resources")).m_internal and (
                xref := mupdf.pdf_to_num(one)
            ) not in seen:
                seen.add(xref)
                found.append(inner)
    return found


def _items(array: mupdf.PdfObj) -> list[mupdf.PdfObj]:
    return [mupdf.pdf_array_get(array, at) for at in range(mupdf.pdf_array_len(array))]


def _entries(resources: mupdf.PdfObj, kind: str) -> Iterator[mupdf.PdfObj]:
    entries = mupdf.pdf_dict_gets(resources, kind)
    return (mupdf.pdf_dict_get_val(entries, at) for at in range(mupdf.pdf_dict_len(entries)))

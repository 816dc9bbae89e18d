"""Two drivers for Tesseract itself. Both use the shipped language data, and one parser reads their hOCR."""

import os
import tempfile
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from PIL import Image

from lexdesk.core.errors import UnreadableError
from lexdesk.core.paths import RESOURCES
from lexdesk.reading.ocr.ink import Grey
from lexdesk.reading.ocr.words import ScanLine, ScanWord

os.environ["OMP_THREAD_LIMIT"] = "1"  # pages are read in parallel already

TESSDATA = RESOURCES / "tessdata"
_RAW_LINE = 13  # the page segmentation mode that takes an image as one line, just as it is
_SETTINGS = {
    "tessedit_do_invert": "0",
    "tessedit_create_hocr": "1",
    "user_defined_dpi": "220",
    "debug_file": os.devnull,
}


def read_with_tesserocr(pictures: list[Grey]) -> list[ScanLine]:
    engine, pages = _engine(), []
    for picture in pictures:
        height, width = picture.shape
        engine.SetImageBytes(picture.tobytes(), width, height, 1, width)
        pages.append(engine.GetHOCRText(0))
    engine.Clear()
    return _parse_hocr(f"<body>{''.join(pages)}</body>")


@cache
def _engine() -> Any:
    try:
        import tesserocr
    except ImportError as error:
        raise UnreadableError(
            "This file needs OCR, and tesserocr is not installed. "
            "Install it with pip, or choose the built-in OCR engine in the settings."
        ) from error

    tesserocr.set_leptonica_log_level(tesserocr.LeptLogLevel.NONE)
    return tesserocr.PyTessBaseAPI(path=str(TESSDATA), lang="eng", psm=_RAW_LINE, variables=_SETTINGS)


def read_with_pytesseract(pictures: list[Grey]) -> list[ScanLine]:
    import pytesseract

    settings = " ".join(f"-c {name}={value}" for name, value in _SETTINGS.items())
    os.environ["TESSDATA_PREFIX"] = str(TESSDATA)  # as an argument, a Windows path with spaces would be split
    first, *rest = map(Image.fromarray, pictures)
    # pytesseract's plainer calls leave their files readable by others while they run.
    with tempfile.TemporaryDirectory(prefix="lexdesk-") as folder:
        lines = Path(folder, "lines.tif")
        first.save(lines, save_all=True, append_images=rest)
        try:
            pytesseract.pytesseract.run_tesseract(
                str(lines), str(lines.with_suffix("")), "hocr", "eng", f"--psm {_RAW_LINE} {settings}"
            )
        except (pytesseract.TesseractNotFoundError, pytesseract.TesseractError) as error:
            raise UnreadableError(
                "This file needs OCR, and Tesseract is not installed or does not work. "
                "Install Tesseract 4 or later, or choose the built-in OCR engine in the settings."
            ) from error
        return _parse_hocr(lines.with_suffix(".hocr").read_text(encoding="utf-8"))


def _parse_hocr(hocr: str) -> list[ScanLine]:
    """Each picture is a page of one line."""
    return [_line(page) for page in ElementTree.fromstring(hocr).iterfind(".//*[@class='ocr_page']")]


def _line(page: ElementTree.Element) -> ScanLine:
    words = []
    for element in page.iterfind(".//*[@class='ocrx_word']"):
        if text := "".join(element.itertext()).strip():
            facts = {name: numbers for name, *numbers in map(str.split, element.attrib["title"].split(";"))}
            x0, _, x1, _ = map(int, facts["bbox"])
            words.append(ScanWord(text, x0, x1, float(facts["x_wconf"][0])))
    for word, following in pairwise(words):
        if word.x0 < following.x0 < word.x1:  # Tesseract lets some boxes run on over the next words
            word.x1 = following.x0 - 1
    return words

"""Two ways to run Tesseract on an image. Both use the shipped language data and return hOCR."""

import os
import tempfile
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image

from lexdesk.core.errors import UnreadableError
from lexdesk.core.options import OcrDriver
from lexdesk.core.paths import RESOURCES

os.environ["OMP_THREAD_LIMIT"] = "1"  # pages are read in parallel already

_TESSDATA = RESOURCES / "tessdata"
_SETTINGS = {"tessedit_do_invert": "0", "tessedit_create_hocr": "1", "debug_file": os.devnull}
_TIME_LIMIT_SECONDS = 120


class Layout(IntEnum):
    """Tesseract's page segmentation modes."""

    PAGE = 3
    BLOCK = 6


class OcrFailedError(Exception):
    """Tesseract gave up on one image."""


def run_tesseract(image: Image.Image, dpi: int, layout: Layout, driver: OcrDriver) -> str:
    return _DRIVERS[driver](image, dpi, layout)


@cache
def _engine() -> Any:
    import tesserocr

    return tesserocr.PyTessBaseAPI(path=str(_TESSDATA), lang="eng", variables=_SETTINGS)


def _with_tesserocr(image: Image.Image, dpi: int, layout: Layout) -> str:
    engine = _engine()
    try:
        engine.SetPageSegMode(layout)
        engine.SetImageBytes(image.tobytes(), image.width, image.height, 1, image.width)
        engine.SetSourceResolution(dpi)
        if not engine.Recognize(_TIME_LIMIT_SECONDS * 1000):
            raise OcrFailedError
        return str(engine.GetHOCRText(0))
    except RuntimeError as error:
        raise OcrFailedError from error
    finally:
        engine.Clear()


def _with_pytesseract(image: Image.Image, dpi: int, layout: Layout) -> str:
    import pytesseract

    settings = " ".join(f"-c {name}={value}" for name, value in _SETTINGS.items())
    os.environ["TESSDATA_PREFIX"] = str(_TESSDATA)  # as an argument, a Windows path with spaces would be split
    # pytesseract's plainer calls leave their files readable by others while they run.
    with tempfile.TemporaryDirectory(prefix="lexdesk-") as folder:
        picture = Path(folder, "page.pgm")
        image.save(picture)
        try:
            pytesseract.pytesseract.run_tesseract(
                str(picture),
                str(picture.with_suffix("")),
                extension="hocr",
                lang="eng",
                config=f"--psm {layout} --dpi {dpi} {settings}",
                timeout=_TIME_LIMIT_SECONDS,
            )
        except pytesseract.TesseractNotFoundError as error:
            raise UnreadableError(
                "This file needs OCR, and no Tesseract is installed. "
                "Install Tesseract, or choose the built-in OCR engine in the settings."
            ) from error
        except RuntimeError as error:
            raise OcrFailedError from error
        return picture.with_suffix(".hocr").read_text(encoding="utf-8")


_DRIVERS: dict[OcrDriver, Callable[[Image.Image, int, Layout], str]] = {
    OcrDriver.TESSEROCR: _with_tesserocr,
    OcrDriver.PYTESSERACT: _with_pytesseract,
}

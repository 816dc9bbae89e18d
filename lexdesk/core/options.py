"""Choices that change how a file is read."""

from dataclasses import dataclass, field
from enum import StrEnum


class OcrDriver(StrEnum):
    TESSEROCR = "tesserocr"  # the engine that comes with the package
    PYTESSERACT = "pytesseract"  # a Tesseract installed on the system


@dataclass(frozen=True, slots=True)
class ReadOptions:
    ocr_driver: OcrDriver = OcrDriver.TESSEROCR
    password: str | None = field(default=None, repr=False)

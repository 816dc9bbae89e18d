"""Choices that change how a file is read."""

from dataclasses import dataclass, field
from enum import StrEnum


class OcrDriver(StrEnum):
    BUILT_IN = "built-in"  # Tesseract's network, run by ONNX Runtime
    TESSEROCR = "tesserocr"  # the Tesseract library, in the extra of this name
    PYTESSERACT = "pytesseract"  # a Tesseract installed on the system


@dataclass(frozen=True, slots=True)
class ReadOptions:
    ocr_driver: OcrDriver = OcrDriver.BUILT_IN
    password: str | None = field(default=None, repr=False)

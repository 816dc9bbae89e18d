"""What a file really is, going by its content, and what to do about one that can't be read."""

import re
import zipfile
from enum import Enum, auto
from io import BytesIO
from pathlib import PurePath
from typing import IO

from lexdesk.core.errors import UnreadableError
from lexdesk.core.file_types import IMAGE_SUFFIXES

_IMAGE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_WEB_PAGE = re.compile(rb"<(!doctype html|html|head|body)\b", re.IGNORECASE)
_WORD_SUFFIXES = (".docx", ".docm", ".dotx")
_SAVE_AGAIN = "Save it as PDF or DOCX, and add that."
_SAVE_ATTACHMENTS = "Save its attachments, or print it to PDF, and add those."
_EXTRACT = "Extract it and add the folder."
_ADVICE = {
    suffix: f"This is {kind}. {remedy}"
    for suffixes, kind, remedy in (
        (".doc .dot", "a Word file in the old .doc format", _SAVE_AGAIN),
        (".rtf", "a Rich Text file", _SAVE_AGAIN),
        (".odt .pages .wpd .wps .xps .oxps", "a document in a format that LexDesk doesn't read", _SAVE_AGAIN),
        (".msg .eml .mbox .pst", "email", _SAVE_ATTACHMENTS),
        (".xls .xlsx .xlsm .ods .csv .numbers", "a spreadsheet", "If it holds a contract, save it as PDF."),
        (".ppt .pptx .odp .key", "a presentation", "If it holds a contract, save it as PDF."),
        (".htm .html .mht .mhtml", "a web page", "Print it to PDF, and add that."),
        (".heic .heif .webp .gif .bmp", "an image in a format that LexDesk doesn't read", "Save it as JPEG or PNG."),
        (".7z .rar .tar .gz .tgz", "an archive other than ZIP", _EXTRACT),
        (".gdoc .url .lnk .icloud", "only a link to a file kept elsewhere", "Download the file and add that."),
    )
    for suffix in suffixes.split()
}


class Format(Enum):
    PDF = auto()
    WORD = auto()
    IMAGE = auto()
    TEXT = auto()
    ZIP = auto()


def format_of(content: bytes, name: str) -> Format:
    return format_in(BytesIO(content), name)


def format_in(stream: IO[bytes], name: str) -> Format:
    """Raises UnreadableError with the cause, and the remedy, for any other kind of file."""
    head, suffix = stream.read(1024), PurePath(name).suffix.lower()
    if not head:
        raise UnreadableError("The file is empty. Copy or download it again.")
    if head.startswith(b"PK") and suffix not in (*_ADVICE, ".txt"):
        return _zipped_format(stream, suffix)
    if head.startswith(_IMAGE_SIGNATURES):
        return Format.IMAGE
    if head.startswith(b"%PDF-") or (b"%PDF-" in head and suffix == ".pdf"):
        return Format.PDF
    if head.startswith(b"PK") and suffix == ".doc":
        return _zipped_format(stream, suffix)
    if suffix == ".txt" and not head.startswith((b"{\\rtf", b"PK\3\4", _OLD_OFFICE_SIGNATURE)):
        return Format.TEXT
    raise UnreadableError(_ADVICE.get(suffix) or _misnamed(head, suffix))


def _zipped_format(stream: IO[bytes], suffix: str) -> Format:
    try:
        names = zipfile.ZipFile(stream).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        kind = "Word file" if suffix in _WORD_SUFFIXES else "ZIP archive"
        raise UnreadableError(f"The {kind} is damaged or cut short. Copy or download it again.") from error
    if "[Content_Types].xml" in names and any(name.startswith("word/") for name in names):
        return Format.WORD
    if "[Content_Types].xml" in names or "mimetype" in names or suffix in _WORD_SUFFIXES:
        raise UnreadableError(f"This is an office file, but not a Word document. {_SAVE_AGAIN}")
    return Format.ZIP


def _misnamed(head: bytes, suffix: str) -> str:
    kinds = {".pdf": "a PDF", ".docx": "a Word file", ".zip": "a ZIP archive"} | dict.fromkeys(
        IMAGE_SUFFIXES, "an image"
    )
    if head.startswith(_OLD_OFFICE_SIGNATURE) and suffix in _WORD_SUFFIXES:
        return "This Word file has a password or is in the old .doc format. Save it from Word as PDF, and add that."
    if head.startswith(b"{\\rtf"):
        return _ADVICE[".rtf"]
    if suffix not in kinds:
        return "LexDesk reads PDF, DOCX, TXT, TIFF, PNG, JPEG and ZIP files. If this is a contract, save it as PDF."
    if _WEB_PAGE.search(head):
        return f"This is a web page (HTML), not {kinds[suffix]}. The download may have failed: try it again."
    return f"This is not {kinds[suffix]}, despite its name, or its start is damaged. Get another copy."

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
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_WEB_PAGE = re.compile(rb"<(!doctype html|html|head|body)\b", re.IGNORECASE)
_WEB_SUFFIXES = (".html", ".htm", ".xhtml")
_EMAIL_SUFFIXES = (".eml", ".mht", ".mhtml")
_MIME = re.compile(rb"^(MIME-Version|Received|Return-Path|Delivered-To): ", re.IGNORECASE | re.MULTILINE)
_WORD_SUFFIXES = (".docx", ".docm", ".dotx")
_SAVE_AGAIN = "Save it as PDF or DOCX, and add that."
_EXTRACT = "Extract it and add the folder."
_ADVICE = {
    suffix: f"This is {kind}. {remedy}"
    for suffixes, kind, remedy in (
        (".pages .wpd .wps .xps .oxps", "a document in a format that LexDesk doesn't read", _SAVE_AGAIN),
        (".mbox .pst .ost .olm", "a mailbox", "Save the emails that you need as .eml or .msg files, and add those."),
        (".p7m .rpmsg", "a sealed or encrypted file", "Open it, save what it holds, and add that."),
        (".xls .xlsx .xlsm .ods .csv .numbers", "a spreadsheet", "If it holds a contract, save it as PDF."),
        (".ppt .pptx .odp .key", "a presentation", "If it holds a contract, save it as PDF."),
        (".heic .heif .webp .gif .bmp", "an image in a format that LexDesk doesn't read", "Save it as JPEG or PNG."),
        (".7z .rar .tar .gz .tgz", "an archive other than ZIP", _EXTRACT),
        (".gdoc .url .lnk .icloud", "only a link to a file kept elsewhere", "Download the file and add that."),
    )
    for suffix in suffixes.split()
}


class Format(Enum):
    PDF = auto()
    WORD = auto()
    OLD_WORD = auto()
    RICH_TEXT = auto()
    OPEN_DOCUMENT = auto()
    HTML = auto()
    MARKDOWN = auto()
    TEXT = auto()
    IMAGE = auto()
    EMAIL = auto()
    ZIP = auto()


def format_of(content: bytes, name: str) -> Format:
    return format_in(BytesIO(content), name)


def format_in(stream: IO[bytes], name: str) -> Format:
    """Raises UnreadableError with the cause, and the remedy, for any other kind of file."""
    head, suffix = stream.read(1024), PurePath(name).suffix.lower()
    if not head:
        raise UnreadableError("The file is empty. Copy or download it again.")
    if head.startswith(b"PK") and suffix not in (*_ADVICE, ".txt"):
        return _zipped_format(stream, head, suffix)
    if head.startswith(_IMAGE_SIGNATURES):
        return Format.IMAGE
    if head.startswith(b"%PDF-") or (b"%PDF-" in head and suffix == ".pdf"):
        return Format.PDF
    if head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        return Format.RICH_TEXT
    if head.startswith(OLD_OFFICE_SIGNATURE) and suffix not in _ADVICE:
        return _old_office_format(stream)
    is_word_name = suffix in (".doc", ".rtf")  # many programs save web pages under these names
    if suffix in _EMAIL_SUFFIXES or (suffix in ("", ".doc", ".msg") and _MIME.search(head)):
        return Format.EMAIL
    if suffix in _WEB_SUFFIXES or (is_word_name and _WEB_PAGE.search(head)):
        return Format.HTML
    if suffix in (".txt", ".md", ".markdown") and not head.startswith(b"PK\3\4"):
        return Format.TEXT if suffix == ".txt" else Format.MARKDOWN
    if head.startswith(b"\x78\x9f\x3e\x22"):
        raise UnreadableError("This is Outlook's wrapping of attachments. Save them from Outlook, and add those.")
    raise UnreadableError(_ADVICE.get(suffix) or _misnamed(head, suffix))


def _old_office_format(stream: IO[bytes]) -> Format:
    from olefile import OleFileIO

    try:
        names = {path[0] for path in OleFileIO(stream).listdir()}
    except Exception as error:  # a damaged file can raise anything
        raise UnreadableError("The file is damaged or cut short. Copy or download it again.") from error
    if "WordDocument" in names:
        return Format.OLD_WORD
    if "__properties_version1.0" in names:
        return Format.EMAIL
    if "EncryptedPackage" in names:
        raise UnreadableError("This Office file has a password. Open it, save it as PDF, and add that.")
    raise UnreadableError(f"This is an office file, but not a Word document. {_SAVE_AGAIN}")


def _zipped_format(stream: IO[bytes], head: bytes, suffix: str) -> Format:
    try:
        names = zipfile.ZipFile(stream).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        kind = "Word file" if suffix in _WORD_SUFFIXES else "document" if suffix == ".odt" else "ZIP archive"
        raise UnreadableError(f"The {kind} is damaged or cut short. Copy or download it again.") from error
    if "[Content_Types].xml" in names and any(name.startswith("word/") for name in names):
        return Format.WORD
    if "mimetype" in names and (suffix == ".odt" or b"opendocument.text" in head):
        return Format.OPEN_DOCUMENT
    if "[Content_Types].xml" in names or "mimetype" in names or suffix in _WORD_SUFFIXES:
        raise UnreadableError(f"This is an office file, but not a Word document. {_SAVE_AGAIN}")
    return Format.ZIP


def _misnamed(head: bytes, suffix: str) -> str:
    kinds = dict.fromkeys(IMAGE_SUFFIXES, "an image") | dict.fromkeys((".docx", ".doc"), "a Word file")
    kinds |= {".pdf": "a PDF", ".zip": "a ZIP archive", ".rtf": "Rich Text", ".odt": "a document", ".msg": "an email"}
    if suffix not in kinds:
        return "LexDesk reads PDFs, documents, scans, emails and ZIP archives. If this is a contract, save it as PDF."
    if _WEB_PAGE.search(head):
        return f"This is a web page (HTML), not {kinds[suffix]}. The download may have failed: try it again."
    return f"This is not {kinds[suffix]}, despite its name, or its start is damaged. Get another copy."

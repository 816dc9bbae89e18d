"""The bytes of each contract in a file: the file itself, or the members of ZIP archives and PDF portfolios."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

import pymupdf

from lexdesk.core.errors import UnreadableError
from lexdesk.core.file_types import is_passed_over
from lexdesk.core.source import Source
from lexdesk.reading import limits
from lexdesk.reading.formats import Format, format_in
from lexdesk.reading.integrity import PDF_ERRORS
from lexdesk.reading.opening import is_portfolio

Unpacked = tuple[Source, bytes | UnreadableError]

_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800
_DAMAGED_MEMBER = "This file is damaged inside its archive. Copy or download the archive again."


class _Member(NamedTuple):
    size: int
    read: Callable[[], bytes]


@dataclass
class _Tally:
    """What one file has held so far, over all its nested archives."""

    files: int = 0
    size: int = 0

    def add(self, members: dict[str, _Member]) -> None:
        self.files += len(members)
        self.size += sum(member.size for member in members.values())
        limits.ARCHIVE_FILES.check(self.files)
        limits.ARCHIVE_SIZE.check(self.size)


def unpack(path: Path) -> Iterator[Unpacked]:
    """Never raises for a bad file, and always yields something. Members are unpacked one at a time, in memory."""
    source = Source(path)
    try:
        with _opened(path) as stream:
            yield from _contracts(source, stream, _Tally())
    except UnreadableError as error:
        yield source, error


def load(source: Source) -> bytes:
    with _opened(source.path) as stream:
        inner, name = stream, source.path.name
        for wanted in source.members:
            member = (_members(inner, name) or {}).get(wanted)
            if member is None:
                raise UnreadableError("This file is no longer in its archive.")
            inner, name = BytesIO(member.read()), wanted
        return _whole(inner)


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise UnreadableError("This is not an ordinary file.")
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise UnreadableError(f"The file can't be opened: {error.strerror or error}.") from error


def _whole(stream: IO[bytes]) -> bytes:
    limits.FILE_SIZE.check(stream.seek(0, 2))
    stream.seek(0)
    return stream.read()


def _contracts(source: Source, stream: IO[bytes], tally: _Tally) -> Iterator[Unpacked]:
    members = _members(stream, source.name)
    if members is None:
        yield source, _whole(stream)
        return
    if not members:
        raise UnreadableError("The archive is empty.")
    limits.ARCHIVE_NESTING.check(len(source.members) + 1)
    tally.add(members)
    for name, member in members.items():
        inner = replace(source, members=(*source.members, name))
        try:
            yield from _contracts(inner, BytesIO(member.read()), tally)
        except UnreadableError as error:
            yield inner, error


def _members(stream: IO[bytes], name: str) -> dict[str, _Member] | None:
    """None for a file that is not an archive."""
    match format_in(stream, name):
        case Format.ZIP:
            return _by_name(_zip_members(zipfile.ZipFile(stream)))
        case Format.PDF:
            with suppress(*PDF_ERRORS):  # reading it will name the fault
                pdf = pymupdf.open(stream=_whole(stream), filetype="pdf")
                if not pdf.needs_pass and is_portfolio(pdf):
                    return _by_name(_portfolio_members(pdf))
    return None


def _by_name(members: Iterable[tuple[str, _Member]]) -> dict[str, _Member]:
    """An archive can hold one name twice; neither file may hide the other."""
    named: dict[str, _Member] = {}
    for position, (name, member) in enumerate(members, 1):
        path = PurePosixPath(name.replace("\\", "/"))
        if path.name and not name.endswith(("/", "\\")) and not is_passed_over(path):
            named[str(path.with_stem(f"{path.stem} ({position})") if str(path) in named else path)] = member
    return named


def _zip_members(archive: zipfile.ZipFile) -> Iterator[tuple[str, _Member]]:
    for entry in archive.infolist():
        name = entry.filename if entry.flag_bits & _NAME_IS_UTF8 else _as_utf8(entry.filename, "cp437")
        yield name, _Member(entry.file_size, partial(_unzip, archive, entry))


def _as_utf8(name: str, read_as: str) -> str:
    """macOS writes UTF-8 names into a ZIP without saying so, and PyMuPDF hands over a portfolio's undecoded."""
    with suppress(UnicodeError):
        return name.encode(read_as).decode()
    return name


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise UnreadableError("The ZIP archive has a password. Extract it and add the folder.")
    limits.FILE_SIZE.check(entry.file_size)
    try:
        with archive.open(entry) as member:
            return member.read(entry.file_size + 1)  # a bounded read, whatever the entry really unpacks to
    except NotImplementedError as error:
        raise UnreadableError("The ZIP archive uses an unusual compression. Extract it and add the folder.") from error
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError) as error:
        raise UnreadableError(_DAMAGED_MEMBER) from error


def _portfolio_members(pdf: pymupdf.Document) -> Iterator[tuple[str, _Member]]:
    for index in range(pdf.embfile_count()):
        entry = pdf.embfile_info(index)
        size = max(entry["size"], entry["length"])
        name = _as_utf8(entry["ufilename"] or entry["filename"] or entry["name"], "latin-1")
        yield name, _Member(size, partial(_detach, pdf, index, size))


def _detach(pdf: pymupdf.Document, index: int, size: int) -> bytes:
    limits.FILE_SIZE.check(size)
    try:
        return bytes(pdf.embfile_get(index))
    except PDF_ERRORS as error:
        raise UnreadableError(_DAMAGED_MEMBER) from error

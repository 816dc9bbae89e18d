"""The bytes of each contract in a file: the file itself, the members of an archive, and any attachments."""

import lzma
import os
import zipfile
import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple, cast

import pymupdf

from lexdesk.core.errors import UnreadableError
from lexdesk.core.file_types import is_passed_over
from lexdesk.core.source import Source, with_pages
from lexdesk.reading import limits
from lexdesk.reading.formats import Format, format_in
from lexdesk.reading.integrity import PDF_ERRORS
from lexdesk.reading.opening import attachments, is_portfolio

Unpacked = tuple[Source, bytes | UnreadableError]

_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800
_MOST_LISTINGS, _MOST_KEPT = 32, 100 * limits.MEGABYTE
_DAMAGED_MEMBER = "This file is damaged inside its archive. Copy or download the archive again."


class _Member(NamedTuple):
    size: int
    read: Callable[[], bytes]


class _Contents(NamedTuple):
    members: dict[str, _Member]
    is_document: bool  # whether the container is itself a document, as an email is
    in_memory: int = 0  # bytes that the members keep alive


class _OpenFile:
    """The file that `load` has open just now. Kept listings read through this, since Windows locks an open file."""

    stream: IO[bytes]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


_OPEN_FILE = _OpenFile()
_listings: OrderedDict[Hashable, tuple[dict[str, _Member], int]] = OrderedDict()  # the least recently used is first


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
    if source.pages:
        return with_pages(load(source.whole), source.pages)
    with _opened(source.path) as stream:
        if not source.members:
            return _whole(stream)
        status = os.fstat(stream.fileno())
        stamp = (source.path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        _OPEN_FILE.stream = stream
        return _member(stamp, source.path.name, source.members).read()


def _member(stamp: Hashable, name: str, members: tuple[str, ...]) -> _Member:
    member = _listing(stamp, name, members[:-1]).get(members[-1])
    if member is None:
        raise UnreadableError("This file is no longer in its archive. Remove it, or restore the earlier archive.")
    return member


def _listing(stamp: Hashable, name: str, members: tuple[str, ...]) -> dict[str, _Member]:
    """Kept, as listing an archive for each of its members would take quadratic time."""
    key = (stamp, members)
    if key not in _listings:
        content = _member(stamp, name, members).read() if members else b""
        held = _contents(BytesIO(content), members[-1]) if members else _contents(cast(IO[bytes], _OPEN_FILE), name)
        _listings[key] = held.members, len(content) + held.in_memory
    _listings.move_to_end(key)
    while len(_listings) > 1 and (
        len(_listings) > _MOST_LISTINGS or sum(size for _, size in _listings.values()) > _MOST_KEPT
    ):
        _listings.popitem(last=False)
    return _listings[key][0]


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise UnreadableError("This is not an ordinary file. Save the contract as one, and add that.")
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        remedy = "Check that it is there, and that no other program has locked it."
        raise UnreadableError(f"The file can't be opened: {error.strerror or error}. {remedy}") from error


def _whole(stream: IO[bytes]) -> bytes:
    limits.FILE_SIZE.check(stream.seek(0, 2))
    stream.seek(0)
    return stream.read()


def _contracts(source: Source, stream: IO[bytes], tally: _Tally) -> Iterator[Unpacked]:
    members, is_document, _ = _contents(stream, source.name)
    if not members and not is_document:
        raise UnreadableError("The archive is empty. Ask for another copy.")
    if members:
        limits.ARCHIVE_NESTING.check(len(source.members) + 1)
        tally.add(members)
    if is_document:
        yield source, _whole(stream)
    for name, member in members.items():
        inner = replace(source, members=(*source.members, name))
        try:
            yield from _contracts(inner, BytesIO(member.read()), tally)
        except UnreadableError as error:
            yield inner, error


def _contents(stream: IO[bytes], name: str) -> _Contents:
    match format_in(stream, name):
        case Format.ZIP:
            return _Contents(_by_name(_zip_members(zipfile.ZipFile(stream))), is_document=False)
        case Format.EMAIL:
            from lexdesk.reading.emails import parse_email

            attachments = parse_email(_whole(stream)).attachments
            members = _by_name((name, _Member(len(data), partial(bytes, data))) for name, data in attachments)
            return _Contents(members, True, sum(member.size for member in members.values()))
        case Format.PDF:
            with suppress(*PDF_ERRORS):  # reading it will name the fault
                content = _whole(stream)
                pdf = pymupdf.open(stream=content, filetype="pdf")
                if not pdf.needs_pass:
                    return _Contents(_by_name(_pdf_members(pdf)), not is_portfolio(pdf), len(content))
    return _Contents({}, is_document=True)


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


def _pdf_members(pdf: pymupdf.Document) -> Iterator[tuple[str, _Member]]:
    for name, size, read in attachments(pdf):
        yield _as_utf8(name, "latin-1"), _Member(size, partial(_detach, read, size))


def _detach(read: Callable[[], bytes], size: int) -> bytes:
    limits.FILE_SIZE.check(size)
    try:
        return bytes(read())
    except PDF_ERRORS as error:
        raise UnreadableError(_DAMAGED_MEMBER) from error

"""A packed matter is a plain ZIP file, with a library at the top and a folder of originals beside it."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

from lexdesk.core.errors import LibraryError
from lexdesk.core.settings import LIBRARY_SUFFIX

ORIGINALS = "Originals"
MARK = b"A LexDesk matter"


def is_packed(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == MARK
    except (OSError, zipfile.BadZipFile):
        return False


def unpack(path: Path, parent: Path) -> Path:
    """Into a new folder of the pack's name in `parent`. Gives the library's path."""
    names = chain([path.stem], (f"{path.stem} {number}" for number in count(2)))
    folder = next(parent / name for name in names if not (parent / name).exists())
    with _opened(path) as archive:
        library = _library_in(archive, path)
        folder.mkdir(0o700, parents=True)
        try:
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(folder).free:
                raise LibraryError(f"There is not enough free space in {parent} to unpack {path.name}.")
            archive.extractall(folder)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    return folder / library


def unpack_library(path: Path, folder: Path) -> Path:
    """Unpacks only the library, without the originals."""
    with _opened(path) as archive:
        return Path(archive.extract(_library_in(archive, path), folder))


def _library_in(archive: zipfile.ZipFile, path: Path) -> str:
    for name in archive.namelist():
        if name.endswith(LIBRARY_SUFFIX) and Path(name).name == name:
            return name
    raise LibraryError(f"{path.name} is not a packed matter: it holds no library.")


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise LibraryError(f"{path.name} is damaged, or is not a packed matter. Have it sent again.") from error
    except OSError as error:
        raise LibraryError(f"{path.name} could not be unpacked: {error.strerror}.") from error

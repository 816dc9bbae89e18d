"""From the paths that were given to the files under them. Every file is found, passed over by rule, or a problem."""

import errno
import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from lexdesk.core.file_types import is_passed_over
from lexdesk.jobs.control import ImportControl

Paths = Iterable[Path | str]
NOT_THERE = "There is no such file or folder. It may have been moved or renamed, or its drive may be disconnected."


@dataclass(slots=True)
class Scan:
    """Paths are absolute."""

    files: dict[str, tuple[int, int]] = field(default_factory=dict)  # with size and time of change
    problems: dict[str, str] = field(default_factory=dict)
    folders: set[str] = field(default_factory=set)


def scan(paths: Paths, control: ImportControl) -> Scan:
    found = Scan()
    entered: set[str] = set()
    given = [paths] if isinstance(paths, str | Path) else list(paths)
    pending = [os.path.abspath(path) for path in reversed(given)]  # noqa: PTH100 (a path keeps the name given)
    links: list[str] = []  # followed last, so that a folder is listed under its own name
    while (pending or links) and not control.is_cancelled:
        path = (pending or links).pop()
        try:
            status = os.stat(path)  # noqa: PTH116
            if stat.S_ISREG(status.st_mode):
                found.files[path] = (status.st_size, status.st_mtime_ns)
            elif not stat.S_ISDIR(status.st_mode):
                found.problems[path] = "It is a device or a pipe, not a file."
            elif (real := os.path.realpath(path)) not in entered:
                entered.add(real)
                for entry in _listing(path):
                    (links if entry.is_symlink() else pending).append(entry.path)
                found.folders.add(path)
        except OSError as error:
            found.problems[path] = _cause(path, error)
    return found


def _listing(folder: str) -> list[os.DirEntry[str]]:
    """A folder's entries in reverse order of name, as they go on a stack."""
    with os.scandir(folder) as entries:
        kept = [entry for entry in entries if not is_passed_over(PurePath(entry.name))]
    return sorted(kept, key=lambda entry: entry.name.casefold(), reverse=True)


def _cause(path: str, error: OSError) -> str:
    if error.errno == errno.ENAMETOOLONG:
        return "Its path is too long for this system. Shorten its folders' names, or move it higher up."
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        return f"The folder can't be listed: {error.strerror}. Nothing in it was read."
    if not isinstance(error, FileNotFoundError | NotADirectoryError):
        return f"The file can't be opened: {error.strerror}."
    if os.path.lexists(path):
        return "It is a link to a file or folder that no longer exists."
    return NOT_THERE

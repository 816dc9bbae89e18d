"""Watched folders. They are looked at from time to time, as shared drives don't report their changes."""

import os.path
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlite_utils import Database

from lexdesk.core.errors import LexDeskError
from lexdesk.core.model_version import model_version
from lexdesk.core.records import FileState
from lexdesk.jobs.change_detection import detect_changes, own_files
from lexdesk.jobs.control import ImportControl
from lexdesk.jobs.scanning import Scan, scan
from lexdesk.store import Store, files, watch_list
from lexdesk.store.encoding import mark_of

MISSING = "The file is no longer in its watched folder. Its text and answers are kept until you remove it."
QUIET_SECONDS = 5.0  # since its last change, before a file is taken to be whole
_PAUSE_SECONDS = 0.5
_BEING_DOWNLOADED = (".part", ".partial", ".crdownload", ".download", ".tmp")


@dataclass(frozen=True, slots=True)
class Look:
    changed: list[int]
    to_read: bool  # whether `Library.resume` has work
    settling: int  # files that are still being written
    unreachable: list[Path]


@dataclass(frozen=True, slots=True)
class News:
    new: frozenset[int]
    changed: frozenset[int]
    moved: frozenset[int]
    missing: frozenset[int]

    @property
    def all(self) -> frozenset[int]:
        return self.new | self.changed | self.moved | self.missing


class Watched:
    def __init__(self, store: Store) -> None:
        self._store = store

    def folders(self) -> list[Path]:
        with self._store.reading() as db:
            return watch_list.folders(db)

    def add(self, folder: Path | str) -> None:
        """Files from the folder that are already in the library are not reported as new."""
        path = Path(os.path.abspath(folder))  # noqa: PTH100 (a path keeps the name given)
        if not os.path.isdir(path):  # noqa: PTH112 (never raises)
            raise LexDeskError(f"{path} is not a folder, or can't be reached.")
        with self._store.writing() as db:
            watch_list.add(db, path)
            _mark_seen(db, [path])

    def remove(self, folder: Path | str) -> None:
        """Its contracts stay in the library."""
        with self._store.writing() as db:
            watch_list.remove(db, Path(os.path.abspath(folder)))  # noqa: PTH100

    def look(self) -> Look:
        """Lists new and changed files as waiting, and marks those that are gone. Nothing that was read is deleted."""
        with self._store.reading() as db:
            folders, passed_over = watch_list.folders(db), watch_list.passed_over(db)
            rows = _rows_under(db, folders)
        known = {row.path for row in rows}
        found = scan(folders, ImportControl())
        unreachable = [folder for folder in folders if _is_out_of_reach(folder, found, known)]
        strangers = {*found.files, *found.problems} - known - own_files(self._store) - set(map(str, folders))
        strangers = {path for path in strangers if not path.lower().endswith(_BEING_DOWNLOADED)}
        wanted = {path for path in strangers if mark_of(path, found.files.get(path)) not in passed_over}
        wanted |= {row.path for row in rows if row.path in found.files and _is_stale(row, found.files[row.path])}
        fresh = {path: stamp for path, stamp in found.files.items() if path in wanted}
        whole = _whole(fresh)
        problems = {path: cause for path, cause in found.problems.items() if path in wanted}
        changed = self._detect_changes(
            Scan(whole, problems, found.folders & known), [r.id for r in rows if r.path in whole]
        )
        hidden = _beginnings([*unreachable, *found.problems])
        gone = known - found.files.keys() - found.folders
        changed += self._mark_missing([row for row in rows if row.path in gone and not row.path.startswith(hidden)])
        return Look(sorted(set(changed)), bool(whole), len(fresh) - len(whole), unreachable)

    def pass_over(self, ids: Collection[int]) -> None:
        """Keeps removed contracts from being added again by the next look, unless their files change."""
        with self._store.writing() as db:
            paths = {row.path for row in _rows_under(db, watch_list.folders(db)) if row.id in ids}
            stamps = scan(paths, ImportControl()).files
            watch_list.pass_over(db, (mark_of(path, stamps.get(path)) for path in paths))

    def news(self) -> News:
        """What has happened in the watched folders since `mark_seen`."""
        with self._store.reading() as db:
            rows, seen = _rows_under(db, watch_list.folders(db)), watch_list.seen(db)
        missing = {row.id for row in rows if row.message == MISSING}
        known = [(row, *seen[row.id]) for row in rows if row.id in seen and row.id not in missing]
        return News(
            new=frozenset(row.id for row in rows if row.id not in seen) - missing,
            changed=frozenset(row.id for row, _, digest, _ in known if digest and row.digest != digest),
            moved=frozenset(row.id for row, path, _, _ in known if row.path != path),
            missing=frozenset(one for one in missing if not (one in seen and seen[one][2])),
        )

    def mark_seen(self) -> None:
        with self._store.writing() as db:
            _mark_seen(db, watch_list.folders(db))

    def _detect_changes(self, found: Scan, stale: list[int]) -> list[int]:
        if not (found.files or found.problems or found.folders):
            return []
        with self._store.writing() as db:
            files.mark_waiting(db, stale)
            return detect_changes(self._store, found, model_version()).changed

    def _mark_missing(self, rows: list[files.FileRow]) -> list[int]:
        ids = [row.id for row in rows if row.message != MISSING and not os.path.lexists(row.path)]
        if ids:
            with self._store.writing() as db:
                files.drop(db, ids)
                files.mark_missing(db, ids, MISSING)
        return ids


def _is_stale(row: files.FileRow, stamp: tuple[int, int]) -> bool:
    """False for a file that is already waiting, so that an import that the user cancelled is not restarted."""
    return row.state != FileState.WAITING and (row.stamp != stamp or row.message == MISSING)


def _rows_under(db: Database, folders: Sequence[Path]) -> list[files.FileRow]:
    beginnings = _beginnings(folders)
    return [row for row in files.rows(db) if row.path.startswith(beginnings)] if folders else []


def _beginnings(folders: Iterable[Path | str]) -> tuple[str, ...]:
    return tuple(str(folder).rstrip(os.sep) + os.sep for folder in folders)


def _mark_seen(db: Database, folders: Sequence[Path]) -> None:
    rows = _rows_under(db, folders)
    watch_list.mark_seen(db, rows, {row.id for row in rows if row.message == MISSING})


def _is_out_of_reach(folder: Path, found: Scan, known: Iterable[str]) -> bool:
    """A drive that is not mounted leaves an empty folder in its place."""
    if str(folder) not in found.folders:
        return True
    beginning = _beginnings([folder])
    is_empty = not any(path.startswith(beginning) for path in (*found.files, *found.folders, *found.problems))
    return is_empty and sum(path.startswith(beginning) for path in known) > 1


def _whole(stamps: dict[str, tuple[int, int]]) -> dict[str, tuple[int, int]]:
    """The files that are fully written: unchanged over a short pause, as timestamps alone can mislead."""
    quiet = {path: stamp for path, stamp in stamps.items() if abs(time.time() - stamp[1] / 1e9) >= QUIET_SECONDS}
    if not quiet:
        return {}
    time.sleep(_PAUSE_SECONDS)
    again = scan(quiet, ImportControl()).files
    return {path: stamp for path, stamp in quiet.items() if again.get(path) == stamp}

"""Comparing a scan with the library, so that only what is new or changed is read."""

from dataclasses import dataclass, field

from lexdesk.core.records import FileState
from lexdesk.jobs.scanning import NOT_THERE, Scan
from lexdesk.store import Store, files, journals, removed_members


@dataclass(slots=True)
class DetectedChanges:
    paths: set[str] = field(default_factory=set)  # all that were accounted for
    to_read: list[int] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # paths with nothing at them, which the library never had


def detect_changes(store: Store, found: Scan, model_version: str, *, has_password: bool = False) -> DetectedChanges:
    own = own_files(store)
    detected = DetectedChanges({*found.files, *found.problems} - own)
    with store.writing() as db:
        known = files.by_path(db, {*found.files, *found.problems, *found.folders})
        outdated = set(files.outdated(db, model_version))
        waiting = []
        for path, stamp in found.files.items():
            if path in own:
                continue
            listed = known.get(path, [])
            if removed_members.readmit(db, path):
                waiting += [row.id for row in listed[:1]]  # reading one lists them all
            for row in listed:
                if row.stamp != stamp or _deserves_another_try(row, has_password):
                    waiting.append(row.id)
                elif row.id in outdated or (row.state == FileState.ANALYSED and row.message):
                    detected.to_read.append(row.id)
            if path not in known:
                waiting.append(files.add(db, path))
        files.mark_waiting(db, waiting)
        detected.to_read += waiting
        detected.changed += waiting
        for path, cause in found.problems.items():
            if cause == NOT_THERE and path not in known:
                detected.missing.append(path)
                continue
            for contract_id in [row.id for row in known.get(path, ())] or [files.add(db, path)]:
                files.fail(db, contract_id, FileState.FAILED, cause)
                detected.changed.append(contract_id)
        now_listed = [row.id for folder in found.folders for row in known.get(folder, ())]
        files.drop(db, now_listed)
        detected.changed += now_listed
    return detected


def own_files(store: Store) -> set[str]:
    """The library's own files, which are skipped when it is kept in the folder with its contracts."""
    return {f"{store.path}{ending}" for ending in ("", *journals.ENDINGS)}


def _deserves_another_try(row: files.FileRow, has_password: bool) -> bool:
    """A file that could not be opened, as for lack of permission, may become readable without changing."""
    if row.state == FileState.LOCKED:
        return has_password
    is_in_readable_archive = bool(row.members) and row.content_id is None
    return row.state == FileState.WAITING or not (row.digest or is_in_readable_archive)

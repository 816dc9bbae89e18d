"""Putting a finished file in its place, and nothing else."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lexdesk.core.errors import ExportError
from lexdesk.core.file_types import SUFFIXES
from lexdesk.store import Store, queries


@contextmanager
def draft_for(store: Store | None, path: Path) -> Iterator[Path]:
    """A file beside `path` that takes its place only once it is whole.

    Without a library to say which files are contracts, no file is replaced.
    """
    try:
        target = Path(os.path.realpath(path))  # through a link, so that the link stays one
        if target.exists():
            _check_replaceable(store, target)
        elif not target.parent.is_dir():
            raise ExportError(f"There is no folder {path.parent}.")
        draft = target.with_name(f".lexdesk-{secrets.token_hex(4)}.part")
        try:
            draft.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except PermissionError as error:
        raise ExportError(
            f"{path} can't be written. Close it in any other program, or choose a folder that you may write to."
        ) from error
    except OSError as error:
        raise ExportError(f"{path} could not be written: {error.strerror or error}.") from error


def _check_replaceable(store: Store | None, target: Path) -> None:
    if store is None:
        raise ExportError(f"{target} exists already. Choose another name.")
    if not target.is_file():
        raise ExportError(f"{target} is a folder or a device, not a file. Choose another name.")
    if target.samefile(store.path):
        raise ExportError(f"{target} is the library itself. Choose another name.")
    if _is_a_contract(store, target):
        raise ExportError(f"{target} is one of your contracts, and is never replaced. Choose another name.")
    if not os.access(target, os.W_OK):
        raise ExportError(f"{target} is read-only. Choose another name.")


def _is_a_contract(store: Store, target: Path) -> bool:
    """Whether the file is in the library, by its path or its bytes. One that failed to import counts too."""
    may_be_one = target.suffix.lower() in SUFFIXES
    with store.reading() as db:
        paths = {contract.source.path for contract in queries.contracts(db)}
        if may_be_one:
            with target.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            if db.execute("SELECT 1 FROM contents WHERE substr(digest, 1, 64) = ?", [digest]).fetchone():
                return True
    return any(_is_same(path, target) for path in paths if may_be_one or path.suffix.lower() == target.suffix.lower())


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False

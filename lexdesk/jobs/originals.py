"""Work on a contract's original file, done in a worker so that a damaged file can't take the window down."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lexdesk.core.document import Page, PageImage
from lexdesk.core.errors import LexDeskError, UnreadableError
from lexdesk.jobs import tasks
from lexdesk.jobs.worker_process import Call, WorkerProcess
from lexdesk.store import Store, bundles, files, queries, succession

_SECONDS_ALLOWED = 60


class Viewer:
    """One worker for all of a library's pages. It starts when first needed, and again after a crash."""

    def __init__(self, seconds_allowed: float = _SECONDS_ALLOWED) -> None:
        self._seconds_allowed = seconds_allowed  # for each call
        self._lock = threading.Lock()
        self._worker: WorkerProcess | None = None
        self._is_closed = False

    def warm_up(self) -> None:
        with self._lock:
            self._started().prepare(tasks.load_renderer)

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with self._lock:
            return self._started().run(Call(function, arguments, self._seconds_allowed))

    def close(self) -> None:
        self._is_closed = True
        if self._worker is not None:
            self._worker.kill()  # frees the lock
        with self._lock:
            if self._worker is not None:
                self._worker.stop()

    def _started(self) -> WorkerProcess:
        if self._is_closed:
            raise UnreadableError("The library is closed.")
        if self._worker is not None and not self._worker.is_alive:
            self._worker.stop()
            self._worker = None
        self._worker = self._worker or WorkerProcess()
        return self._worker


class PageRenderer:
    def __init__(self, viewer: Viewer, original: tasks.Original) -> None:
        self._viewer = viewer
        self._original: tasks.Original | None = original

    def render(self, page: Page, scale: float) -> PageImage:
        """Raises LockedError without the password, and UnreadableError if the file is missing or has changed."""
        if self._original is None:
            raise UnreadableError("The contract is closed.")
        image: PageImage = self._viewer.run(tasks.render, self._original, page, scale)
        return image

    def close(self) -> None:
        """Forgets the password."""
        self._original = None


def relink(store: Store, viewer: Viewer, contract_id: int, path: Path) -> list[int]:
    with store.reading() as db:
        name = queries.contract(db, contract_id).source.name
        digest = files.expected_digest(db, contract_id)
    parts: list[tasks.FilePart] = viewer.run(tasks.list_parts, path)
    if failure := parts[0].whole_file_failure:
        raise UnreadableError(failure.message)
    with store.reading() as db:
        parts = [inner for part in parts for inner in part.divided(bundles.division(db, part.digest))]
    same = [part for part in parts if digest and part.digest == digest]
    if not same:
        raise LexDeskError(f"{path.name} is not the same file as {name}. To use it, add it as a contract of its own.")
    with store.writing() as db:
        changed = files.move(db, contract_id, path, same[0].source.members)
        if (content_id := queries.content_id(db, contract_id)) is not None:
            changed |= files.attach(db, contract_id, content_id)
        changed |= succession.settle(db)
    return sorted(changed)

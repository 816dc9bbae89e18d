"""What all the calls on a library share: its file, its workers, and the objects that group further calls."""

import os.path
from pathlib import Path
from typing import Self

from lexdesk.core.settings import load_settings, usual_library, usual_reviewer
from lexdesk.jobs import originals
from lexdesk.jobs.pool import Pool
from lexdesk.jobs.watching import Watched
from lexdesk.playbook import Playbooks
from lexdesk.portfolio.companies import Companies
from lexdesk.portfolio.families import Families
from lexdesk.portfolio.renewals import Renewals
from lexdesk.portfolio.versions import Versions
from lexdesk.questions import Questions
from lexdesk.questions.cache import FindingsCache
from lexdesk.register import Columns
from lexdesk.search import Searcher
from lexdesk.search.field_names import filter_names
from lexdesk.store import Store, copies
from lexdesk.store.saved_views import Views
from lexdesk.store.typed import one_line
from lexdesk.teaching import Teaching


def restore(backup: Path | str, path: Path | str | None = None) -> Path | None:
    """Replaces a closed or damaged library with a backup. Gives the path under which the old one is kept."""
    return copies.restore(absolute(backup), absolute(path or usual_library()))


class LibraryBase:
    def __init__(self, path: Path | str | None = None) -> None:
        self.path = absolute(path or usual_library())
        self._store = Store(self.path)
        self.reviewer = load_settings().reviewer or usual_reviewer()
        self._searcher = Searcher(self._store)
        self._pool = Pool()
        self._viewer = originals.Viewer()
        self.renewals = Renewals(self._store)
        self.families = Families(self._store)
        self.versions = Versions(self._store)
        self.companies = Companies(self._store)
        self.playbooks = Playbooks(self._store)
        self.watched = Watched(self._store)
        self.columns = Columns(self._store, reserved=filter_names(()))
        self.views = Views(self._store)
        findings = FindingsCache(self._store)
        self.questions = Questions(self._store, findings)
        self.teaching = Teaching(self._store, findings, reserved=filter_names(()))

    @property
    def reviewer(self) -> str:
        """The name that the history records for the edits made from now on."""
        return self._store.reviewer

    @reviewer.setter
    def reviewer(self, name: str) -> None:
        self._store.reviewer = one_line(name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._pool.close()
        self._viewer.close()
        self._store.close()

    def back_up(self, destination: Path | str) -> None:
        self._store.back_up(absolute(destination))

    def warm_up(self) -> None:
        """Starts workers in the background, so that the first answers and the first page come sooner."""
        self._pool.warm_up()
        self._viewer.warm_up()


def absolute(path: Path | str) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (a path keeps the name given)

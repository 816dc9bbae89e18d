"""Bringing files into a library, and taking them out."""

import os.path
from collections.abc import Callable, Iterable, Iterator

from lexdesk.core.analysis import Outcome
from lexdesk.core.errors import MissingPathError
from lexdesk.core.model_version import model_version
from lexdesk.core.options import ReadOptions
from lexdesk.core.records import AlertKind, Contract
from lexdesk.core.settings import load_settings
from lexdesk.jobs import extraction
from lexdesk.jobs.change_detection import detect_changes
from lexdesk.jobs.control import ImportControl, Progress
from lexdesk.jobs.importing import Import
from lexdesk.jobs.scanning import Paths, scan
from lexdesk.library.base import LibraryBase
from lexdesk.store import alerts, bundles, files, identities, non_contracts, queries, removed_members, succession

OnProgress = Callable[[Progress], None]


def extract(
    paths: Paths, options: ReadOptions | None = None, on_progress: OnProgress | None = None
) -> Iterator[Outcome]:
    """Analyses files and folders on all cores and stores nothing. Outcomes come as they are ready."""
    return extraction.outcomes(paths, _or_settings(options), on_progress or _ignore)


class Importing(LibraryBase):
    """Each call that reads files blocks, and gives the contracts that it covered."""

    def add(
        self,
        paths: Paths,
        *,
        options: ReadOptions | None = None,
        control: ImportControl | None = None,
        on_progress: OnProgress | None = None,
    ) -> list[Contract]:
        """Files and folders. Unchanged files are not read again, but are in the result.

        Raises MissingPathError, after adding the others, where nothing is at a path.
        """
        run = self._import(options, control, on_progress)
        contracts = self._at(run.add(paths))
        if run.missing:
            raise MissingPathError(run.missing, contracts)
        return contracts

    def reanalyse(
        self,
        ids: Iterable[int],
        *,
        options: ReadOptions | None = None,
        control: ImportControl | None = None,
        on_progress: OnProgress | None = None,
    ) -> list[Contract]:
        """Reads these again, whatever became of them before. `options` may hold a password."""
        return self._at(self._import(options, control, on_progress).read_again(ids))

    def resume(
        self,
        ids: Iterable[int] | None = None,
        *,
        options: ReadOptions | None = None,
        control: ImportControl | None = None,
        on_progress: OnProgress | None = None,
    ) -> list[Contract]:
        """Reads the contracts that `unfinished` names, or only these of them."""
        return self._at(self._import(options, control, on_progress).resume(self.unfinished() if ids is None else ids))

    def enlist(self, paths: Paths) -> list[int]:
        """Only lists new and changed files as waiting. Gives the contracts that it changed."""
        return detect_changes(self._store, scan(paths, ImportControl()), model_version()).changed

    def unfinished(self) -> list[int]:
        """The contracts that are waiting, or were analysed by another version."""
        with self._store.reading() as db:
            return files.unfinished(db, model_version())

    def outdated(self) -> list[int]:
        """The contracts in `unfinished` that another version of LexDesk read or refused."""
        with self._store.reading() as db:
            return files.outdated(db, model_version())

    def remove(self, ids: Iterable[int]) -> None:
        """Erases the contracts from the library file. The originals are not touched."""
        chosen = set(ids)
        with self._store.writing() as db:
            self.watched.pass_over(chosen)
            removed_members.note(db, [(row.path, row.members) for row in files.rows(db, chosen)])
            files.remove(db, chosen)
        self._store.empty_journal()

    def split(
        self,
        contract_id: int,
        first_pages: Iterable[int],
        *,
        options: ReadOptions | None = None,
        control: ImportControl | None = None,
        on_progress: OnProgress | None = None,
    ) -> list[Contract]:
        """Starts a further contract on each of these pages. The parts get new ids, and keep what was entered."""
        run = self._import(options, control, on_progress)
        return self._at(run.regroup(lambda db: bundles.split(db, contract_id, set(first_pages))))

    def join(
        self,
        ids: Iterable[int],
        *,
        options: ReadOptions | None = None,
        control: ImportControl | None = None,
        on_progress: OnProgress | None = None,
    ) -> list[Contract]:
        """Makes one contract of parts that follow one another in a file."""
        return self._at(self._import(options, control, on_progress).regroup(lambda db: bundles.join(db, set(ids))))

    def mark_as_contract(self, ids: Iterable[int], is_contract: bool = True) -> list[int]:
        """Overrules LexDesk, as one step to undo. `reanalyse` then restores answers that were lowered to possible."""
        with self._store.writing() as db:
            return non_contracts.mark(db, ids, is_contract)

    def settle_change(self, ids: Iterable[int], *, is_same_contract: bool) -> list[int]:
        """Answers the alert on files whose text has changed, by keeping or dropping what was carried over."""
        with self._store.writing() as db:
            return succession.answer(db, ids, is_same_contract)

    def dismiss_alerts(self, ids: Iterable[int], kinds: Iterable[AlertKind] = tuple(AlertKind)) -> list[int]:
        """Dismisses the alerts that need no answer."""
        with self._store.writing() as db:
            told = {identities.of_contract(db, one) for one in ids}
            for kind in (kind for kind in kinds if not kind.asks):
                alerts.clear(db, told, kind)
            return identities.holders(db, told)

    def _import(self, options: ReadOptions | None, control: ImportControl | None, report: OnProgress | None) -> Import:
        control = control or ImportControl()
        return Import(self._store, self._pool, self.teaching, _or_settings(options), control, report or _ignore)

    def _at(self, paths: set[str]) -> list[Contract]:
        wanted = {os.path.normpath(path) for path in paths}  # a Mac's slashes are turned round on Windows
        with self._store.reading() as db:
            return [one for one in queries.contracts(db) if str(one.source.path) in wanted] if paths else []


def _or_settings(options: ReadOptions | None) -> ReadOptions:
    return options or load_settings().read_options


def _ignore(_progress: Progress) -> None:
    pass

"""Reading listed files into the library. Workers return values; only this thread writes, one file a transaction."""

import os.path
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

from sqlite_utils import Database

from lexdesk.core.analysis import Outcome, ReadStatus
from lexdesk.core.errors import LexDeskError, UnreadableError
from lexdesk.core.model_version import model_version
from lexdesk.core.options import ReadOptions
from lexdesk.core.records import FileState
from lexdesk.core.source import Source
from lexdesk.jobs import tasks
from lexdesk.jobs.analysing import Analysing
from lexdesk.jobs.backlog import Backlog, Job, Stage, time_allowed
from lexdesk.jobs.change_detection import detect_changes
from lexdesk.jobs.control import ImportControl, Progress
from lexdesk.jobs.pool import Pool
from lexdesk.jobs.scanning import Paths, scan
from lexdesk.jobs.worker_process import Call
from lexdesk.store import (
    Store,
    bundles,
    contents,
    files,
    identities,
    non_contracts,
    queries,
    removed_members,
    search_index,
    succession,
)
from lexdesk.teaching import Teaching, fill_in


class Import:
    """One run. A file is first listed, which hashes the contracts in it, and only unknown bytes are analysed."""

    def __init__(
        self,
        store: Store,
        pool: Pool,
        teaching: Teaching,
        options: ReadOptions,
        control: ImportControl,
        on_progress: Callable[[Progress], None],
    ) -> None:
        self._store, self._pool, self._teaching, self._options = store, pool, teaching, options
        self._control, self._on_progress = control, on_progress
        self._backlog = Backlog(control)
        self._version = model_version()
        self._changed: set[int] = set()
        self._forced: set[int] = set()
        self._analysed: set[str] = set()
        self._refused: dict[tuple[str, str], Outcome] = {}  # by digest and extension
        self._gone: files.Gone = {}
        self._has_replaced_text = False
        self.missing: list[str] = []  # of the paths given, those with nothing at them
        # By digest, the contracts that wait for it. The first is being analysed.
        self._awaiting: dict[str, list[tuple[int, tasks.FilePart]]] = {}

    def add(self, paths: Paths) -> set[str]:
        """Gives the paths of the files that were accounted for."""
        covered, to_read = self._detect_changes(paths)
        self._read(to_read)
        return covered

    def read_again(self, ids: Iterable[int]) -> set[str]:
        """Analyses these contracts whatever is stored. One may be a folder that could not be listed."""
        with self._store.reading() as db:
            rows = files.rows(db, ids)
        folders = {row.path for row in rows if Path(row.path).is_dir()}
        self._forced = {row.id for row in rows if row.path not in folders}
        with self._store.writing() as db:
            files.mark_waiting(db, self._forced)
        self._changed |= self._forced
        covered, to_read = self._detect_changes(folders)
        self._read([*self._forced, *to_read])
        return covered | {row.path for row in rows}

    def resume(self, ids: Iterable[int]) -> set[str]:
        with self._store.reading() as db:
            rows = files.rows(db, ids)
        if rows:
            self._read(row.id for row in rows)
        return {row.path for row in rows}

    def regroup(self, divide: Callable[[Database], list[int]]) -> set[str]:
        """`divide` replaces some rows with others, which are then read."""
        with self._store.writing() as db:
            before = {row.id for row in files.rows(db)}
            added = divide(db)
            self._changed |= before ^ {row.id for row in files.rows(db)}
        return self.resume(added)

    def _detect_changes(self, paths: Paths) -> tuple[set[str], list[int]]:
        has_password = self._options.password is not None
        detected = detect_changes(self._store, scan(paths, self._control), self._version, has_password=has_password)
        self._changed.update(detected.changed)
        self.missing += detected.missing
        return detected.paths, detected.to_read

    def _read(self, ids: Iterable[int]) -> None:
        wanted = defaultdict(list)
        with self._store.reading() as db:
            for row in files.rows(db, ids):
                wanted[row.path].append(row.id)
        # Stamped before it is read, a file that changes meanwhile is read again by the next scan.
        found = scan(wanted, self._control)
        for path, own_ids in wanted.items():
            if path in found.files:
                stamp = files.Stamp(*found.files[path])
                call = Call(tasks.list_parts, (Path(path),), time_allowed(stamp.size))
                finish = partial(self._listed, Path(path), stamp, set(own_ids))
                self._backlog.put(Job(Stage.LIST, call, stamp.size, finish, tuple(own_ids)))
                self._backlog.count_in(len(own_ids))
        if not self._control.is_cancelled:
            self._fail_missing({path: ids for path, ids in wanted.items() if path not in found.files}, found.problems)
        self._report()
        with closing(self._pool.run(self._backlog.take, self._control)) as replies:
            for job, reply in replies:
                self._backlog.finish(job, reply)
                if self._changed or job.stage is Stage.RECOGNISE:
                    self._report()
        if wanted:
            self._conclude()

    def _conclude(self) -> None:
        with self._store.writing() as db:
            self._changed |= succession.settle(db)
            if not self._control.is_cancelled and (succession.forget_unused(db) or self._has_replaced_text):
                search_index.scrub(db)
        if not self._control.is_cancelled:
            self._changed.update(self._teaching.improve(stop=lambda: self._control.is_cancelled))
        if self._changed:
            self._report()

    def _fail_missing(self, missing: dict[str, list[int]], causes: dict[str, str]) -> None:
        with self._store.writing() as db:
            for path, ids in missing.items():
                scanned = os.path.abspath(path)  # noqa: PTH100 (differs if the library is from another system)
                cause = UnreadableError(causes.get(scanned, "It is now a folder, not a file."))
                self._fail(db, ids, Outcome.failed(Source(Path(path)), cause))

    def _listed(
        self, path: Path, stamp: files.Stamp, wanted: set[int], parts: list[tasks.FilePart] | LexDeskError
    ) -> None:
        self._backlog.count_in(-len(wanted))
        if isinstance(parts, LexDeskError):
            parts = [tasks.FilePart(Source(path), 0, "", Outcome.failed(Source(path), parts))]
        with self._store.importing() as db:
            rows = files.rows(db, wanted)
            if not rows:  # removed meanwhile
                return
            files.mark_tried(db, wanted, self._version)
            if failure := parts[0].whole_file_failure:
                files.doubt_changed(db, path, stamp)
                self._fail(db, [row.id for row in rows], failure)
                return
            parts = [inner for part in parts for inner in part.divided(bundles.division(db, part.digest))]
            removed = removed_members.among(db, str(path), stamp, [part.source for part in parts])
            parts = [part for part in parts if part.source not in removed]
            digests = {part.source.members: part.digest for part in parts}
            ids, touched = files.match_members(db, path, stamp, digests, self._gone)
            files.mark_tried(db, touched, self._version)
            self._changed |= touched - wanted.intersection(ids.values())
            for part in parts:
                contract_id = ids[part.source.members]
                if contract_id in wanted or contract_id in touched:
                    self._settle(db, contract_id, part)

    def _settle(self, db: Database, contract_id: int, part: tasks.FilePart, bundle: tasks.Bundle | None = None) -> None:
        """Uses stored results for these bytes if there are any, and otherwise queues them for analysis."""
        must_analyse = contract_id in self._forced and part.digest not in self._analysed
        if (failure := part.failure or self._refused.get(_kind_of(part))) is not None:
            self._fail(db, [contract_id], failure)
        elif part.digest in self._awaiting:
            self._awaiting[part.digest].append((contract_id, part))
            self._backlog.pair(contract_id, self._awaiting[part.digest][0][0])
            self._backlog.count_in(1)
        elif not must_analyse and (content_id := contents.find(db, part.digest, self._version)) is not None:
            self._attach(db, contract_id, content_id)
        else:
            self._awaiting[part.digest] = [(contract_id, part)]
            task = partial(tasks.analyse_to_store, model_version=self._version)
            identity = identities.of_digest(db, part.digest)
            said = bundles.is_kept_whole(db, identity), non_contracts.rulings(db, identity).get(identity, False)
            original = tasks.Original(part.source, part.digest, self._options, *said)
            finish, scans = partial(self._finished, part.digest), bundle.recognised_in(part.source) if bundle else {}
            Analysing(self._backlog, task, original, part.size, finish, (contract_id,), scans).begin()

    def _divide(self, digest: str, bundle: tasks.Bundle) -> None:
        awaiting = self._awaiting.pop(digest)
        self._backlog.count_in(1 - len(awaiting))
        with self._store.importing() as db:
            for row in files.rows(db, [contract_id for contract_id, _ in awaiting]):
                self._changed |= succession.assign(db, row.id, identities.of_digest(db, digest))
            self._changed.update(identities.holders(db, [identities.of_digest(db, digest)]))
            added = bundles.divide(db, digest, bundle.parts)
            files.mark_tried(db, added, self._version)
            self._changed.update(added)
            for contract_id, (source, own_digest) in added.items():
                self._settle(db, contract_id, tasks.FilePart(source, awaiting[0][1].size, own_digest), bundle)

    def _finished(
        self, digest: str, reply: tuple[Outcome, contents.Encoded | None] | tasks.Bundle | LexDeskError
    ) -> None:
        if isinstance(reply, tasks.Bundle):
            self._divide(digest, reply)
            return
        (contract_id, part), *copies = self._awaiting.pop(digest)
        self._backlog.count_in(-len(copies))
        outcome, encoded = (Outcome.failed(part.source, reply), None) if isinstance(reply, LexDeskError) else reply
        if encoded is None and not isinstance(reply, LexDeskError):  # a copy would fare no better
            self._refused[_kind_of(part)] = outcome
        with self._store.importing() as db:
            present = {row.id for row in files.rows(db, [contract_id, *(copy_id for copy_id, _ in copies)])}
            if contract_id in present and encoded is not None:
                self._keep(db, contract_id, part, outcome, encoded)
            elif contract_id in present:
                self._fail(db, [contract_id], outcome)
            for copy_id, copy in copies:
                if copy_id in present:
                    self._settle(db, copy_id, copy)

    def _keep(
        self, db: Database, contract_id: int, part: tasks.FilePart, outcome: Outcome, encoded: contents.Encoded
    ) -> None:
        self._has_replaced_text |= contents.find(db, encoded.digest) is not None
        content_id = contents.save(db, encoded)
        if self._options.password is not None:
            identities.note_password(db, content_id)
        fill_in(db, content_id)
        self._attach(db, contract_id, content_id)
        self._changed.update(queries.sharing(db, [content_id]))
        self._analysed.add(encoded.digest)
        if contents.find(db, encoded.digest, self._version) is None:  # the earlier reading was the fuller one
            self._refused[_kind_of(part)] = outcome
            files.fail(db, contract_id, FileState.FAILED, outcome.message)

    def _attach(self, db: Database, contract_id: int, content_id: int) -> None:
        self._changed |= files.attach(db, contract_id, content_id)
        self._backlog.count_done()

    def _fail(self, db: Database, ids: list[int], outcome: Outcome) -> None:
        state = FileState.LOCKED if outcome.status is ReadStatus.LOCKED else FileState.FAILED
        for contract_id in ids:
            files.fail(db, contract_id, state, outcome.message)
        self._changed.update(ids)
        self._backlog.count_done(len(ids))

    def _report(self) -> None:
        changed, self._changed = tuple(sorted(self._changed)), set()
        self._on_progress(self._backlog.progress(changed))


def _kind_of(part: tasks.FilePart) -> tuple[str, str]:
    return part.digest, Path(part.source.name).suffix.lower()

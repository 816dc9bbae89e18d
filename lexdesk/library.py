"""The Python API, and all that the window and the command line call. docs/api.md describes it."""

import os.path
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Self

from lexdesk import export
from lexdesk.core.analysis import Analysis, Outcome
from lexdesk.core.document import Span
from lexdesk.core.errors import MissingPathError
from lexdesk.core.facts import Fact
from lexdesk.core.fields import Field
from lexdesk.core.model_version import model_version
from lexdesk.core.options import ReadOptions
from lexdesk.core.records import AlertKind, Cell, Change, Contract, Hit
from lexdesk.core.settings import load_settings, usual_library, usual_reviewer
from lexdesk.derivation.standing import Renewal
from lexdesk.jobs import extraction, originals
from lexdesk.jobs.control import ImportControl, Progress
from lexdesk.jobs.enlisting import enlist
from lexdesk.jobs.importing import Import
from lexdesk.jobs.originals import PageImage, PageRenderer
from lexdesk.jobs.pool import Pool
from lexdesk.jobs.scanning import Paths, scan
from lexdesk.jobs.tasks import Original
from lexdesk.jobs.watching import Watched
from lexdesk.portfolio import columns
from lexdesk.portfolio.companies import Companies
from lexdesk.portfolio.families import Families
from lexdesk.portfolio.overview import Chart, overview
from lexdesk.portfolio.renewals import Renewals
from lexdesk.portfolio.versions import Versions
from lexdesk.portfolio.wordings import Wording, wordings
from lexdesk.register import Columns
from lexdesk.search import Searcher, SearchResult
from lexdesk.search.field_names import filter_names
from lexdesk.sharing import merging, packing, unpacking
from lexdesk.store import (
    Store,
    alerts,
    bundles,
    copies,
    disputes,
    files,
    identities,
    non_contracts,
    queries,
    saved_searches,
    succession,
    verification,
    watch_list,
)
from lexdesk.store.saved_views import Views
from lexdesk.store.typed import one_line
from lexdesk.teaching import Teaching

__all__ = [
    "ImportControl",
    "Library",
    "PageImage",
    "PageRenderer",
    "Progress",
    "SearchResult",
    "extract",
    "restore",
    "unpack",
]

OnProgress = Callable[[Progress], None]


def extract(
    paths: Paths, options: ReadOptions | None = None, on_progress: OnProgress | None = None
) -> Iterator[Outcome]:
    """Analyses files and folders on all cores and stores nothing. Outcomes come as they are ready."""
    return extraction.outcomes(paths, _or_settings(options), on_progress or _ignore)


def restore(backup: Path | str, path: Path | str | None = None) -> Path | None:
    """Puts a backup in the place of a library that is closed or damaged. Gives the name that it is kept under."""
    return copies.restore(_absolute(backup), _absolute(path or usual_library()))


def unpack(packed: Path | str, folder: Path | str) -> Path:
    """A packed matter, into a new folder inside `folder`. Gives the path of its library."""
    return unpacking.unpack(_absolute(packed), _absolute(folder))


class Library:
    """One library file, opened or created. Safe to call from several threads. Failures are LexDeskErrors."""

    def __init__(self, path: Path | str | None = None) -> None:
        self.path = _absolute(path or usual_library())
        self._store = Store(self.path)
        self.reviewer = load_settings().reviewer or usual_reviewer()
        self._searcher = Searcher(self._store)
        self._pool = Pool()
        self._viewer = originals.Viewer()
        self.renewals = Renewals(self._store)
        self.families = Families(self._store)
        self.versions = Versions(self._store)
        self.companies = Companies(self._store)
        self.watched = Watched(self._store)
        self.columns = Columns(self._store, reserved=filter_names(()))
        self.views = Views(self._store)
        self.teaching = Teaching(self._store, reserved=filter_names(()))

    @property
    def reviewer(self) -> str:
        """Whom the history names for the edits made from now on."""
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
        self._store.back_up(_absolute(destination))

    def warm_up(self) -> None:
        """Starts workers in the background, so that the first answers and the first page come sooner."""
        self._pool.warm_up()
        self._viewer.warm_up()

    # Importing. Each call blocks, and gives the contracts that it covered.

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
        return enlist(self._store, scan(paths, ImportControl()), model_version()).changed

    def unfinished(self) -> list[int]:
        """The contracts that are waiting, or were analysed by another version."""
        with self._store.reading() as db:
            return files.unfinished(db, model_version())

    def outdated(self) -> list[int]:
        """Those of `unfinished` that another version read or refused."""
        with self._store.reading() as db:
            return files.outdated(db, model_version())

    def remove(self, ids: Iterable[int]) -> None:
        """Erases the contracts from the library file. The originals are not touched."""
        chosen = set(ids)
        with self._store.writing() as db:
            self.watched.pass_over(chosen)
            watch_list.note_removed(db, files.rows(db, chosen))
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
        """A further contract begins on each of these pages. The parts have new ids, and all that was entered."""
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
        """Overrules LexDesk, as one step to undo. `reanalyse` then firms up answers that it called possible."""
        with self._store.writing() as db:
            return non_contracts.mark(db, ids, is_contract)

    def settle_change(self, ids: Iterable[int], *, is_same_contract: bool) -> list[int]:
        """Answers the alert on files whose text has changed. What was carried over then counts, or is taken away."""
        with self._store.writing() as db:
            return succession.answer(db, ids, is_same_contract)

    def dismiss_alerts(self, ids: Iterable[int], kinds: Iterable[AlertKind] = tuple(AlertKind)) -> list[int]:
        """Those that ask for no answer."""
        with self._store.writing() as db:
            told = {identities.of_contract(db, one) for one in ids}
            for kind in (kind for kind in kinds if not kind.asks):
                alerts.clear(db, told, kind)
            return identities.holders(db, told)

    # Reading

    def fields(self) -> tuple[Field, ...]:
        with self._store.reading() as db:
            return queries.fields(db)

    def contracts(self, ids: Iterable[int] | None = None) -> list[Contract]:
        """All, or those of `ids` that still exist."""
        with self._store.reading() as db:
            return queries.contracts(db, ids)

    def contract(self, contract_id: int) -> Contract:
        with self._store.reading() as db:
            return queries.contract(db, contract_id)

    def column(self, field_id: str, ids: Iterable[int] | None = None, *, amended: bool = False) -> dict[int, Cell]:
        """One field, by contract id. A contract that was never read has no cell.

        If `amended`, an agreement has the answer that is in force under its amendments.
        """
        with self._store.reading() as db:
            return columns.column(db, field_id, ids, amended=amended)

    def cells(self, contract_id: int) -> dict[str, Cell]:
        with self._store.reading() as db:
            return queries.cells(db, contract_id)

    def quotation(self, contract_id: int, field_id: str) -> str:
        with self._store.reading() as db:
            return queries.quotation(db, contract_id, field_id)

    def analysis(self, contract_id: int) -> Analysis | None:
        """Text, outline and answers, with what people entered in place of the models' answers."""
        with self._store.reading() as db:
            return queries.analysis(db, contract_id)

    def overview(self, today: date | None = None, ids: Iterable[int] | None = None) -> tuple[Chart, ...]:
        with self._store.reading() as db:
            return overview(db, today or date.today(), ids)

    def wordings(self, field_id: str, ids: Iterable[int] | None = None) -> list[Wording]:
        """One field's clauses, grouped by their wording, the commonest first."""
        with self._store.reading() as db:
            return wordings(db, field_id, ids)

    # Originals

    def original_is_present(self, contract_id: int) -> bool:
        return os.path.isfile(self.contract(contract_id).source.path)  # noqa: PTH113 (never raises)

    def relink(self, contract_id: int, path: Path | str) -> list[int]:
        """Points a contract at the same bytes in a new place. Gives the contracts that changed."""
        return originals.relink(self._store, self._viewer, contract_id, _absolute(path))

    def page_renderer(self, contract_id: int, password: str | None = None) -> PageRenderer:
        with self._store.reading() as db:
            source, digest = queries.contract(db, contract_id).source, files.expected_digest(db, contract_id)
        return PageRenderer(self._viewer, Original(source, digest, ReadOptions(password=password)))

    # Verifying. Each edit is one step to undo, and gives the contracts that it changed, duplicates included.

    def needs_review(self, field_ids: Iterable[str] | None = None) -> set[int]:
        """The contracts with a lapsed verdict, or with an unverified possible or unread answer in these fields."""
        with self._store.reading() as db:
            return queries.needs_review(db, field_ids)

    def review_queue(self, field_id: str, ids: Iterable[int] | None = None) -> list[int]:
        """The unverified contracts, least certain first, one for each set of duplicates."""
        with self._store.reading() as db:
            return queries.review_queue(db, field_id, ids)

    def confirm(self, ids: Iterable[int], field_id: str) -> list[int]:
        with self._store.writing() as db:
            return verification.confirm(db, ids, field_id)

    def mark_absent(self, ids: Iterable[int], field_id: str) -> list[int]:
        with self._store.writing() as db:
            return verification.mark_absent(db, ids, field_id)

    def correct(
        self,
        contract_id: int,
        field_id: str,
        values: Iterable[str] | None = None,
        spans: Sequence[Span] | None = None,
        fact: Fact | None = None,
    ) -> list[int]:
        """`values` are as a person types them. `spans` become the evidence. `fact` corrects any of its parts."""
        with self._store.writing() as db:
            return verification.correct(db, contract_id, field_id, values, spans, fact)

    def set_note(self, contract_id: int, field_id: str, text: str) -> list[int]:
        with self._store.writing() as db:
            return verification.set_note(db, contract_id, field_id, text)

    def undo(self) -> list[Change]:
        with self._store.writing() as db:
            return verification.undo(db)

    def history(self, contract_id: int | None = None, field_id: str | None = None) -> list[Change]:
        """The latest change first."""
        with self._store.reading() as db:
            return queries.history(db, contract_id, field_id)

    # Working together

    def pack(
        self, path: Path | str, *, locked_text: bool = False, on_progress: Callable[[int, int], None] | None = None
    ) -> packing.Packed:
        """The library and its originals, as one ZIP file."""
        with closing(originals.Viewer()) as viewer:
            return packing.pack(self._store, Path(path), viewer.run, locked_text=locked_text, on_progress=on_progress)

    def merge(self, other: Path | str) -> merging.Merged:
        """Takes in what was entered in a colleague's library or packed matter, which is not changed."""
        return merging.merge(self._store, _absolute(other), reserved=filter_names(()))

    def settle_dispute(self, contract_id: int, field_id: str, choice: int) -> list[int]:
        """`choice` is an index into the alert's `choices`. Entering any other answer settles it too."""
        with self._store.writing() as db:
            return disputes.settle(db, contract_id, field_id, choice)

    # Searching and exporting

    def search(self, query: str, limit: int | None = None) -> SearchResult:
        return self._searcher.search(query, limit)

    def hits(self, query: str, contract_id: int, limit: int = 3) -> list[Hit]:
        return self._searcher.hits(query, contract_id, limit)

    def find_similar(self, contract_id: int, spans: Sequence[Span]) -> list[tuple[int, Hit]]:
        return self._searcher.find_similar(contract_id, spans)

    def saved_searches(self) -> dict[str, str]:
        with self._store.reading() as db:
            return saved_searches.load(db)

    def save_search(self, name: str, query: str) -> None:
        with self._store.writing() as db:
            saved_searches.save(db, name, query)

    def delete_search(self, name: str) -> None:
        with self._store.writing() as db:
            saved_searches.delete(db, name)

    def export(
        self,
        path: Path | str,
        *,
        ids: Sequence[int] | None = None,
        field_ids: Sequence[str] | None = None,
        on_progress: Callable[[int, int], None] | None = None,
        password: str | None = None,
        notes: bool = False,
        paths: bool = False,
        amended: bool = False,
    ) -> None:
        """The extension chooses the format. People's `notes` and the files' local `paths` go in only if asked for."""
        with closing(originals.Viewer()) as viewer:  # its own, so that pages are still drawn meanwhile
            export.export(
                self._store,
                Path(path),
                viewer.run,
                ids=ids,
                field_ids=field_ids,
                on_progress=on_progress,
                password=password,
                notes=notes,
                paths=paths,
                amended=amended,
            )

    def export_calendar(self, path: Path | str, renewals: Iterable[Renewal]) -> None:
        export.export_calendar(self._store, Path(path), renewals)

    def _import(self, options: ReadOptions | None, control: ImportControl | None, report: OnProgress | None) -> Import:
        control = control or ImportControl()
        return Import(self._store, self._pool, self.teaching, _or_settings(options), control, report or _ignore)

    def _at(self, paths: set[str]) -> list[Contract]:
        return [contract for contract in self.contracts() if str(contract.source.path) in paths] if paths else []


def _or_settings(options: ReadOptions | None) -> ReadOptions:
    return options or load_settings().read_options


def _absolute(path: Path | str) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (a path keeps the name given)


def _ignore(_progress: Progress) -> None:
    pass

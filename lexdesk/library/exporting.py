"""Files made from a library."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from lexdesk import export
from lexdesk.core.analysis import Analysis, Outcome, ReadStatus
from lexdesk.core.errors import ExportError
from lexdesk.core.options import ReadOptions
from lexdesk.derivation.standing import Renewal
from lexdesk.jobs import originals
from lexdesk.jobs.mapping import map_in_workers
from lexdesk.library.base import LibraryBase
from lexdesk.library.importing import OnProgress, extract

_SECONDS_FOR_A_COPY = 600  # a highlighted copy of 1,000 scanned pages takes some minutes


def redline(
    old: Path | str,
    new: Path | str,
    path: Path | str,
    options: ReadOptions | None = None,
    on_progress: OnProgress | None = None,
) -> list[Outcome]:
    """Two files as a new Word file with tracked changes, and no library. Gives those that were only partly read."""
    outcomes: list[Outcome] = []

    def read(file: Path) -> tuple[str, list[Analysis]]:
        if not file.is_file():
            raise ExportError(f"There is no file at {file}.")
        parts = _parts(file, list(extract([file], options, on_progress)))
        outcomes.extend(parts)
        return file.name, [part.analysis for part in parts if part.analysis]

    export.write_redline(None, Path(path), lambda: (read(Path(old)), read(Path(new))))
    return [outcome for outcome in outcomes if outcome.status is ReadStatus.PARTIAL]


def _parts(file: Path, outcomes: list[Outcome]) -> list[Outcome]:
    """A file's analyses, in page order if it holds several agreements."""
    if len({outcome.source.whole for outcome in outcomes}) != 1:
        raise ExportError(f"{file.name} is not one document. Save the version to compare as a file of its own.")
    for outcome in outcomes:
        if outcome.analysis is None:
            raise ExportError(f"{file.name} could not be read. {outcome.message}")
    return sorted(outcomes, key=lambda outcome: outcome.source.pages or ())


class Exporting(LibraryBase):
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
        matter: str | None = None,
    ) -> None:
        """The extension chooses the format. People's `notes` and the files' local `paths` go in only if asked for.

        `matter` heads a workbook or a Word report, in place of the library's name.
        """
        with closing(originals.Viewer(_SECONDS_FOR_A_COPY)) as viewer:  # its own, so that pages are still drawn
            export.export(
                self._store,
                Path(path),
                viewer.run,
                map_in_workers,
                ids=ids,
                field_ids=field_ids,
                on_progress=on_progress,
                password=password,
                notes=notes,
                paths=paths,
                amended=amended,
                matter=matter,
            )

    def export_redline(self, path: Path | str, old_id: int, new_id: int) -> None:
        """A Word file whose tracked changes turn the old contract into the new."""
        export.export_redline(self._store, Path(path), old_id, new_id)

    def export_calendar(self, path: Path | str, renewals: Iterable[Renewal]) -> None:
        export.export_calendar(self._store, Path(path), renewals)

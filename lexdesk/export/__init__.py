"""Files made from a library."""

from collections.abc import Callable, Iterable
from pathlib import Path

from lexdesk.core.analysis import Analysis
from lexdesk.core.errors import ExportError
from lexdesk.derivation.standing import Renewal
from lexdesk.export.destination import draft_for
from lexdesk.export.selection import InWorkers, OnCount, Selection
from lexdesk.portfolio.renewals import Renewals
from lexdesk.portfolio.versions import text_to_compare
from lexdesk.store import Store, identities, queries

FORMATS = {
    ".xlsx": "Excel workbook",
    ".csv": "CSV",
    ".docx": "Word report",
    ".jsonl": "JSON Lines",
    ".pdf": "Highlighted PDF",
    ".ics": "Calendar of deadlines",
}


def export(
    store: Store,
    path: Path,
    in_worker: Callable[..., bytes],
    in_workers: InWorkers,
    *,
    ids: Iterable[int] | None = None,
    field_ids: Iterable[str] | None = None,
    on_progress: OnCount | None = None,
    password: str | None = None,
    notes: bool = False,
    paths: bool = False,
    amended: bool = False,
    matter: str | None = None,
) -> None:
    """The format follows the extension. Whatever is raised, from `on_progress` too, any earlier file is intact.

    `in_worker(function, *arguments)` makes a call in another process, and `in_workers` many calls in several.
    Raises ExportError, or LockedError where a highlighted copy needs the original's `password`.
    """
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise ExportError(f"The name of an export must end in one of {', '.join(FORMATS)}.")
    if suffix == ".ics":
        return export_calendar(store, path, Renewals(store).on(ids=ids))
    selection = Selection(
        store, ids, field_ids, on_progress, in_workers, notes=notes, paths=paths, amended=amended, matter=matter
    )
    with draft_for(store, path) as draft:
        return _write(selection, suffix, draft, password, in_worker)


def export_calendar(store: Store, path: Path, renewals: Iterable[Renewal]) -> None:
    from lexdesk.export.calendar_file import write

    with store.reading() as db:
        keys = identities.lasting_keys(db)
    with draft_for(store, path) as draft:
        write(renewals, keys, draft)


def export_redline(store: Store, path: Path, old_id: int, new_id: int) -> None:
    with store.reading() as db:
        old, new = ((queries.contract(db, one).source.name, [text_to_compare(db, one)]) for one in (old_id, new_id))
    write_redline(store, path, lambda: (old, new))


def write_redline(store: Store | None, path: Path, read: Callable[[], Iterable[tuple[str, list[Analysis]]]]) -> None:
    """`read` gives the name and the parts of the old version and of the new, once `path` is known to be fit."""
    from lexdesk.export.redline_file import Version, write

    if path.suffix.lower() != ".docx":
        raise ExportError("A redline is a Word file, so its name must end in .docx.")
    with draft_for(store, path) as draft:
        old, new = read()
        write(Version(*old), Version(*new), draft)


def _write(
    selection: Selection, suffix: str, draft: Path, password: str | None, in_worker: Callable[..., bytes]
) -> None:
    """A writer is imported when it is needed, as the libraries for Excel and Word are slow to load."""
    match suffix:
        case ".csv":
            from lexdesk.export.csv_file import write
        case ".xlsx":
            from lexdesk.export.xlsx_file import write
        case ".docx":
            from lexdesk.export.docx_file import write
        case ".jsonl":
            from lexdesk.export.jsonl_file import write
        case _:
            from lexdesk.export.pdf_file import write_copy

            return write_copy(selection, draft, password, in_worker)
    return write(selection, draft)

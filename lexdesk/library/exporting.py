"""Files made from a library."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from lexdesk import export
from lexdesk.derivation.standing import Renewal
from lexdesk.jobs import originals
from lexdesk.library.base import LibraryBase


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

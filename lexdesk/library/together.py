"""Sending a matter to a colleague, and taking their work back."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from lexdesk.jobs import originals
from lexdesk.library.base import LibraryBase, absolute
from lexdesk.search.field_names import filter_names
from lexdesk.sharing import merging, packing, unpacking
from lexdesk.store import disputes


def unpack(packed: Path | str, folder: Path | str) -> Path:
    """Unpacks a packed matter into a new folder inside `folder`. Gives the path of its library."""
    return unpacking.unpack(absolute(packed), absolute(folder))


class Together(LibraryBase):
    def pack(
        self, path: Path | str, *, locked_text: bool = False, on_progress: Callable[[int, int], None] | None = None
    ) -> packing.Packed:
        """Writes the library and its originals as one ZIP file."""
        with closing(originals.Viewer()) as viewer:
            return packing.pack(self._store, Path(path), viewer.run, locked_text=locked_text, on_progress=on_progress)

    def merge(self, other: Path | str) -> merging.Merged:
        """Takes in what was entered in a colleague's library or packed matter, which is not changed."""
        return merging.merge(self._store, absolute(other), reserved=filter_names(()))

    def settle_dispute(self, contract_id: int, field_id: str, choice: int) -> list[int]:
        """`choice` is an index into the alert's `choices`. Entering any other answer settles it too."""
        with self._store.writing() as db:
            return disputes.settle(db, contract_id, field_id, choice)

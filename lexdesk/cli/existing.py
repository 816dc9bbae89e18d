"""For the commands that only read a library."""

from pathlib import Path

from lexdesk.core.errors import LibraryError
from lexdesk.library import Library, SearchResult


def existing_library(path: Path | None) -> Library:
    """A mistyped name must not make a new, empty library, in which nothing would be found."""
    if path is not None and not path.exists():
        raise LibraryError(f"There is no library at {path}. `lexdesk add --library FILE PATH` makes one.")
    return Library(path)


def finished_search(library: Library, query: str, limit: int | None = None) -> SearchResult:
    """The space says that the last word is whole, and not still being typed."""
    return library.search(f"{query} ", limit)

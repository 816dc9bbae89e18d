"""For the commands that work on a library which is already there."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from lexdesk.cli.terminal import ProgressBar, tell
from lexdesk.core.display import count_of
from lexdesk.core.errors import LibraryError
from lexdesk.core.records import NOT_READ_AGAIN, Contract
from lexdesk.library import Library, SearchResult


def existing_library(path: Path | None) -> Library:
    """A mistyped name must not make a new, empty library, in which nothing would be found."""
    if path is not None and not path.exists():
        raise LibraryError(f"There is no library at {path}. `lexdesk add --library FILE PATH` makes one.")
    with ExitStack() as unless_ready:
        library = unless_ready.enter_context(Library(path))
        bring_up_to_date(library)
        unless_ready.pop_all()
    return library


def bring_up_to_date(library: Library) -> None:
    """Re-reads files analysed by another version, whose stored text may be incomplete, if the original is there."""
    if not (outdated := library.outdated()):
        return
    tell(f"Reading {count_of(len(outdated), 'file')} again with this version of LexDesk.")
    try:
        with ProgressBar("Reading") as bar:
            contracts = library.resume(outdated, on_progress=bar.show)
    except LibraryError as error:
        tell(f"They keep their earlier text and answers. {error}")
        return
    tell_alerts(contracts)
    if kept := sum(contract.message.count(NOT_READ_AGAIN) for contract in contracts):
        tell(f"{count_of(kept, 'file')} could not be read again. The earlier text and answers are kept.")


def tell_alerts(contracts: Iterable[Contract]) -> None:
    for contract in contracts:
        for alert in contract.alerts:
            tell(f"{contract.source}: {alert.text}")


def finished_search(library: Library, query: str, limit: int | None = None) -> SearchResult:
    """Adds a trailing space, so that the last word is searched as a whole word and not as a prefix."""
    return library.search(f"{query} ", limit, closely=True)

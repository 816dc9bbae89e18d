"""Failures whose message is written for the user: it names the cause and, where there is one, the remedy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lexdesk.core.records import Contract

CONTRACT_GONE = "That contract is no longer in the library."
CHOSEN_CONTRACT_GONE = "A chosen contract is no longer in the library. Choose again."


class LexDeskError(Exception):
    pass


class UnreadableError(LexDeskError):
    """A file that can't be read as a contract."""


class LockedError(UnreadableError):
    """A file that needs a password, or another one than was given."""


class LibraryError(LexDeskError):
    """A library that can't be opened or written."""


class ExportError(LexDeskError):
    """An export that could not be written. Any earlier file is intact."""


class MissingPathError(LexDeskError):
    """Nothing is at some of the paths that were given. `contracts` are those at the others, which were added."""

    def __init__(self, paths: Sequence[str], contracts: "Sequence[Contract]") -> None:
        super().__init__(f"There is no such file or folder: {', '.join(paths)}")
        self.paths, self.contracts = list(paths), list(contracts)


class DateOrderError(LexDeskError):
    """A date in figures that could have the day or the month first."""

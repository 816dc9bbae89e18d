"""Failures whose message is written for the user: it names the cause and, where there is one, the remedy."""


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

"""The bytes of each contract in a file."""

from collections.abc import Iterator
from pathlib import Path

from lexdesk.core.errors import UnreadableError
from lexdesk.core.source import Source


def unpack(path: Path) -> Iterator[tuple[Source, bytes | UnreadableError]]:
    source = Source(path)
    try:
        yield source, load(source)
    except UnreadableError as error:
        yield source, error


def load(source: Source) -> bytes:
    try:
        return source.path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"The file can't be opened: {error.strerror}.") from error

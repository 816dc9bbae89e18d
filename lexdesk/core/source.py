"""Where a contract's bytes are."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath


@dataclass(frozen=True, slots=True)
class Source:
    """A file, or a file inside archives: `members` has one name for each archive entered."""

    path: Path
    members: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return PurePosixPath(self.members[-1]).name if self.members else self.path.name

    def __str__(self) -> str:
        return "/".join((str(self.path), *self.members))

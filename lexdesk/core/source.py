"""Where a contract's bytes are."""

import hashlib
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import NamedTuple

_RANGE_IN_NAME = re.compile(r"(.*) \(pages? (\d+)(?:-(\d+))? of (\d+)\)(\.[^.]*|)", re.DOTALL)
_RANGE_IN_DIGEST = re.compile(r":(\d+)-(\d+)/(\d+)")
_RANGE_MARK = re.compile(rb"\n%LexDesk pages (\d+)-(\d+) of (\d+)\Z")


class PageRange(NamedTuple):
    """The pages of one contract in a file that holds several. They count from 1."""

    first: int
    last: int
    total: int

    def overlaps(self, other: "PageRange") -> bool:
        return self.first <= other.last and other.first <= self.last


def page_ranges(first_pages: set[int], total: int) -> list[PageRange]:
    return [PageRange(first, end - 1, total) for first, end in pairwise(sorted({1, *first_pages, total + 1}))]


@dataclass(frozen=True, slots=True)
class Source:
    """A file, or a file inside others: `members` has one name for each entered. The last may name some pages."""

    path: Path
    members: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return PurePosixPath(self.members[-1]).name if self.members else self.path.name

    @property
    def pages(self) -> PageRange | None:
        found = _RANGE_IN_NAME.fullmatch(self.members[-1]) if self.members else None
        is_of_its_file = found and found[1] + found[5] == Source(self.path, self.members[:-1]).name
        return PageRange(int(found[2]), int(found[3] or found[2]), int(found[4])) if found and is_of_its_file else None

    @property
    def whole(self) -> "Source":
        """The source without its page range."""
        return Source(self.path, self.members[:-1]) if self.pages else self

    def part(self, pages: PageRange | None) -> "Source":
        whole, name = self.whole, PurePosixPath(self.whole.name)
        if pages is None:
            return whole
        which = f"page {pages.first}" if pages.first == pages.last else f"pages {pages.first}-{pages.last}"
        member = f"{name.stem} ({which} of {pages.total}){name.suffix}"
        return Source(whole.path, (*whole.members, member))

    def __str__(self) -> str:
        """The path to show. The first contract in a file has the file's own path."""
        members = self.members[:-1] if self.pages and self.pages.first == 1 else self.members
        return "/".join((str(self.path), *members))


def with_pages(content: bytes, pages: PageRange) -> bytes:
    """The bytes of a contract that is part of a file: the whole file's, and a mark that says which pages."""
    return content + b"\n%%LexDesk pages %d-%d of %d" % pages


def without_pages(content: bytes) -> tuple[bytes, PageRange | None]:
    found = _RANGE_MARK.search(content, max(len(content) - 60, 0))
    return (content[: found.start()], PageRange(*map(int, found.groups()))) if found else (content, None)


def digest_of(content: bytes) -> str:
    whole, pages = without_pages(content)
    return part_digest(hashlib.sha256(whole).hexdigest(), pages)


def part_digest(file_digest: str, pages: PageRange | None) -> str:
    return f"{file_digest}:{pages.first}-{pages.last}/{pages.total}" if pages else file_digest


def split_digest(digest: str) -> tuple[str, PageRange | None]:
    """The file's SHA-256, and the pages."""
    found = _RANGE_IN_DIGEST.search(digest)
    return (digest[: found.start()], PageRange(*map(int, found.groups()))) if found else (digest, None)

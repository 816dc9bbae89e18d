"""How large an input may be. Each limit is far above real contracts, and is checked before the work it would cause."""

from typing import NamedTuple

from lexdesk.core.errors import UnreadableError

MEGABYTE = 1_000_000


class Limit(NamedTuple):
    most: int
    name: str  # completes "This is past the limit of ..."
    remedy: str
    unit: int = 1

    def check(self, amount: int) -> None:
        if amount > self.most * self.unit:
            raise self.refusal()

    def refusal(self) -> UnreadableError:
        return UnreadableError(f"This is past the limit of {self.most:,} {self.name}. {self.remedy}")


_SPLIT = "Split it into smaller files."
_EXTRACT = "Extract it and add the folder."

PAGES = Limit(5_000, "pages for a contract", _SPLIT)
FILE_SIZE = Limit(500, "MB for a file", _SPLIT, MEGABYTE)
TEXT_SIZE = Limit(15, "MB for a text file", _SPLIT, MEGABYTE)
MARKUP_SIZE = Limit(100, "MB for the unpacked text of a document", "Save it as PDF.", MEGABYTE)
PIXELS = Limit(80, "megapixels for an image", "Scan it again at 300 dpi.", 1_000_000)
ARCHIVE_SIZE = Limit(20_000, "MB for an archive's unpacked contents", _EXTRACT, MEGABYTE)
ARCHIVE_FILES = Limit(50_000, "files in an archive", _EXTRACT)
ARCHIVE_NESTING = Limit(5, "archives inside one another", _EXTRACT)

"""Files that a cloud folder lists at their full size while their bytes are still online."""

from pathlib import Path

from lexdesk.core.file_types import SUFFIXES

ONLY_A_PLACEHOLDER = (
    "This is only a placeholder for a file kept online. Have your cloud folder keep it on this computer, and try again."
)
_OFFLINE_ON_WINDOWS = 0x1000 | 0x40000 | 0x400000  # offline, recalled on opening, recalled on reading
_SMALLEST_WITH_BLOCKS = 4096  # a file system may keep a smaller file inside its folder's entry


def is_placeholder(path: Path) -> bool:
    """Ask this only after reading has failed, since opening a placeholder often downloads the file."""
    try:
        status = path.stat()
    except OSError:
        return False
    has_no_blocks = getattr(status, "st_blocks", None) == 0 and status.st_size > _SMALLEST_WITH_BLOCKS
    is_offline = bool(getattr(status, "st_file_attributes", 0) & _OFFLINE_ON_WINDOWS)
    return path.suffix.lower() in SUFFIXES and (has_no_blocks or is_offline)

"""Which files are contracts, going by their names."""

from pathlib import PurePath

IMAGE_SUFFIXES = frozenset({".tif", ".tiff", ".png", ".jpg", ".jpeg"})
SUFFIXES = IMAGE_SUFFIXES | {
    *(".pdf", ".docx", ".docm", ".doc", ".rtf", ".odt", ".txt", ".md", ".html", ".htm", ".mht", ".mhtml"),
    *(".eml", ".msg", ".zip"),
}

_SYSTEM_NAMES = frozenset(
    {"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", ".ds_store", ".localized", ".directory"}
)
_SYSTEM_FOLDERS = frozenset({"__macosx", "$recycle.bin", "system volume information", ".trashes", ".spotlight-v100"})
_LOCK_PREFIXES = ("~$", ".~lock.", "._")


def is_passed_over(path: PurePath) -> bool:
    """Whether it is a lock or system file. Any other file is listed, even if it can't be read."""
    name = path.name.lower()
    return (
        name in _SYSTEM_NAMES
        or name.startswith(_LOCK_PREFIXES)
        or (name.startswith("~") and name.endswith(".tmp"))
        or any(part.lower() in _SYSTEM_FOLDERS for part in path.parts)
    )

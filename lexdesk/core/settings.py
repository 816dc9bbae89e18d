"""The user's choices that the window and the command line share."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

import msgspec

from lexdesk.core.errors import LexDeskError, LibraryError
from lexdesk.core.options import OcrDriver, ReadOptions
from lexdesk.core.paths import data_folder

LIBRARY_SUFFIX = ".lexdesk"


@dataclass(frozen=True, slots=True)
class Settings:
    ocr_driver: OcrDriver = OcrDriver.BUILT_IN
    library: Path | None = None  # the library that the window last opened
    reviewer: str = ""

    @property
    def read_options(self) -> ReadOptions:
        return ReadOptions(self.ocr_driver)

    @property
    def library_path(self) -> Path:
        return self.library or data_folder() / f"Library{LIBRARY_SUFFIX}"


def load_settings() -> Settings:
    """The defaults, where nothing was saved or the file is damaged."""
    try:
        return msgspec.convert(json.loads(_file().read_bytes()), Settings, dec_hook=lambda kind, text: kind(text))
    except (OSError, ValueError, msgspec.ValidationError):
        return Settings()


def save_settings(settings: Settings) -> None:
    draft = _file().with_suffix(".part")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(json.dumps(asdict(settings), default=str, indent=2), "ascii")
        draft.replace(_file())
    except OSError as error:
        raise LexDeskError(f"The settings could not be saved in {draft.parent}: {error.strerror}.") from error


def require_present(path: Path) -> None:
    """Raises for a missing library. Opening it would make an empty one, which would look like lost work."""
    if not os.path.exists(path):  # noqa: PTH110
        raise LibraryError(f"The library {path} is not there. It may have been moved, or its drive disconnected.")


def usual_library() -> Path:
    """The library that the window uses. Raises if it is missing, rather than let an empty one be created."""
    chosen = load_settings().library
    if chosen is not None and chosen != Settings().library_path:
        require_present(chosen)
    return chosen or Settings().library_path


def usual_reviewer() -> str:
    """The name of the user's account, until they give their own."""
    # Not getpass.getuser, which falls back on the system's directory of users, and that may be on a server.
    return next(filter(None, map(os.environ.get, ("LOGNAME", "USER", "USERNAME"))), "")


def _file() -> Path:
    return data_folder() / "settings.json"

"""The user's choices that the window and the command line share."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from lexdesk.core.errors import LexDeskError
from lexdesk.core.options import OcrDriver, ReadOptions
from lexdesk.core.paths import data_folder

LIBRARY_SUFFIX = ".lexdesk"


@dataclass(frozen=True, slots=True)
class Settings:
    ocr_driver: OcrDriver = OcrDriver.TESSEROCR
    library: str | None = None  # the library that the window last opened

    @property
    def read_options(self) -> ReadOptions:
        return ReadOptions(self.ocr_driver)

    @property
    def library_path(self) -> Path:
        return Path(self.library) if self.library else data_folder() / f"Library{LIBRARY_SUFFIX}"


def load_settings() -> Settings:
    """The defaults, where nothing was saved or the file is damaged."""
    try:
        return msgspec.json.decode(_file().read_bytes(), type=Settings)
    except (OSError, msgspec.DecodeError):
        return Settings()


def save_settings(settings: Settings) -> None:
    draft = _file().with_suffix(".part")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(msgspec.json.encode(settings))
        draft.replace(_file())
    except OSError as error:
        raise LexDeskError(f"The settings could not be saved in {draft.parent}: {error.strerror}.") from error


def _file() -> Path:
    return data_folder() / "settings.json"

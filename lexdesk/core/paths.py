"""Where the shipped files and the user's own data are."""

from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE if (_PACKAGE / "models").is_dir() else _PACKAGE.parent
MODELS = _SHIPPED / "models"
RESOURCES = _SHIPPED / "resources"


def data_folder() -> Path:
    return user_data_path("LexDesk", appauthor=False)

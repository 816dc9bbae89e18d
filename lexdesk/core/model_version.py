"""Names the release and the models that produced an analysis, so that a library can tell when it is out of date."""

import zlib
from functools import cache

from lexdesk import __version__
from lexdesk.core.paths import MODELS


@cache
def model_version() -> str:
    checksum = 0
    for path in sorted(MODELS.iterdir()):
        if path.suffix != ".md" and not path.name.startswith("."):
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{__version__}+{checksum:08x}"

"""Names the release and the models that produced an analysis, so that a library can tell when it is out of date."""

import zlib
from functools import cache

from lexdesk import __version__
from lexdesk.core.paths import MODELS

_CHUNK = 1 << 20  # bytes; reading a whole model into fresh memory takes longer than its checksum


@cache
def model_version() -> str:
    checksum = 0
    for path in sorted(MODELS.iterdir()):
        if path.suffix != ".md" and not path.name.startswith("."):
            with path.open("rb") as file:
                while chunk := file.read(_CHUNK):
                    checksum = zlib.crc32(chunk, checksum)
    return f"{__version__}+{checksum:08x}"

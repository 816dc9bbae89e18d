"""Documents for training, read by the product's own code and kept between runs."""

import hashlib
import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lexdesk.core.document import Document
from lexdesk.core.options import ReadOptions
from lexdesk.reading import read

CACHE = Path(__file__).resolve().parent.parent / ".cache"
Kept = TypeVar("Kept")


def cached(name: str, make: Callable[[], Kept]) -> Kept:
    """What `make` gives, made once and kept under this name in .cache."""
    kept = CACHE / name
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(pickle.dumps(make()))
        draft.replace(kept)
    loaded: Kept = pickle.loads(kept.read_bytes())
    return loaded


def cached_document(path: Path) -> Document:
    """Delete .cache/documents after a change to the reading code."""
    content = path.read_bytes()
    return cached(f"documents/{hashlib.sha256(content).hexdigest()}", lambda: read(content, path.name, ReadOptions()))

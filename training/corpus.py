"""Documents for training, read by the product's own code and kept between runs."""

import hashlib
import os
import pickle
from pathlib import Path

from lexdesk.core.document import Document
from lexdesk.core.options import ReadOptions
from lexdesk.reading import read

CACHE = Path(__file__).resolve().parent.parent / ".cache"


def cached_document(path: Path) -> Document:
    """Delete .cache/documents after a change to the reading code."""
    content = path.read_bytes()
    kept = CACHE / "documents" / hashlib.sha256(content).hexdigest()
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(pickle.dumps(read(content, path.name, ReadOptions())))
        draft.replace(kept)
    document: Document = pickle.loads(kept.read_bytes())
    return document

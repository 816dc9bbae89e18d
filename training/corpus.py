"""Documents for training, read by the product's own code and kept between runs."""

import hashlib
import json
import lzma
import os
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lexdesk.core.document import Document
from lexdesk.core.options import ReadOptions
from lexdesk.reading import read

CACHE = Path(__file__).resolve().parent.parent / ".cache"
_MARKDOWN = re.compile(r"(?m)^\s*(?:[=-]{3,}\s*$|#+ |\* +)|\*\*|\\(?=\W)|\[\]")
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


def corpus_texts(data: Path) -> dict[str, str]:
    """By source, without the markup of Markdown and of SEC filings."""
    texts = {}
    with lzma.open(data / "corpus" / "contracts.jsonl.xz", "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            text = record["text"]
            if record["source"].endswith(".md"):
                text = _MARKDOWN.sub("", re.sub(r"(?s)\A---\n.*?\n---\n", "", text))
            texts[record["source"]] = re.sub(r"(?m)^.*<PAGE>.*$", "", text)
    return texts

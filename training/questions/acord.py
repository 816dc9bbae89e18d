"""ACORD's rated clauses (The Atticus Project, CC BY 4.0), for search by meaning."""

import json
import lzma
import zlib
from collections import defaultdict
from pathlib import Path


def ratings(data: Path) -> dict[str, dict[str, int]]:
    """By query and clause, from 0 to 4."""
    rated: dict[str, dict[str, int]] = defaultdict(dict)
    with lzma.open(data / "corpus" / "acord_train.jsonl.xz", "rt", encoding="utf-8") as lines:
        for clause in map(json.loads, lines):
            for query, rating in clause["ratings"].items():
                rated[query][clause["text"]] = rating
    return rated


def is_held_out(query: str) -> bool:
    return zlib.crc32(query.encode()) % 2 == 0

"""Scores search by meaning on the ACORD queries that training holds out:  python -m benchmarks.search_ranking DATA WORK

Each rated clause is a contract of its own, in a library that is kept in WORK. Clauses with no rating are passed over.
"""

import argparse
import math
import statistics
import zlib
from collections.abc import Sequence
from pathlib import Path

from lexdesk.library import Library
from training.questions import acord

_RANKS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    ratings = acord.ratings(arguments.data)
    folder = arguments.work / "clauses"
    folder.mkdir(parents=True, exist_ok=True)
    texts = {f"{zlib.crc32(text.encode()):08x}.txt": text for own in ratings.values() for text in own}
    for name, text in texts.items():
        if not (folder / name).exists():
            (folder / name).write_text(text, encoding="utf-8")
    held_out = {query: own for query, own in ratings.items() if acord.is_held_out(query)}
    with Library(arguments.work / "clauses.lexdesk") as library:
        clauses = {one.id: texts[one.source.path.name] for one in library.contracts() or library.add([folder])}
        for closely in (False, True):
            gains = []
            for query, own in held_out.items():
                listed = (clauses[one] for one in library.search(f"{query}?", closely=closely).contract_ids)
                best = sorted(own.values(), reverse=True)
                gains.append(_gain([own[text] for text in listed if text in own]) / _gain(best))
            method = "read closely" if closely else "by word vectors"
            print(f"{method}: NDCG@{_RANKS} {statistics.mean(gains):.3f} over {len(gains)} queries")


def _gain(ratings: Sequence[int]) -> float:
    return sum(rating / math.log2(rank + 1) for rank, rating in enumerate(ratings[:_RANKS], 1))


if __name__ == "__main__":
    main()

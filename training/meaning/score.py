"""Measures search by meaning against words alone:  python -m training.meaning.score DATA/cuad

Each test question is put to every `dev` contract that has a labelled passage for its field.
"""

import argparse
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sqlite_utils import Database

from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.core.search_terms import FUNCTION_WORDS, terms
from lexdesk.search.by_meaning import MeaningIndex, Probe, best_passages
from lexdesk.store import search_index, word_vectors
from lexdesk.store.schema import migrations
from training.meaning.corpus import WITHHELD, Example, examples

Ranking = dict[int, list[int]]  # each contract's best passages
MEASURES = ("first passage right", "one of three right", "first ten contracts right", "contracts listed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cuad", type=Path)
    parser.add_argument("--vectors", type=Path, default=word_vectors.FILE)
    parser.add_argument("--withheld", action="store_true", help="only the fields that `train --withhold` leaves out")
    arguments = parser.parse_args()
    word_vectors.FILE = arguments.vectors
    contracts = examples(arguments.cuad, "dev")
    for (kind, method), figures in score(contracts, indexed(contracts), arguments.withheld).items():
        print(f"{kind:9}{method:8}", *(f"{name} {figure:.3f}" for name, figure in figures.items()), sep="  ")


def indexed(contracts: Sequence[Example]) -> Database:
    db = Database(memory=True)
    migrations.apply(db)
    db.execute("CREATE VIRTUAL TABLE passages USING fts5(contract UNINDEXED, passage UNINDEXED, terms)")
    for number, contract in enumerate(contracts):
        search_index.index(db, number, search_index.prepare(contract.analysis))
        rows = [(number, at, " ".join(terms(text))) for at, text in enumerate(contract.texts)]
        db.conn.executemany("INSERT INTO passages VALUES (?, ?, ?)", rows)
    return db


def score(contracts: Sequence[Example], db: Database, only_withheld: bool) -> dict[tuple[str, str], dict[str, float]]:
    questions = tomllib.loads(Path(__file__).with_name("test_questions.toml").read_text(encoding="utf-8"))
    marks: dict[tuple[str, str], dict[str, list[bool]]] = defaultdict(lambda: {name: [] for name in MEASURES})
    index = MeaningIndex()
    for column, field in enumerate(CUAD_FIELDS):
        if field.id not in questions or (only_withheld and field.id not in WITHHELD):
            continue
        labels = [contract.labels[:, column] for contract in contracts]
        holders = [number for number, labelled in enumerate(labels) if labelled.any()]
        for kind, question in zip(("everyday", "legal"), map(terms, questions[field.id]), strict=True):
            probe, listed = Probe(question), index.ranked(db, question, range(len(contracts)))
            by_meaning = {one: best_passages(db, probe, one, 3) for one in {*holders, *listed[:10]}}
            by_words = _bm25(db, question)
            for method, ranking, order in (("words", by_words, list(by_words)), ("meaning", by_meaning, listed)):
                right = {one: labels[one][ranking.get(one, [])] for one in range(len(contracts))}
                first, three, ten, recall = marks[kind, method].values()
                first += [bool(right[one][:1].any()) for one in holders]
                three += [bool(right[one][:3].any()) for one in holders]
                ten += [at < len(order) and bool(right[order[at]][:1].any()) for at in range(min(10, len(holders)))]
                recall += [one in order for one in holders]
    return {key: {name: float(np.mean(ticks)) for name, ticks in kept.items()} for key, kept in marks.items()}


def _bm25(db: Database, question: Sequence[str]) -> Ranking:
    """The best contract comes first."""
    expression = " OR ".join(f'"{term}"' for term in question if term not in FUNCTION_WORDS)
    ranking: Ranking = {}
    for contract, passage in db.execute("SELECT contract, passage FROM passages(?) ORDER BY rank", [expression]):
        ranking.setdefault(contract, []).append(passage)
    return ranking


if __name__ == "__main__":
    main()

"""Scores the answers on contracts that no model was trained on: python -m benchmarks.blind_sets [DATA]

The written sets are in benchmarks/blind. The real ones keep only their labels there, and need DATA for their texts.
Only `found` counts as an answer, and a wrong value counts against both precision and recall.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdesk.core.answer import Answer, Status
from lexdesk.core.fields import CUAD_FIELDS, FIELDS_BY_ID, ValueType
from lexdesk.core.options import ReadOptions
from lexdesk.evaluation.counting import Measure, Tally, count
from lexdesk.evaluation.references import Expected
from lexdesk.extraction.answering import extract
from lexdesk.reading import read
from lexdesk.sections import outline
from training.corpus import corpus_texts

BLIND = Path(__file__).parent / "blind"
SETS = ("written_dev", "written_test", "real_dev", "real_test")
_POOLS = {field.id: "flags" if field.value_type is ValueType.FLAG else "values" for field in CUAD_FIELDS}


class Verdict(NamedTuple):
    contract: str
    field_id: str
    tally: Tally
    answer: Answer
    wanted: object

    @property
    def pool(self) -> str:
        return _POOLS.get(self.field_id, "deal")


def verdicts(name: str, data: Path | None = None) -> Iterator[Verdict]:
    sources = json.loads((BLIND / "sources.json").read_text(encoding="utf-8"))
    corpus = corpus_texts(data) if data and name.startswith("real") else {}
    for file, expected in json.loads((BLIND / name / "expected.json").read_text(encoding="utf-8")).items():
        if (source := sources.get(file)) in corpus:
            content = corpus[source].encode()
        else:
            content = (data / source if data and source else BLIND / name / file).read_bytes()
        document = read(content, file, ReadOptions())
        answers = extract(document, outline(document))
        for field_id, wanted in expected.items():
            reference = Expected(bool(wanted), () if isinstance(wanted, bool) else tuple(wanted))
            tally = count(FIELDS_BY_ID[field_id], reference, answers[field_id], "")[Measure.ANSWER]
            yield Verdict(file, field_id, tally, answers[field_id], wanted)


def pooled(judged: Iterable[Verdict]) -> dict[str, Tally]:
    tallies = defaultdict(list)
    for verdict in judged:
        tallies[verdict.pool].append(verdict.tally)
    return {pool: Tally(*np.sum(rows, axis=0).tolist()) for pool, rows in tallies.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?", help="a folder that holds `structure` and `corpus`")
    parser.add_argument("--errors", action="store_true", help="list the errors of the development sets")
    arguments = parser.parse_args()
    for name in (one for one in SETS if arguments.data or one.startswith("written")):
        judged = list(verdicts(name, arguments.data))
        errors = [one for one in judged if len(set(one.tally)) > 1]
        flawed, contracts = {one.contract for one in errors if one.pool == "values"}, {one.contract for one in judged}
        print(f"{name}: {len(contracts)} contracts, {1 - len(flawed) / len(contracts):.2f} with every value right")
        for pool, (right, given, wanted) in pooled(judged).items():
            shares = (
                f"precision {right / given:.3f}, recall {right / wanted:.3f}, F1 {2 * right / (given + wanted):.3f}"
            )
            print(f"  {pool:8}{shares} ({wanted} labels)")
        for one in errors if arguments.errors and name.endswith("dev") else ():
            given = one.answer.values if one.answer.status is Status.FOUND else one.answer.status.value
            print(f"  {one.contract}: {one.field_id} is {one.wanted}, not {given}")


if __name__ == "__main__":
    main()

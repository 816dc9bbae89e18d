"""Train and measure the sections model. DATA holds the folders `structure` and `cuad`.

python -m training.sections DATA train                 writes models/sections.crfsuite
python -m training.sections DATA predict OUT.jsonl     outlines each public document with a model that never saw it
python -m training.sections DATA ablate SCORE.py       prints the effect of each group of cues
"""

import argparse
import json
import runpy
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexdesk.export.record import json_line, section_records
from lexdesk.sections.cues import ALL_GROUPS, CueGroup
from lexdesk.sections.outlining import assemble
from lexdesk.sections.tagging import MODEL, LineTagger
from training.corpus import CACHE
from training.cuad import load_split
from training.sections.examples import Example, filing_examples, public_examples, typeset_examples
from training.sections.fitting import Sequence, fit, sequences_of

_FOLDS = 5
_PUBLIC_WEIGHT = 3  # labels that people made count for more than those made by rules
_TYPESET, _SCANNED = 60, 12  # contracts
_MEASURES = ("paragraph", "clause", "subclause", "header", "footer")


@dataclass(frozen=True)
class Corpus:
    public: list[Example]
    added: list[Example]


def load(data: Path) -> Corpus:
    contracts = load_split(data / "cuad", "train")
    added = [
        *filing_examples(contracts[::2]),
        *typeset_examples(contracts, _TYPESET, scanned=False),
        *typeset_examples(contracts, _SCANNED, scanned=True),
    ]
    return Corpus(list(public_examples(data / "structure")), added)


def train(corpus: Corpus) -> None:
    fit(_sequences(corpus.added, ALL_GROUPS) + _PUBLIC_WEIGHT * _sequences(corpus.public, ALL_GROUPS), MODEL)


def out_of_fold(corpus: Corpus, groups: Collection[CueGroup]) -> list[dict[str, Any]]:
    added, model, records = _sequences(corpus.added, groups), CACHE / "sections" / "fold.crfsuite", []
    for fold in range(_FOLDS):
        seen = (example for position, example in enumerate(corpus.public) if position % _FOLDS != fold)
        fit(added + _PUBLIC_WEIGHT * _sequences(seen, groups), model)
        tagger = LineTagger(model, groups)
        for example in corpus.public[fold::_FOLDS]:
            outline = assemble(example.document, tagger.tag(example.document))
            records.append({"path": example.name, "sections": section_records(example.document, outline)})
    return records


def ablate(corpus: Corpus, labels: Path, scorer: Path) -> None:
    score = runpy.run_path(str(scorer))["score_structure"]
    expected = json.loads(labels.read_text(encoding="utf-8"))
    added = {f"+ {group}": {CueGroup.TEXT, group} for group in CueGroup if group is not CueGroup.TEXT}
    print("| cues |", " | ".join(_MEASURES), "|\n" + "|---" * (len(_MEASURES) + 1) + "|")
    for name, groups in {"text only": {CueGroup.TEXT}, **added, "all groups": set(CueGroup)}.items():
        figures = score(expected, {record["path"]: record for record in out_of_fold(corpus, groups)})
        cells = ("{precision:.3f} / {recall:.3f} / **{f1:.3f}**".format(**figures[measure]) for measure in _MEASURES)
        print(f"| {name} |", " | ".join(cells).replace("0.", "."), "|", flush=True)


def _sequences(examples: Iterable[Example], groups: Collection[CueGroup]) -> list[Sequence]:
    return [sequence for example in examples for sequence in sequences_of(example, groups)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("train")
    commands.add_parser("predict").add_argument("output", type=Path)
    commands.add_parser("ablate").add_argument("scorer", type=Path)
    arguments = parser.parse_args()
    corpus = load(arguments.data)
    if arguments.command == "train":
        train(corpus)
    elif arguments.command == "predict":
        arguments.output.write_bytes(b"".join(map(json_line, out_of_fold(corpus, ALL_GROUPS))))
    else:
        ablate(corpus, arguments.data / "structure" / "lines.json", arguments.scorer)


if __name__ == "__main__":
    main()

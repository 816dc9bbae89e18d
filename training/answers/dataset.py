"""CUAD contracts as the product splits them, with a label for each sentence and field."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.tokens import Tokens, tokenise
from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.sections import outline
from lexdesk.text.sentences import Sentence, split_sentences
from training.corpus import CACHE, cached, cached_document
from training.cuad import LabelledContract, filer, load_split, sentence_labels

WORK = CACHE / "answers"
FOLDS = 5
HELD_OUT_FOLD = 0
HELD_OUT_READER = WORK / "held_out_reader.onnx"


@dataclass(frozen=True)
class Example:
    """One contract. `present` says which fields it has, even where no sentence could be matched to the label."""

    name: str
    sentences: list[Sentence]
    tokens: list[Tokens]
    labels: NDArray[np.bool_]
    present: NDArray[np.bool_]


def examples(cuad: Path, split: str = "train") -> list[Example]:
    """Delete .cache/answers after a change to reading, sections or sentences."""
    return cached(f"{WORK.name}/{split}.pickle", lambda: list(map(_example, load_split(cuad, split))))


def folds(contracts: list[Example]) -> NDArray[np.int64]:
    """Each contract's fold. One filer's contracts share wording, so they share a fold."""
    _, filers = np.unique([filer(contract.name) for contract in contracts], return_inverse=True)
    return filers % FOLDS


def fold_skimmer(fold: int) -> Path:
    """The skimmer that was trained without this fold."""
    return WORK / f"skimmer-{fold}.onnx"


def _example(contract: LabelledContract) -> Example:
    document = cached_document(contract.path)
    sentences = split_sentences(document, outline(document))
    present = np.array([contract.references[field.id].is_present for field in CUAD_FIELDS])
    return Example(contract.path.name, sentences, tokenise(sentences), sentence_labels(contract, sentences), present)

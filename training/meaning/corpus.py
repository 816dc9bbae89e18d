"""CUAD's contracts as search cuts them up, with the labels of each passage."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.analysis import Analysis
from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.core.passages import Passage, body_passages
from lexdesk.sections import outline
from lexdesk.text.sentences import Sentence
from training.corpus import cached, cached_document
from training.cuad import LabelledContract, load_split, sentence_labels

WITHHELD = frozenset(field.id for field in CUAD_FIELDS[::2])  # for measuring topics that training never saw


@dataclass(frozen=True)
class Example:
    analysis: Analysis  # with no answers
    passages: list[Passage]
    texts: list[str]
    labels: NDArray[np.bool_]  # passages by fields


def examples(folder: Path, split: str) -> list[Example]:
    """Delete .cache/meaning after a change to the reading code, the outline or the passages."""
    return cached(f"meaning/{split}.pickle", lambda: list(map(_example, load_split(folder, split))))


def _example(contract: LabelledContract) -> Example:
    document = cached_document(contract.path)
    analysis = Analysis(document, outline(document), {})
    passages = body_passages(document, analysis.outline)
    texts = [document.text_of(passage.spans) for passage in passages]
    sentences = [Sentence(passage.spans, text, 0, "") for passage, text in zip(passages, texts, strict=True)]
    return Example(analysis, passages, texts, sentence_labels(contract, sentences))

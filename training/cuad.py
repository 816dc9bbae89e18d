"""CUAD's contracts for training, and where their labelled passages stand in the sentences."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.evaluation.cuad import LabelledContract, load_release
from lexdesk.evaluation.placing import ANCHOR, SentenceIndex
from lexdesk.evaluation.value_matching import letters
from lexdesk.text.sentences import Sentence

__all__ = ["LabelledContract", "filer", "load_split", "sentence_labels"]

_FIRST_MENTION_ONLY = ("document_name", "parties", "agreement_date", "effective_date")


def load_split(folder: Path, split: str) -> list[LabelledContract]:
    """The contracts that models/trained_on.txt names are "train", and the folder's others are "dev"."""
    release = load_release(folder)
    return {"train": release.trained_on, "dev": release.unseen}[split]


def filer(file_name: str) -> str:
    """CUAD's file names begin with the company that filed the contract."""
    return file_name[:8].lower()


def sentence_labels(contract: LabelledContract, sentences: Sequence[Sentence]) -> NDArray[np.bool_]:
    """Sentences by fields."""
    index = SentenceIndex(sentences)
    labels = np.zeros((len(sentences), len(CUAD_FIELDS)), dtype=bool)
    for column, field in enumerate(CUAD_FIELDS):
        for passage in contract.references[field.id].passages:
            is_first_only = field.id in _FIRST_MENTION_ONLY or len(letters(passage)) < ANCHOR
            for covered in index.occurrences(passage)[: 1 if is_first_only else None]:
                labels[:, column] |= covered
    return labels

"""CUAD's labelled passages, and where they stand in a contract's sentences."""

import ast
import csv
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.sentences import Sentence
from lexdesk.core.fields import CUAD_FIELDS

_ANCHOR = 40  # letters that place a passage whose middle is interrupted
_FIRST_MENTION_ONLY = ("document_name", "parties", "agreement_date", "effective_date")


@dataclass(frozen=True)
class LabelledContract:
    path: Path
    passages: dict[str, list[str]]  # by field id
    answers: dict[str, str]


def load_split(folder: Path, split: str) -> list[LabelledContract]:
    with (folder / "splits.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        paths = {row["label_name"]: folder / row["file"] for row in rows if split in row["splits"].split(",")}
    with (folder / "master_clauses.csv").open(encoding="utf-8", newline="") as file:
        header, *labels = csv.reader(file)
    columns = {re.sub(r"\W+", "_", header[column].lower()): column for column in range(1, len(header), 2)}
    return [
        LabelledContract(
            paths[row[0]],
            {field_id: _passages(row[column]) for field_id, column in columns.items()},
            {field_id: row[column + 1] for field_id, column in columns.items()},
        )
        for row in labels
        if row[0] in paths
    ]


def sentence_labels(contract: LabelledContract, sentences: Sequence[Sentence]) -> NDArray[np.bool_]:
    """Sentences by fields: true where a labelled passage covers half the sentence, or the sentence half of it."""
    squeezed = [_squeeze(sentence.text) for sentence in sentences]
    text = "".join(squeezed)
    lengths = np.array([len(piece) for piece in squeezed])
    ends = lengths.cumsum()
    labels = np.zeros((len(sentences), len(CUAD_FIELDS)), dtype=bool)
    for column, field in enumerate(CUAD_FIELDS):
        for passage in filter(None, map(_squeeze, contract.passages[field.id])):
            places = _places(text, passage)
            for start, end in places[:1] if field.id in _FIRST_MENTION_ONLY or len(passage) < _ANCHOR else places:
                shared = np.minimum(ends, end) - np.maximum(ends - lengths, start)
                labels[:, column] |= (shared > 0) & (2 * shared >= np.minimum(lengths, end - start))
    return labels


def _passages(cell: str) -> list[str]:
    pieces = (piece.strip() for passage in ast.literal_eval(cell or "[]") for piece in passage.split("<omitted>"))
    return [piece for piece in pieces if piece]


def _squeeze(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


def _places(text: str, passage: str) -> list[tuple[int, int]]:
    """Labels keep page furniture, numbers and headings that sentences leave out, so fall back on their pieces."""
    if exact := [match.span() for match in re.finditer(passage, text)]:
        return exact
    size = min(_ANCHOR, max(len(passage) // 2, 12))
    offsets = [*range(0, len(passage) - size, size // 2), max(len(passage) - size, 0)]
    found = [match.start() for offset in offsets for match in re.finditer(passage[offset : offset + size], text)]
    if not found:
        return []
    starts = np.array(sorted(found))
    reach = starts.searchsorted(starts + len(passage)) - np.arange(len(starts))
    best = int(reach.argmax())
    return [(int(starts[best]), int(starts[best + reach[best] - 1]) + size)]

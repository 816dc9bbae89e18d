"""Libraries in which every clause's place is known."""

import csv
import random
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdesk.core.analysis import Analysis
from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.sections import outline
from lexdesk.teaching.preparing import prepare
from lexdesk.teaching.prose import Prose
from lexdesk.text.sentences import split_sentences
from training.corpus import cached, cached_document
from training.cuad import filer, load_split, sentence_labels

# Model-labelled. A place counts the ASCII letters and digits of the file's text, so that spacing can't move it.
NDA_LABELS = Path(__file__).with_name("nda_labels.tsv")
_NOT_CLAUSES = ("document_name", "parties", "agreement_date", "effective_date")
_CUAD_CONTRACTS = 150


class Labelled(NamedTuple):
    text: str
    prose: Prose
    places: dict[str, list[tuple[int, int]]]  # by topic

    def passages(self, topic: str) -> list[str]:
        return [" ".join(self.text[start:end].split()) for start, end in self.places[topic]]

    def clause(self, topic: str) -> list[tuple[int, int]]:
        """A lead-in is an example, as people select it with its item, but alone it is no answer."""
        places = self.places.get(topic, [])
        return [(start, end) for start, end in places if self.text[end - 1] != ":"] or places


def libraries(data: Path) -> dict[str, list[Labelled]]:
    """By source. Delete .cache/teaching after a change to reading, sections, sentences or the prose."""
    return cached(
        "teaching/libraries.pickle", lambda: {"NDAs": _ndas(data / "structure"), "CUAD": _cuad(data / "cuad")}
    )


def _outlined(path: Path) -> Analysis:
    document = cached_document(path)
    return Analysis(document, outline(document), {})


def _ndas(folder: Path) -> list[Labelled]:
    labels: dict[str, dict[str, list[str]]] = defaultdict(dict)
    with NDA_LABELS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            labels[row["file"]][row["topic"]] = row["places"].split()
    library = []
    for name, topics in labels.items():
        analysis = _outlined(folder / name)
        letters = [match.span() for match in re.finditer("[A-Za-z0-9]:?", analysis.document.text)]
        places = {
            topic: [(letters[int(start)][0], letters[int(end) - 1][1]) for start, end in (r.split("-") for r in ranges)]
            for topic, ranges in topics.items()
        }
        library.append(Labelled(analysis.document.text, prepare(analysis), places))
    return library


def _cuad(folder: Path) -> list[Labelled]:
    """One contract of each filer, as a filer's contracts share their wording."""
    by_filer = {filer(contract.path.name): contract for contract in load_split(folder, "train")}
    labelled = []
    for contract in random.Random(0).sample(list(by_filer.values()), _CUAD_CONTRACTS):
        analysis = _outlined(contract.path)
        sentences = split_sentences(analysis.document, analysis.outline)
        places = {
            field.id: [(sentences[row].spans[0].start, sentences[row].spans[-1].end) for row in np.flatnonzero(column)]
            for field, column in zip(CUAD_FIELDS, sentence_labels(contract, sentences).T, strict=True)
            if column.any() and field.id not in _NOT_CLAUSES
        }
        labelled.append(Labelled(analysis.document.text, prepare(analysis), places))
    return labelled

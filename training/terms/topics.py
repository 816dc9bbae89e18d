"""Trains the model for the six yes/no fields beyond CUAD: python -m training.terms.topics CUAD

Nobody labelled these clauses. A sentence counts as one where its heading and its wording agree, or the wording leaves
no doubt, and as none where both say no. The rest are left out, and are what the model is for.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import onnx

from lexdesk.answers.terms.passages import Contract
from lexdesk.answers.terms.topic_cues import TOPICS
from lexdesk.answers.terms.topics import TOPICS_MODEL, Candidate, candidates, tokens_of
from lexdesk.answers.values.parts import Parts
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.sections import outline
from lexdesk.text.sentences import split_sentences
from training.answers.skimmer import fit, onnx_network, term_matrix
from training.corpus import cached_document
from training.cuad import load_split

MIN_SENTENCES = 8
ODDS_PER_MARGIN = 3.5
MARGIN_SHIFT = 0.15  # the labels hold only plain clauses, which sets the boundary too high
WRITTEN_COPIES = 4
Label = tuple[str, int, bool]  # a text, a topic's column, and whether the text is such a clause


def train(contracts: Iterable[Contract]) -> onnx.ModelProto:
    labels = sorted({label for contract in contracts for label in _weak_labels(contract)})
    texts, topics, wanted = zip(*labels, *list(_written_labels()) * WRITTEN_COPIES, strict=True)
    vocabulary, term_weights, matrix = term_matrix(tokens_of(texts), MIN_SENTENCES)
    subsets = [np.array(topics) == column for column in range(len(TOPICS))]
    weights, biases = zip(*(fit(matrix[rows], np.array(wanted)[rows, None]) for rows in subsets), strict=True)
    odds = ODDS_PER_MARGIN * np.hstack(weights), ODDS_PER_MARGIN * (np.hstack(biases) + MARGIN_SHIFT)
    return onnx_network(vocabulary, term_weights, *odds)


def _weak_labels(contract: Contract) -> Iterator[Label]:
    for column, topic in enumerate(TOPICS):
        for candidate in candidates(contract, topic):
            if (verdict := _verdict(candidate)) is not None:
                yield candidate.text, column, verdict


def _verdict(candidate: Candidate) -> bool | None:
    if candidate.cued >= (-0.5 if candidate.is_under_heading else 1.5):
        return True
    return False if candidate.cued <= (-4.5 if candidate.is_under_heading else -1.5) else None


def _written_labels() -> Iterator[Label]:
    """Model-written sentences in styles that CUAD lacks. A line is "+ or - and a field id | sentence"."""
    columns = {topic.field_id: column for column, topic in enumerate(TOPICS)}
    for line in Path(__file__).with_name("written.txt").read_text(encoding="utf-8").splitlines():
        label, text = line.split("|")
        yield text.lower(), columns[label[1:]], label[0] == "+"


def _contract(path: Path) -> Contract:
    """As one undivided text: clauses in cover notes and exhibits teach as much as any."""
    document = cached_document(path)
    sections = outline(document)
    sentences = split_sentences(document, sections)
    return Contract(Wording(document, sections, sentences, {}), Parts(0, None, Range(0, 0), (), ()), sentences)


if __name__ == "__main__":
    onnx.save(train(_contract(one.path) for one in load_split(Path(sys.argv[1]), "train")), TOPICS_MODEL)

"""Trains models/word_vectors.npz further, on the questions of training/questions:  python -m training.meaning.tune DATA

Run it once, after `training.meaning.train`. Other passages are held where they were, so nothing is forgotten.
"""

import argparse
import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexdesk.core.search_terms import terms
from lexdesk.store.word_vectors import FILE, HEADING_SHARE, WordVectors, unit
from training.meaning.train import Student, contrast, save, varied
from training.questions.topics import contracts, topics

_STEPS = 400
_POINTS, _OTHERS = 96, 256  # in a step
_HOLD = 12.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--start", type=Path, default=FILE)
    arguments = parser.parse_args()
    chance, table, library = random.Random(0), WordVectors(arguments.start), contracts(arguments.data)
    points = [
        ([terms(one) for form in (point, f"!{point}", f"={point}") for one in topic.wordings.get(form, ())], answers)
        for topic in topics(library)
        for point in topic.points
        if not topic.is_held_out
        if (answers := [(terms(one.context), terms(one.text)) for one in topic.passages if point in one.marks])
    ]
    sentences = [one for own in library.values() for one in own if 60 < len(one.text) < 500]
    others = [(terms(one.context), terms(one.text)) for one in chance.sample(sentences, 20_000)]
    places = torch.from_numpy(table.embed([text for _, text in others]))
    vectors = table.of(table.vocabulary)
    student = Student(table.vocabulary, unit(vectors), np.linalg.norm(vectors, axis=1))
    optimisers = (
        torch.optim.SparseAdam(student.shifts.parameters(), lr=2e-3),
        torch.optim.Adam([student.log_weights], lr=3e-3),
    )
    for _ in range(_STEPS):
        drawn, rows = chance.sample(points, _POINTS), chance.sample(range(len(others)), _OTHERS)
        contexts, texts = zip(*(chance.choice(own) for _, own in drawn), *(others[row] for row in rows), strict=True)
        questions = [varied(chance.choice(wordings), chance) for wordings, _ in drawn]
        asked, own, around = student([*questions, *texts, *contexts]).split([_POINTS, len(texts), len(texts)])
        is_answer: Tensor = torch.eye(_POINTS, len(texts))
        loss = contrast(asked, functional.normalize(own + HEADING_SHARE * around), is_answer)
        loss += _HOLD * (1 - (own[_POINTS:] * places[rows]).sum(dim=1)).mean()
        student.zero_grad()
        loss.backward()
        for optimiser in optimisers:
            optimiser.step()
    save(student, table.vocabulary, FILE, torch.eye(vectors.shape[1]))


if __name__ == "__main__":
    main()

"""Fits the weights of the cues that pick the parties: `python -m training.values CUAD_FOLDER`."""

import argparse
import json
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.scoring import score
from lexdesk.answers.values.parts import find_parts
from lexdesk.answers.values.party_candidates import WEIGHTS, candidates
from lexdesk.answers.values.wording import Wording
from lexdesk.core.companies import company_key
from lexdesk.core.odds import chances_of
from lexdesk.sections import outline
from lexdesk.text.sentences import split_sentences
from training.corpus import cached_document
from training.cuad import load_split
from training.values.priors import PRIORS

Floats = NDArray[np.float64]
_PULL_OF_THE_PRIORS = 3.0
_USUAL_PARTIES = 4  # a contract with more counts for no more
_NEWTON_STEPS = 30
_ALIKE_FROM = 0.8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cuad", type=Path)
    contracts = load_split(parser.parse_args().cuad, "train")
    named = [(one.path, one.references["parties"].values) for one in contracts]
    weights = fit(*examples((_wording(path), names) for path, names in named if names))
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


def examples(contracts: Iterable[tuple[Wording, Iterable[str]]]) -> tuple[Floats, Floats, Floats]:
    """For each candidate name: its cues, whether it is labelled, and how much it counts."""
    rows, labels, shares = [], [], []
    for wording, names in contracts:
        keys = [company_key(name) for name in names]
        found = candidates(wording, find_parts(wording))
        own_keys = [company_key(wording[one.mentions[0]]) for one in found]
        labelled = {_best_match(key, own_keys) for key in keys}
        rows += [[one.cues.get(cue, 0.0) for cue in PRIORS] for one in found]
        labels += [index in labelled for index in range(len(found))]
        shares += [min(_USUAL_PARTIES / len(keys), 1.0)] * len(found)
    return np.array(rows), np.array(labels, dtype=float), np.array(shares)


def fit(cues: Floats, labels: Floats, shares: Floats) -> dict[str, float]:
    """Logistic regression, pulled towards the priors instead of zero."""
    priors = np.array(list(PRIORS.values()))
    weights = priors.copy()
    for _ in range(_NEWTON_STEPS):
        chances = chances_of(cues @ weights)
        gradient = cues.T @ (shares * (chances - labels)) + _PULL_OF_THE_PRIORS * (weights - priors)
        curvature = (cues.T * shares * chances * (1 - chances)) @ cues + _PULL_OF_THE_PRIORS * np.eye(len(priors))
        weights -= 0.5 * np.linalg.solve(curvature, gradient)
    return dict(zip(PRIORS, weights.round(2).tolist(), strict=True))


def _wording(path: Path) -> Wording:
    document = cached_document(path)
    sections = outline(document)
    sentences = split_sentences(document, sections)
    return Wording(document, sections, sentences, score(sentences).passages)


def _best_match(labelled: str, keys: list[str]) -> int | None:
    """Labels have slips of the pen, and often stop at a bracket in the name."""
    likeness = [
        max(SequenceMatcher(None, labelled, key).ratio(), _ALIKE_FROM * key.startswith(labelled)) for key in keys
    ]
    return likeness.index(max(likeness)) if max(likeness, default=0) >= _ALIKE_FROM else None


if __name__ == "__main__":
    main()

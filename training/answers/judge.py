"""Fits the judge on contracts that neither other model had seen: python -m training.answers.judge CUAD"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from lexdesk.answers.judge import Floats, Opinions, contract_cues, passage_cues
from lexdesk.answers.reader import READER
from lexdesk.answers.scoring import JUDGE, Weights, consult
from training.answers.dataset import HELD_OUT_FOLD, Example, examples, fold_skimmer, folds, held_out_reader

# How far a field's own bias may stray from the common one. There are few contracts to learn it from.
PASSAGE_FREEDOM = 0.5
CONTRACT_FREEDOM = 0.35


def held_out(cuad: Path) -> list[tuple[Example, Opinions]]:
    contracts = examples(cuad)
    unseen = [contract for contract, fold in zip(contracts, folds(contracts), strict=True) if fold == HELD_OUT_FOLD]
    return [
        (contract, consult(contract.tokens, fold_skimmer(HELD_OUT_FOLD), held_out_reader(READER)))
        for contract in unseen
    ]


def fit(cases: Sequence[tuple[Example, Opinions]]) -> tuple[Weights, Weights]:
    cues = [passage_cues(contract.sentences, opinions) for contract, opinions in cases]
    by_passage = _regression(np.concatenate(cues), np.concatenate([c.labels for c, _ in cases]), PASSAGE_FREEDOM)
    summaries = [contract_cues(o, by_passage.log_odds(own)) for (_, o), own in zip(cases, cues, strict=True)]
    return by_passage, _regression(np.stack(summaries), np.stack([c.present for c, _ in cases]), CONTRACT_FREEDOM)


def _regression(cues: Floats, labels: NDArray[np.bool_], freedom: float) -> Weights:
    """`cues` is cases by fields by cues. Plain negatives are sampled and weighted up, as they are nearly all."""
    is_plain = ~labels & (cues[..., 0] < -4.5)
    cases, fields = np.nonzero(~is_plain | (np.random.default_rng(0).random(labels.shape) < 0.2))
    own_bias = sparse.csr_matrix((np.full(len(fields), freedom), (np.arange(len(fields)), fields)))
    regression = LogisticRegression(solver="newton-cholesky").fit(
        sparse.hstack([cues[cases, fields], own_bias]), labels[cases, fields], np.where(is_plain[cases, fields], 5, 1)
    )
    shared, own = np.split(regression.coef_[0], [cues.shape[-1]])
    return Weights(shared.astype(np.float32), (regression.intercept_ + freedom * own).astype(np.float32))


if __name__ == "__main__":
    stages = [
        {name: [round(weight, 4) for weight in row.tolist()] for name, row in weights._asdict().items()}
        for weights in fit(held_out(Path(sys.argv[1])))
    ]
    JUDGE.write_text(json.dumps(stages) + "\n", encoding="utf-8")

"""Fits the constants that turn log odds into chances: python -m training.answers.calibration CUAD

Uses the fold that the reader left out, with the models that had not seen it, and shows how true the chances are.
"""

import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from lexdesk.answers.flags import FOUND_FROM, POSSIBLE_FROM
from lexdesk.answers.scoring import blended_odds
from lexdesk.core.fields import CUAD_FIELDS, ValueType
from training.answers.dataset import HELD_OUT_FOLD, HELD_OUT_READER, examples, fold_skimmer, folds


def calibrate(cuad: Path) -> None:
    contracts = examples(cuad)
    unseen = [contract for contract, fold in zip(contracts, folds(contracts), strict=True) if fold == HELD_OUT_FOLD]
    flags = [column for column, field in enumerate(CUAD_FIELDS) if field.value_type is ValueType.FLAG]
    odds = (blended_odds(contract.tokens, fold_skimmer(HELD_OUT_FOLD), HELD_OUT_READER) for contract in unseen)
    best = np.array([own.max(axis=0)[flags] for own in odds])
    present = np.array([contract.present[flags] for contract in unseen])
    regression = LogisticRegression().fit(best.reshape(-1, 1), present.ravel())
    print(f"slope {regression.coef_.item():.2f}, intercept {regression.intercept_.item():.2f}")

    chances = regression.predict_proba(best.reshape(-1, 1))[:, 1].reshape(best.shape)
    for low, high in pairwise((0, POSSIBLE_FROM, FOUND_FROM, 0.7, 0.9, 1)):
        within = present[(chances > low) & (chances <= high)]
        print(f"chance {low} to {high}: {within.mean():.2f} of {len(within)} are present")
    for column, is_found, is_present in zip(flags, (chances >= FOUND_FROM).T, present.T, strict=True):
        print(f"{CUAD_FIELDS[column].id}: {is_present[is_found].sum()} right of {is_found.sum()} found")


if __name__ == "__main__":
    calibrate(Path(sys.argv[1]))

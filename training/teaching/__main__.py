"""Scores teaching on simulated lessons, and fits its calibration:  python -m training.teaching DATA

A lesson takes one topic's passages from a few contracts of a library, and is scored on the others. Statuses are
scored out of fold, by topic. Copy the printed CALIBRATION to lexdesk/teaching/answering.py.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from lexdesk.teaching.answering import POSSIBLE_FROM
from training.teaching.lessons import Outcomes, simulate
from training.teaching.libraries import libraries

_FOLDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds cuad/ and structure/")
    report(simulate(libraries(parser.parse_args().data)))


def report(outcomes: Outcomes) -> None:
    chances = np.zeros(len(outcomes.is_right))
    for fitted, scored in GroupKFold(_FOLDS).split(chances, groups=outcomes.topic):
        chances[scored] = _fit(outcomes, fitted).predict_proba(outcomes.signs[scored])[:, 1]
    print(f"{'':30}first right  found: precision  recall    F1  recall with possible")
    for source, lesson in sorted(set(zip(outcomes.source, outcomes.lesson, strict=True))):
        rows = (outcomes.source == source) & (outcomes.lesson == lesson) & ~outcomes.was_taught
        is_right, is_there = outcomes.is_right[rows], outcomes.is_there[rows]
        is_found = chances[rows] >= outcomes.found_from[rows]
        topics, hits = outcomes.topic[rows], (is_right & is_found).sum()
        first = np.mean([is_right[is_there & (topics == topic)].mean() for topic in set(topics[is_there])])
        is_shown = chances[rows] >= POSSIBLE_FROM
        print(
            f"{source:5}{lesson:25}{first:11.3f}{hits / is_found.sum():18.3f}{hits / is_there.sum():8.3f}"
            f"{2 * hits / (is_found.sum() + is_there.sum()):6.3f}{is_shown[is_there].mean():22.3f}"
        )
    print("CALIBRATION =", _fit(outcomes, np.arange(len(chances))).coef_[0].round(3).tolist())


def _fit(outcomes: Outcomes, rows: NDArray[np.intp]) -> LogisticRegression:
    """Each source counts the same."""
    _, sources, sizes = np.unique(outcomes.source[rows], return_inverse=True, return_counts=True)
    regression = LogisticRegression(fit_intercept=False, max_iter=1000)
    return regression.fit(outcomes.signs[rows], outcomes.is_right[rows], sample_weight=sizes.mean() / sizes[sources])


if __name__ == "__main__":
    main()

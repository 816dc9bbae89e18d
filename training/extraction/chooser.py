"""Fits the chooser on contracts that the encoder never saw: python -m training.extraction.chooser DATA"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from lexdesk.core.companies import company_key
from lexdesk.core.dates import DateMention
from lexdesk.core.fields import FIELDS_BY_ID
from lexdesk.core.logits import probabilities
from lexdesk.core.places import Place
from lexdesk.evaluation.value_matching import comparable, is_near
from lexdesk.extraction.candidates import Candidate, squeezed
from lexdesk.extraction.chooser import CANDIDATE, PRESENCE, Features
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.labels import CLAUSES, FLAGS, LABELS, ROLES, Role
from lexdesk.extraction.models import CHOOSER, logits_of
from training.corpus import cached
from training.extraction.contracts import TrainingContract, checksum, training_contracts
from training.extraction.examples import HELD_OUT_ENCODER

_SHARED_PENALTY = 1.0
_OWN_PENALTY = 6.0  # holds a label's weights near those of all labels, which matters for the rare ones
_OWN_CONSTANT_PENALTY = 2.0
_CUAD_ANSWERS: dict[str, str] = {Role.PARTY: "parties", Role.DATED: "agreement_date", Role.LAW: "governing_law"}

Lessons = dict[str, list[tuple[Features, float]]]  # by label: features, and whether it was right


def held_out(contract: TrainingContract) -> Contract:
    name = f"held_out/{HELD_OUT_ENCODER.stat().st_mtime_ns}/{checksum(repr(contract.sentences))}"
    logits = cached(name, partial(logits_of, contract.sentences, HELD_OUT_ENCODER))
    return Contract(contract.document, contract.outline, contract.sentences, logits, {})


def _is_labelled(contract: TrainingContract, row: int, label: str) -> bool:
    trust = contract.examples[row].trust
    return trust is None or (label in CLAUSES and contract.cuad is not None and label in contract.cuad.references)


def clause_truths(contract: TrainingContract, label: str, found: list[Candidate]) -> Iterator[float | None]:
    for one in found:
        is_known = _is_labelled(contract, one.row, label)
        yield float(contract.examples[one.row].clauses.get(label, 0) >= 0.5) if is_known else None


def presence_truth(contract: TrainingContract, label: str, best: Candidate) -> float | None:
    if contract.cuad and label in FLAGS and label in contract.cuad.references:
        return float(contract.cuad.references[label].is_present)
    if not _is_labelled(contract, best.row, label) and best.logit > -2:
        return None
    return float(any(example.clauses.get(label, 0) >= 0.5 for example in contract.examples))


def _cuad_answers(contract: TrainingContract, label: str) -> list[str]:
    """CUAD often leaves a plain answer unlabelled, so only those that it gives are used."""
    if contract.cuad is None or label not in _CUAD_ANSWERS:
        return []
    reference = contract.cuad.references[_CUAD_ANSWERS[label]]
    return [] if reference.excluded else comparable(FIELDS_BY_ID[_CUAD_ANSWERS[label]], reference.values, exactly=False)


def _as_a_value(one: Candidate) -> str:
    match one.mention:
        case DateMention(readings=(day, *_)):
            return day.isoformat()
        case Place(name=name):
            return name
    return one.words


def role_truths(contract: TrainingContract, label: str, found: list[Candidate]) -> Iterator[float | None]:
    """A candidate is right if it says what the marked words say, wherever it stands."""
    marks = [
        (row, mark, example.text[mark.start : mark.end])
        for row, example in enumerate(contract.examples)
        for mark in example.marks
        if mark.role == label
    ]
    if label == Role.TITLE:
        titles = contract.cuad.references["document_name"].passages if contract.cuad else [one[2] for one in marks[:1]]
        yield from (float(squeezed(one.words) in map(squeezed, titles)) if titles else None for one in found)
        return
    if answers := _cuad_answers(contract, label):
        field = FIELDS_BY_ID[_CUAD_ANSWERS[label]]
        for one in found:
            given = comparable(field, [_as_a_value(one)], exactly=False)
            is_labelled = any(is_near(field, wanted, own) for wanted in answers for own in given)
            yield float(is_labelled or any(row == one.row and words == one.words for row, _, words in marks))
        return
    right: set[object] = {company_key(words) if label == Role.PARTY else squeezed(words) for _, _, words in marks}
    if label not in (Role.PARTY, Role.ALIAS):
        right |= {
            one.value
            for one in found
            if any(row == one.row and mark.start < one.end and one.start < mark.end for row, mark, _ in marks)
        }
    for one in found:
        is_known = contract.examples[one.row].trust is None or (contract.is_marked and (marks or one.logit < -1))
        yield float(one.value in right) if is_known else None


def gather(data: Path) -> tuple[Lessons, Lessons, Lessons]:
    """For the clauses' candidates, the clauses' presence, and the roles' candidates."""
    clauses: Lessons = defaultdict(list)
    presence: Lessons = defaultdict(list)
    roles: Lessons = defaultdict(list)
    for training in training_contracts(data):
        if not any(example.is_held_out for example in training.examples):
            continue
        contract = held_out(training)
        for label in LABELS:
            found, features = contract.unweighed(label)
            truths = (role_truths if label in ROLES else clause_truths)(training, label, found)
            known = [(row, truth) for row, truth in zip(features, truths, strict=True) if truth is not None]
            (roles if label in ROLES else clauses)[label] += known
            if label in CLAUSES and (truth := presence_truth(training, label, found[0])) is not None:
                presence[label].append((features[0], truth))
    return clauses, presence, roles


def fit(lessons: Lessons) -> dict[str, Features]:
    """Each label's weights are the shared ones, plus its own as far as its examples bear them out."""
    known = [row for rows in lessons.values() for row, _ in rows]
    names = list(dict.fromkeys(name for row in known for name in row))
    features = np.array([[row.get(name, 0) for name in names] for row in known], dtype=np.float64)
    truths = np.array([truth for rows in lessons.values() for _, truth in rows])
    owners = np.repeat(np.arange(1, len(lessons) + 1), [len(rows) for rows in lessons.values()])
    penalties = np.full((len(lessons) + 1, len(names)), _OWN_PENALTY)
    penalties[:, 0], penalties[0] = _OWN_CONSTANT_PENALTY, _SHARED_PENALTY

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = flat.reshape(penalties.shape)
        logits = (features * (weights[0] + weights[owners])).sum(axis=1)
        errors = features * (probabilities(logits) - truths)[:, None]
        gradient = np.stack([np.bincount(owners, column, len(weights)) for column in errors.T], axis=1)
        gradient[0] = errors.sum(axis=0)
        total = (np.logaddexp(0, logits) - truths * logits).sum() + (penalties * weights**2).sum() / 2
        return float(total), (gradient + penalties * weights).ravel()

    weights = minimize(loss, np.zeros(penalties.size), jac=True, method="L-BFGS-B").x.reshape(penalties.shape)
    summed = (weights[0] + weights[1:]).round(3).tolist()
    return {label: dict(zip(names, own, strict=True)) for label, own in zip(lessons, summed, strict=True)}


def main(data: Path) -> None:
    clauses, presence, roles = gather(data)
    weights = {CANDIDATE: fit(clauses) | fit(roles), PRESENCE: fit(presence)}
    CHOOSER.write_text(json.dumps({"labels": LABELS, "weights": weights}), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

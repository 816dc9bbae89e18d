"""Trains the linear sentence model: python -m training.answers.skimmer CUAD"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper, parser
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from lexdesk.answers.skimmer import SKIMMER, Term, kind_of, skim, terms
from lexdesk.answers.tokens import Tokens
from training.answers.dataset import FOLDS, Example, examples, fold_skimmer, folds
from training.answers.written_examples import written_examples

MIN_SENTENCES = 6
Scores = NDArray[np.float32]

# Each sentence's score is a difference of running sums. The last column sums squared term weights, for the norm.
_GRAPH = """
<ir_version: 9, opset_import: ["" : 18, "ai.onnx.ml" : 2]>
skimmer (int64[terms] keys, int64[bounds] offsets) => (float[sentences, fields] scores)
<int64[1] zero = {0}, int64[1] one = {1}, int64[1] last = {-1}, int64[1] far = {1000000000},
 int64 down = {0}, int64[4] top = {1, 0, 0, 0}, float tiny = {0.000001}> {
    packed = Gather(weights, rows)
    whole = Cast<to = 6>(packed)
    running = CumSum(whole, down)
    padded = Pad(running, top)
    marks = Gather(padded, offsets)
    ends = Slice(marks, one, far, zero)
    starts = Slice(marks, zero, last, zero)
    counts = Sub(ends, starts)
    real = Cast<to = 1>(counts)
    sums = Mul(real, scales)
    margins = Slice(sums, zero, last, one)
    squares = Slice(sums, last, far, one)
    safe = Add(squares, tiny)
    norms = Sqrt(safe)
    normalised = Div(margins, norms)
    scores = Add(normalised, biases)
}
"""


def held_out_scores(contracts: list[Example]) -> list[Scores]:
    """For each training contract, log odds from a model that has not seen it."""
    return [skim(c.tokens, fold_skimmer(fold)) for c, fold in zip(contracts, folds(contracts), strict=True)]


def train(contracts: list[Example]) -> None:
    written_tokens, written_labels = written_examples()
    sentences = [tokens for contract in contracts for tokens in contract.tokens] + written_tokens
    labels = np.concatenate([*(contract.labels for contract in contracts), written_labels])
    fold = np.append(np.repeat(folds(contracts), [len(c.tokens) for c in contracts]), [-1] * len(written_tokens))
    vocabulary, term_weights, matrix = term_matrix(sentences, MIN_SENTENCES, word_weight=1.6)
    # Most sentences are about no field at all, and a sample of them teaches as much.
    sampled = labels.any(axis=1) | (fold < 0) | (np.random.default_rng(0).random(len(labels)) < 0.5)

    margins = np.zeros(labels.shape)
    fits = [fit(matrix[sampled & (fold != number)], labels[sampled & (fold != number)]) for number in range(FOLDS)]
    for number, (weights, biases) in enumerate(fits):
        margins[fold == number] = matrix[fold == number] @ weights + biases
    margins, labels = margins[fold >= 0], labels[fold >= 0]
    near = margins > -1
    odds = LogisticRegression().fit(margins[near][:, None], labels[near])
    slope, intercept = odds.coef_.item(), odds.intercept_.item()
    average = (np.mean([weights for weights, _ in fits], axis=0), np.mean([biases for _, biases in fits], axis=0))
    for path, (weights, biases) in zip([*map(fold_skimmer, range(FOLDS)), SKIMMER], [*fits, average], strict=True):
        onnx.save(onnx_network(vocabulary, term_weights, slope * weights, slope * biases + intercept), path)


def term_matrix(
    sentences: Sequence[Tokens], min_sentences: int, word_weight: float = 1.0
) -> tuple[NDArray[np.int64], NDArray[np.float64], sparse.csr_matrix]:
    """The terms that enough sentences have, their weights by rarity, and a row of length one for each sentence."""
    keys, offsets = terms(sentences)
    vocabulary, columns, counts = np.unique(keys, return_inverse=True, return_counts=True)
    weights = np.sqrt(np.log(len(sentences) / counts) + 1) * np.where(kind_of(vocabulary) == Term.WORD, word_weight, 1)
    kept = counts >= min_sentences
    return vocabulary[kept], weights[kept], normalize(sparse.csr_matrix((weights[columns], columns, offsets))[:, kept])


def fit(matrix: sparse.csr_matrix, labels: NDArray[np.bool_]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """One SVM a field. Terms that are commoner in the field's sentences than elsewhere are penalised less."""
    occurs = (matrix > 0).astype(np.float64)
    in_field, anywhere = occurs.T @ labels, occurs.T @ np.ones((len(labels), 1))
    boosts = 1 + 0.5 * np.log((in_field + 0.5) / (anywhere * labels.mean(axis=0) + 0.5)).clip(min=0)
    machines = []
    for wanted, boost in zip(labels.T, boosts.T, strict=True):
        boosted = sparse.csr_matrix((matrix.data * boost[matrix.indices], matrix.indices, matrix.indptr), matrix.shape)
        machine = LinearSVC(C=0.25, tol=0.05, dual=True, class_weight={True: 2, False: 1}, random_state=0)
        machines.append(machine.fit(boosted, wanted))
    return np.concatenate([m.coef_ for m in machines]).T * boosts, np.concatenate([m.intercept_ for m in machines])


def onnx_network(
    vocabulary: NDArray[np.int64],
    term_weights: NDArray[np.float64],
    weights: NDArray[np.float64],
    biases: NDArray[np.float64],
) -> onnx.ModelProto:
    table = np.column_stack([weights * term_weights[:, None], term_weights**2])
    table = np.vstack([table, np.zeros(table.shape[1])])  # for unknown terms
    scales = np.abs(table).max(axis=0) / np.iinfo(np.int16).max * 16
    network = parser.parse_model(_GRAPH)
    lookup = helper.make_node(
        "LabelEncoder",
        ["keys"],
        ["rows"],
        domain="ai.onnx.ml",
        keys_int64s=vocabulary.tolist(),
        values_int64s=list(range(len(vocabulary))),
        default_int64=len(vocabulary),
    )
    network.graph.node.insert(0, lookup)
    network.graph.initializer.extend(
        [
            numpy_helper.from_array(np.round(table / scales).astype(np.int16), "weights"),
            numpy_helper.from_array(scales.astype(np.float32), "scales"),
            numpy_helper.from_array(biases.astype(np.float32), "biases"),
        ]
    )
    return network


if __name__ == "__main__":
    train(examples(Path(sys.argv[1])))

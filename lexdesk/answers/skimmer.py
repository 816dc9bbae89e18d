"""The first model: a linear one over words and word pairs, quick enough to score every sentence."""

from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.tokens import Tokens
from lexdesk.core.onnx_models import model
from lexdesk.core.paths import MODELS

SKIMMER = MODELS / "skimmer.onnx"
_ID_BITS = 15
_KEY_BITS = 2 * _ID_BITS + 3
_BATCH = 256  # sentences; bounds memory on very long contracts


class Term(IntEnum):
    WORD = 0
    PAIR = 1
    GAPPED_PAIR = 2
    CONTEXT_WORD = 3
    CONTEXT_PAIR = 4
    LENGTH = 5


def terms(sentences: Sequence[Tokens]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each sentence's distinct terms as integer keys, and the offsets at which each sentence's keys start and end."""
    numbers = np.arange(len(sentences))
    lengths = np.array([len(sentence.text) for sentence in sentences])
    found = [_keys(numbers, Term.LENGTH, np.log2(lengths + 1).astype(np.int64))]
    for parts, single, pairs in (
        ([sentence.text for sentence in sentences], Term.WORD, (Term.PAIR, Term.GAPPED_PAIR)),
        ([sentence.context for sentence in sentences], Term.CONTEXT_WORD, (Term.CONTEXT_PAIR,)),
    ):
        ids, owners = np.concatenate(parts), np.repeat(numbers, [len(part) for part in parts])
        found.append(_keys(owners, single, ids))
        for gap, kind in enumerate(pairs, 1):
            within = owners[gap:] == owners[:-gap]
            found.append(_keys(owners[gap:], kind, ids[:-gap] << _ID_BITS | ids[gap:])[within])
    keys = np.sort(np.concatenate(found))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return keys & ((1 << _KEY_BITS) - 1), (keys >> _KEY_BITS).searchsorted(np.arange(len(sentences) + 1))


def kind_of(keys: NDArray[np.int64]) -> NDArray[np.int64]:
    return keys >> 2 * _ID_BITS


def skim(sentences: Sequence[Tokens], skimmer: Path = SKIMMER) -> NDArray[np.float32]:
    """Sentences by fields, in log odds."""
    batches = (terms(sentences[start : start + _BATCH]) for start in range(0, len(sentences), _BATCH))
    return np.concatenate([model(skimmer)(keys=keys, offsets=offsets) for keys, offsets in batches])


def _keys(owners: NDArray[np.int64], kind: Term, ids: NDArray[np.int64]) -> NDArray[np.int64]:
    return owners << _KEY_BITS | int(kind) << 2 * _ID_BITS | ids

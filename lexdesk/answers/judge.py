"""The third model: weighs the skimmer against the reader, sentence by sentence and then for the whole contract."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.sentences import Sentence

Floats = NDArray[np.float32]
_FLOOR, _CEILING = -9.0, 5.0  # log odds past these say nothing more


class Opinions(NamedTuple):
    """Sentences by fields, in log odds. The reader's are NaN for sentences that were not shortlisted."""

    skimmed: Floats
    read: Floats


def passage_cues(sentences: Sequence[Sentence], opinions: Opinions) -> Floats:
    """Sentences by fields by cues."""
    is_unread = np.isnan(opinions.read)
    skimmed = opinions.skimmed.clip(_FLOOR, _CEILING)
    read = np.where(is_unread, skimmed - 1, opinions.read).clip(_FLOOR, _CEILING)
    blend = (skimmed + 2 * read) / 3
    padded = np.pad(blend, ((1, 1), (0, 0)), constant_values=_FLOOR)
    lengths = np.array([[len(sentence.text)] for sentence in sentences])
    cues = (
        skimmed,
        read,
        _soft_positive(skimmed),
        _soft_positive(read),
        is_unread,
        blend - blend.max(axis=0),
        blend == blend.max(axis=0),
        _soft_positive(padded[:-2] + 2),
        _soft_positive(padded[2:] + 2),
        np.log(lengths / 200),
        lengths < 45,
    )
    return np.stack(np.broadcast_arrays(*cues), axis=-1, dtype=np.float32)


def contract_cues(opinions: Opinions, passages: Floats) -> Floats:
    """Fields by cues, from the judge's own log odds for the passages."""
    best, second = np.sort(np.pad(passages, ((1, 0), (0, 0)), constant_values=_FLOOR), axis=0)[:-3:-1]
    cues = (
        best.clip(_FLOOR, _CEILING),
        _soft_positive(second + 1),
        opinions.skimmed.max(axis=0).clip(_FLOOR, _CEILING),
        np.nan_to_num(opinions.read, nan=_FLOOR).max(axis=0).clip(_FLOOR, _CEILING),
    )
    return np.stack(cues, axis=-1, dtype=np.float32)


def _soft_positive(odds: Floats) -> Floats:
    softened: Floats = np.logaddexp(odds, 0)
    return softened

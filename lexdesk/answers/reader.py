"""The second model: a small transformer that reads the sentences the first one shortlists."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.tokens import Tokens
from lexdesk.core.onnx_models import model
from lexdesk.core.paths import MODELS

READER = MODELS / "reader.onnx"
_START, _SEPARATOR = [101], [102]
_MAX_CONTEXT, _MAX_TEXT = 40, 300  # tokens; a sentence's length limit keeps prose well under the second


def reader_input(sentence: Tokens) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Token ids, and for each whether it is the sentence's own rather than its context's."""
    context = np.concatenate([_START, sentence.context[:_MAX_CONTEXT], _SEPARATOR])
    ids = np.concatenate([context, sentence.text[:_MAX_TEXT]])
    return ids, (np.arange(len(ids)) >= len(context)).astype(np.int64)


def read_closely(sentences: Sequence[Tokens], reader: Path = READER) -> NDArray[np.float32]:
    """Sentences by fields, in log odds. One at a time: in int8, a result would depend on the rest of its batch."""
    inputs = map(reader_input, sentences)
    return np.concatenate([model(reader)(ids=ids[None], own=own[None]) for ids, own in inputs])

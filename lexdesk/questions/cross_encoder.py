"""The model that reads a question together with one passage."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from lexdesk.core.onnx_models import model
from lexdesk.core.paths import MODELS
from lexdesk.text.tokens import Integers, without_rules

FILE = MODELS / "questions.onnx"
VOCABULARY = MODELS / "questions_tokenizer.json"
_OPEN, _SEPARATOR = 1, 2
_MOST_IN_QUESTION, _MOST_IN_CONTEXT, _MOST_IN_TEXT = 64, 40, 280  # tokens
_CAPITALS = re.compile(r"\b[A-Z]{2,}(?:\W+[A-Z]+\b)+|\b[A-Z]{6,}\b")


class Segment(IntEnum):
    QUESTION = 0
    TEXT = 1
    CONTEXT = 2


def as_read(text: str) -> str:
    """The model tells capitals from small letters, and knows few words in capitals."""
    return _CAPITALS.sub(lambda words: words[0].lower(), " ".join(without_rules(text).split()))


def paired(question: str, passages: Sequence[tuple[str, str]]) -> list[tuple[Integers, Integers]]:
    """The tokens and their segments. A passage is a context and a text."""
    asked, pairs = _token_ids(question), []
    for context, text in passages:
        segments: dict[Segment, list[int]] = {
            Segment.CONTEXT: [_OPEN, *_token_ids(context)[-_MOST_IN_CONTEXT:]],
            Segment.TEXT: [*_token_ids(text)[:_MOST_IN_TEXT], _SEPARATOR],
            Segment.QUESTION: [*asked[:_MOST_IN_QUESTION], _SEPARATOR],
        }
        ids = np.array([token for tokens in segments.values() for token in tokens], np.int64)
        pairs.append((ids, np.repeat(np.array(list(segments), np.int64), list(map(len, segments.values())))))
    return pairs


def read(question: str, passages: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
    """Two logits a passage: that it answers the question, and that the answer is then yes.

    One at a time, as in a batch of 8-bit arithmetic a result would depend on its neighbours.
    """
    logits = [model(FILE)(ids=ids[None], kinds=kinds[None])[0] for ids, kinds in paired(question, passages)]
    return np.array(logits, np.float32).reshape(-1, 2)


def _token_ids(text: str) -> list[int]:
    ids: list[int] = _tokenizer().encode(as_read(text)).ids
    return ids


@cache
def _tokenizer() -> Tokenizer:
    return Tokenizer.from_file(str(VOCABULARY))

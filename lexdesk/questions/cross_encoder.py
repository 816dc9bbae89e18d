"""The model that reads a question together with one passage."""

import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.onnx_models import model
from lexdesk.core.paths import MODELS
from lexdesk.text.tokens import OPEN, SEPARATOR, Integers, token_ids

FILE = MODELS / "questions.onnx"
_MOST_IN_QUESTION, _MOST_IN_CONTEXT, _MOST_IN_TEXT = 64, 40, 280  # tokens
_NEGATIVE = re.compile(
    r"(?i)n['’]t\b|\b(?:not|no|never|neither|nothing|cannot|prohibit\w*|forbid\w*|ban|bans|banned|barred|restrict\w*"
    r"|prevent\w*|exclude[ds]?|disclaim\w*|non-?(?:refundable|transferable|compete))\b"
    r"|\b(?:need|require)\w* .*\b(?:consent|permission|approval)"
    r"|\b(?:consent|permission|approval) (?:is )?(?:need|requir)"
)


class Segment(IntEnum):
    QUESTION = 0
    TEXT = 1
    CONTEXT = 2


def paired(question: str, passages: Sequence[tuple[str, str]]) -> list[tuple[Integers, Integers]]:
    """The tokens and their segments. A passage is a context and a text."""
    asked, *parts = token_ids([question, *(part for passage in passages for part in passage)])
    pairs = []
    for context, text in zip(parts[::2], parts[1::2], strict=True):
        segments: dict[Segment, list[int]] = {
            Segment.QUESTION: [OPEN, *asked[:_MOST_IN_QUESTION], SEPARATOR],
            Segment.CONTEXT: context[-_MOST_IN_CONTEXT:],
            Segment.TEXT: [*text[:_MOST_IN_TEXT], SEPARATOR],
        }
        ids = np.array([token for tokens in segments.values() for token in tokens], np.int64)
        pairs.append((ids, np.repeat(np.array(list(segments), np.int64), list(map(len, segments.values())))))
    return pairs


def is_negative(question: str) -> bool:
    """The model's yes and no are swapped for such a question, in training too.

    So a prohibition gets the same output whether "may they?" or "is it barred?" is asked, which is far easier to learn.
    """
    return bool(_NEGATIVE.search(question))


def read(question: str, passages: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
    """Two logits a passage: that it answers the question, and that the answer is then yes.

    One at a time, as in a batch of 8-bit arithmetic a result would depend on its neighbours.
    """
    logits = [model(FILE)(ids=ids[None], kinds=kinds[None])[0] for ids, kinds in paired(question, passages)]
    signs = np.array([1, -1 if is_negative(question) else 1], np.float32)
    return np.array(logits, np.float32).reshape(-1, 2) * signs

"""Sentences as the WordPiece ids that both sentence models take."""

import os
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from lexdesk.core.paths import MODELS
from lexdesk.text.sentences import Sentence

_PLAIN_QUOTES = str.maketrans("“”‘’–—", "\"\"''--")
_RULE = re.compile(r"([-_=*.])\1{3,}")  # each mark of a typed rule or a blank would be a token


class Tokens(NamedTuple):
    context: NDArray[np.int64]
    text: NDArray[np.int64]


@cache
def tokenizer() -> Tokenizer:
    """MiniLM's WordPiece vocabulary, with no padding or truncation."""
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # the workers already fill the cores
    return Tokenizer.from_file(str(MODELS / "tokenizer.json"))


def tokenise(sentences: Sequence[Sentence]) -> list[Tokens]:
    texts = list({text for sentence in sentences for text in (sentence.context, sentence.text)})
    encodings = tokenizer().encode_batch_fast([_plain(text) for text in texts], add_special_tokens=False)
    ids = {text: np.array(encoding.ids, dtype=np.int64) for text, encoding in zip(texts, encodings, strict=True)}
    return [Tokens(ids[sentence.context], ids[sentence.text]) for sentence in sentences]


def _plain(text: str) -> str:
    return _RULE.sub(r"\1", text.translate(_PLAIN_QUOTES))

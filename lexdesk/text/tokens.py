"""Passages as the WordPiece tokens that the models take."""

import os
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from lexdesk.core.paths import MODELS

OWN, CAPITAL = 1, 2  # the bits of a token's kind
OPEN, SEPARATOR = 101, 102
_MOST_IN_CONTEXT, _MOST_IN_TEXT = 80, 400  # a sentence's length limit keeps prose well under the second
_PLAIN = str.maketrans("“”„ʺ″‘’`´（）：，‐‑–—\xad\xa0", '"""""\'\'\'\'():,----- ')
_RULE = re.compile(r"(?<=(__|--|==|\*\*|\.\.))[-_=*.]{2,}")  # each mark of a typed rule or a blank would be a token

Integers = NDArray[np.int64]


class Tokens(NamedTuple):
    """A context and then a text. Offsets count from the text's start, so those of its context are negative."""

    ids: Integers
    kinds: Integers
    starts: Integers
    ends: Integers


def plain(text: str) -> str:
    """The text with one spelling of quotation marks and dashes, and the same offsets."""
    return text if text.isascii() and "`" not in text else text.translate(_PLAIN)


def without_rules(text: str) -> str:
    return _RULE.sub(lambda rule: " " * len(rule[0]), plain(text))


@cache
def tokenizer() -> Tokenizer:
    """MiniLM's vocabulary, with no padding or truncation."""
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # the workers already fill the cores
    return Tokenizer.from_file(str(MODELS / "tokenizer.json"))


def token_ids(texts: Sequence[str]) -> list[list[int]]:
    """Much quicker than `tokenise`."""
    distinct = list(set(texts))
    encodings = tokenizer().encode_batch_fast(list(map(without_rules, distinct)), add_special_tokens=False)
    ids = {text: encoding.ids[:_MOST_IN_TEXT] for text, encoding in zip(distinct, encodings, strict=True)}
    return [ids[text] for text in texts]


def tokenise(passages: Sequence[tuple[str, str]]) -> list[Tokens]:
    """Each passage is a context and a text."""
    joined = [without_rules(f"{context} {text}") for context, text in passages]
    tokenised = []
    encodings = tokenizer().encode_batch(joined, add_special_tokens=False)
    for (context, _), whole, encoding in zip(passages, joined, encodings, strict=True):
        origin = len(context) + 1
        rows = [
            (token, (start >= origin) * OWN + whole[start].isupper() * CAPITAL, start - origin, end - origin)
            for token, (start, end) in zip(encoding.ids, encoding.offsets, strict=True)
        ]
        split = sum(row[2] < 0 for row in rows)
        opening, separator = (OPEN, 0, -origin, -origin), (SEPARATOR, 0, -1, -1)
        kept = [opening, *rows[:split][-_MOST_IN_CONTEXT:], separator, *rows[split : split + _MOST_IN_TEXT]]
        tokenised.append(Tokens(*np.array(kept, dtype=np.int64).T.copy()))
    return tokenised

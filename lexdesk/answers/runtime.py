"""The one place that loads tokenizers."""

import os
from functools import cache

from tokenizers import Tokenizer

from lexdesk.core.paths import MODELS


@cache
def tokenizer() -> Tokenizer:
    """MiniLM's WordPiece vocabulary, with no padding or truncation."""
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # the workers already fill the cores
    return Tokenizer.from_file(str(MODELS / "tokenizer.json"))

"""The sentence model whose sense of meaning the word vectors copy."""

import hashlib
from collections.abc import Sequence

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from lexdesk.store.word_vectors import Vectors, unit
from training.corpus import CACHE

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
_MOST_TOKENS = 96
_BATCH = 64


def everyday_words() -> list[str]:
    """The teacher's whole words, the commonest first. Questions use many that contracts never do."""
    numbered: dict[str, int] = AutoTokenizer.from_pretrained(TEACHER).get_vocab()
    return [word for word in sorted(numbered, key=numbered.__getitem__) if word.isascii() and word.isalpha()]


def teacher_vectors(texts: Sequence[str]) -> Vectors:
    kept = CACHE / "meaning" / f"{hashlib.sha256(repr(texts).encode()).hexdigest()[:16]}.npy"
    if not kept.exists():
        tokenizer, model = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER).eval()
        lengths = [len(ids) for ids in tokenizer(list(texts), truncation=True, max_length=_MOST_TOKENS)["input_ids"]]
        order = np.argsort(lengths)
        vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
        for rows in np.array_split(order, -(-len(order) // _BATCH)):
            batch = [texts[row] for row in rows]
            inputs = tokenizer(batch, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt")
            with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16):
                vectors[rows] = (model(**inputs).last_hidden_state.float() * inputs["attention_mask"][..., None]).sum(1)
        np.save(kept, unit(vectors))
    loaded: Vectors = np.load(kept)
    return loaded

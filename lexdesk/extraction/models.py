"""Runs the two networks: the gate ranks every sentence, and the encoder reads as many as it takes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.onnx_models import model
from lexdesk.core.paths import MODELS
from lexdesk.extraction.labels import COLUMNS, LABELS, ROLES, Role
from lexdesk.text.sentences import Sentence
from lexdesk.text.tokens import Tokens, token_ids, tokenise

Floats = NDArray[np.float32]
GATE, ENCODER, CHOOSER = MODELS / "gate.onnx", MODELS / "encoder.onnx", MODELS / "chooser.json"
_GATE_BATCH = 32

# A sentence is read if it is among a label's best few, by the gate's logit: (how many, from what logit).
_READ = ((2, -4.0), (5, -2.5), (15, -0.8))
_ALWAYS_READ_CHARACTERS = 9000  # of the likeliest sentences, so a short contract is read whole
_OPENING, _TITLE_LINES = 8, 4  # sentences


class Reading(NamedTuple):
    """What the encoder says of one sentence."""

    tokens: Tokens
    clauses: Floats
    roles: Floats  # tokens by roles


class Logits(NamedTuple):
    gate: Floats  # sentences by labels
    readings: dict[int, Reading]  # by row


def logits_of(sentences: Sequence[Sentence], encoder: Path = ENCODER) -> Logits:
    gate = gate_logits(sentences)
    rows = worth_reading(sentences, gate)
    tokenised = tokenise([(sentences[row].setting, sentences[row].text) for row in rows])
    return Logits(gate, {row: _read(tokens, encoder) for row, tokens in zip(rows, tokenised, strict=True)})


def gate_logits(sentences: Sequence[Sentence]) -> Floats:
    contexts, texts = token_ids([one.setting for one in sentences]), token_ids([one.text for one in sentences])
    order = np.argsort([len(ids) for ids in texts])
    logits = np.empty((len(sentences), len(LABELS)), dtype=np.float32)
    for start in range(0, len(order), _GATE_BATCH):
        rows = order[start : start + _GATE_BATCH]
        logits[rows] = model(GATE)(context=_padded(contexts, rows), text=_padded(texts, rows))
    return logits


def worth_reading(sentences: Sequence[Sentence], gate: Floats) -> list[int]:
    ranked = -np.sort(-gate, axis=0)
    least = np.min([ranked[:count][-1].clip(min=floor) for count, floor in _READ], axis=0)
    chosen = np.any(gate >= least, axis=1)
    order = np.argsort(-gate.max(axis=1), kind="stable")
    chosen[order[np.cumsum([len(sentences[row].text) for row in order]) <= _ALWAYS_READ_CHARACTERS]] = True
    chosen[:_OPENING] = True
    for row in np.flatnonzero(gate[:, COLUMNS[Role.PARTY]] > 0)[:1]:  # a cover note may come before the title
        chosen[max(row - _TITLE_LINES, 0) : row] = True
    rows: list[int] = np.flatnonzero(chosen).tolist()
    return rows


def _read(tokens: Tokens, encoder: Path) -> Reading:
    """One at a time: in 8 bits, a result would depend on the rest of its batch."""
    logits = model(encoder)(ids=tokens.ids[None], kinds=tokens.kinds[None])
    return Reading(tokens, logits[0, : -len(ROLES)].copy(), logits[:, -len(ROLES) :].copy())


def _padded(ids: list[list[int]], rows: NDArray[np.intp]) -> NDArray[np.int64]:
    padded = np.zeros((len(rows), max(1, *(len(ids[row]) for row in rows))), dtype=np.int64)
    for line, row in zip(padded, rows, strict=True):
        line[: len(ids[row])] = ids[row]
    return padded

"""Runs the two networks: the gate ranks every sentence, and the encoder reads as many as it takes."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.onnx_models import model
from lexdesk.core.paths import MODELS
from lexdesk.extraction.labels import COLUMNS, LABELS, ROLES, Role
from lexdesk.text.sentences import Sentence
from lexdesk.text.tokens import Integers, Tokens, token_ids, tokenise

Floats = NDArray[np.float32]
GATE, ENCODER, CHOOSER = MODELS / "gate.onnx", MODELS / "encoder.onnx", MODELS / "chooser.json"
_GATE_BATCH = 32
_BATCH_TOKENS, _WIDTH_STEP = 256, 8  # for the encoder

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
    return Logits(gate, dict(zip(rows, readings_of(tokenised, encoder), strict=True)))


def gate_logits(sentences: Sequence[Sentence]) -> Floats:
    contexts, texts = token_ids([one.setting for one in sentences]), token_ids([one.text for one in sentences])
    order = np.lexsort(([len(ids) for ids in contexts], [len(ids) // 16 for ids in texts]))  # to spare padding
    logits = np.empty((len(sentences), len(LABELS)), dtype=np.float32)
    for start in range(0, len(order), _GATE_BATCH):
        rows = order[start : start + _GATE_BATCH]
        context, text = (_padded([ids[row] for row in rows]) for ids in (contexts, texts))
        logits[rows] = model(GATE)(context=context, text=text)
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


def readings_of(sentences: Sequence[Tokens], encoder: Path) -> list[Reading]:
    """A sentence's padding depends on its own length alone, so that its batch never changes how it is read."""
    by_width: dict[int, list[int]] = defaultdict(list)
    for index, tokens in enumerate(sentences):
        by_width[-(-len(tokens.ids) // _WIDTH_STEP) * _WIDTH_STEP].append(index)
    readings = {}
    for width, indexes in by_width.items():
        for batch in np.array_split(indexes, min(len(indexes), width * len(indexes) // _BATCH_TOKENS + 1)):
            ids = _padded([sentences[index].ids for index in batch], width)
            kinds = _padded([sentences[index].kinds for index in batch], width)
            for index, logits in zip(batch, model(encoder)(ids=ids, kinds=kinds), strict=True):
                clauses, roles = np.hsplit(logits[: len(sentences[index].ids)], [-len(ROLES)])
                readings[index] = Reading(sentences[index], clauses[0].copy(), roles.copy())
    return [readings[index] for index in range(len(sentences))]


def _padded(lines: Sequence[list[int] | Integers], least_width: int = 1) -> Integers:
    padded = np.zeros((len(lines), max(least_width, *map(len, lines))), dtype=np.int64)
    for row, line in zip(padded, lines, strict=True):
        row[: len(line)] = line
    return padded

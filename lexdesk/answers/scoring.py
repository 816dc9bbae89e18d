"""Scores every sentence for every field: skim them all, read the likely ones closely, and judge."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.judge import Floats, Opinions, contract_cues, passage_cues
from lexdesk.answers.reader import READER, read_closely
from lexdesk.answers.sentences import Sentence
from lexdesk.answers.skimmer import SKIMMER, skim
from lexdesk.answers.tokens import Tokens, tokenise
from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.core.paths import MODELS

JUDGE = MODELS / "judge.json"
MODEL_FILES = (SKIMMER, READER)

# The skimmer's log odds from which a sentence is read: any sentence, or one of a field's best few.
_ALWAYS_READ = -2.8
_BEST_READ = -4.2
_BEST_FEW = 3


class Scores(NamedTuple):
    """By field id: the chance that each sentence is the field's passage, and that the contract has one."""

    passages: dict[str, Floats]
    contract: dict[str, float]


class Weights(NamedTuple):
    cues: Floats
    biases: Floats  # one a field

    def log_odds(self, cues: Floats) -> Floats:
        return cues @ self.cues + self.biases


def score(sentences: Sequence[Sentence]) -> Scores:
    return judge(sentences, consult(tokenise(sentences)), *_judge_weights())


def consult(tokens: Sequence[Tokens], skimmer: Path = SKIMMER, reader: Path = READER) -> Opinions:
    skimmed = skim(tokens, skimmer)
    read = np.full_like(skimmed, np.nan)
    if rows := np.flatnonzero(shortlist(skimmed)).tolist():
        read[rows] = read_closely([tokens[row] for row in rows], reader)
    return Opinions(skimmed, read)


def shortlist(skimmed: Floats) -> NDArray[np.bool_]:
    among_best = np.sort(skimmed, axis=0)[-_BEST_FEW:][0]
    chosen: NDArray[np.bool_] = np.any(skimmed >= among_best.clip(_BEST_READ, _ALWAYS_READ), axis=1)
    return chosen


def judge(sentences: Sequence[Sentence], opinions: Opinions, by_passage: Weights, by_contract: Weights) -> Scores:
    passages = by_passage.log_odds(passage_cues(sentences, opinions))
    contract = by_contract.log_odds(contract_cues(opinions, passages))
    ids = [field.id for field in CUAD_FIELDS]
    return Scores(
        dict(zip(ids, _chance(passages).T, strict=True)), dict(zip(ids, _chance(contract).tolist(), strict=True))
    )


@cache
def _judge_weights() -> list[Weights]:
    stages = json.loads(JUDGE.read_text(encoding="utf-8"))
    return [Weights(*(np.array(stage[name], dtype=np.float32) for name in Weights._fields)) for stage in stages]


def _chance(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-log_odds))
    return chances

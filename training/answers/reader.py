"""Fine-tunes the transformer, resuming after its last finished pass: python -m training.answers.reader CUAD

The first passes leave one fold out, and the model as it stands then is kept so that its chances can be calibrated on
contracts that it has not seen. The last pass takes in that fold too.
"""

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from lexdesk.answers.reader import READER, reader_input
from lexdesk.answers.tokens import Tokens
from training.answers.dataset import HELD_OUT_FOLD, HELD_OUT_READER, WORK, Example, examples, folds
from training.answers.network import Reader
from training.answers.onnx_export import export_reader
from training.answers.skimmer import held_out_scores
from training.answers.written_examples import written_examples

HELD_OUT_RATES = (14e-5, 12e-5, 7e-5)  # at the start of each pass
FINAL_RATES = (6e-5,)
LEAST_SUSPICION = -4.2  # labelled sentences that the skimmer puts lower are mostly scraps of lists
HEAD_RATE_FACTOR = 12
BATCH_TOKENS = 1024
NEGATIVES_PER_POSITIVE = 1.0
_MASK = 103


@dataclass(frozen=True)
class Lesson:
    tokens: Tokens
    labels: NDArray[np.bool_]
    weights: NDArray[np.float64]


def lessons(contracts: list[Example], with_held_out: bool, random: np.random.Generator) -> list[Lesson]:
    """Every labelled sentence, and unlabelled ones drawn the more often the more the skimmer suspects them."""
    chosen = [Lesson(t, labels, np.where(labels, 2.0, 1.0)) for t, labels in zip(*written_examples(), strict=True)]
    negatives, suspicion = [], []
    for contract, scores, fold in zip(contracts, held_out_scores(contracts), folds(contracts), strict=True):
        repeats = 2 * with_held_out if fold == HELD_OUT_FOLD else 1
        # Where a contract has a clause, its other sentences on the subject often went unlabelled.
        weights = np.where(contract.labels, 2.0, np.where(contract.present, 0.5, 1.0))
        for row in list(range(len(contract.tokens))) * repeats:
            lesson = Lesson(contract.tokens[row], contract.labels[row], weights[row])
            if not lesson.labels.any():
                negatives.append(lesson)
                suspicion.append(np.exp(0.8 * min(scores[row].max(), -1.0)))
            elif scores[row].max() > LEAST_SUSPICION:
                chosen.append(lesson)
    odds = np.array(suspicion, dtype=np.float64)
    drawn = random.choice(len(odds), int(NEGATIVES_PER_POSITIVE * len(chosen)), replace=False, p=odds / odds.sum())
    return chosen + [negatives[index] for index in drawn]


def batches(chosen: list[Lesson], random: np.random.Generator) -> list[list[Lesson]]:
    """Of like lengths, to spare padding, and with some contexts withheld so that no heading is relied on."""
    varied = [
        Lesson(lesson.tokens._replace(context=lesson.tokens.context[:0]), lesson.labels, lesson.weights)
        if random.random() < 0.15
        else lesson
        for lesson in chosen
    ]
    grouped: list[list[Lesson]] = [[]]
    for lesson in sorted(varied, key=lambda lesson: _length(lesson) + 4 * random.random()):
        if (len(grouped[-1]) + 1) * _length(lesson) > BATCH_TOKENS:
            grouped.append([])
        grouped[-1].append(lesson)
    return [grouped[index] for index in random.permutation(len(grouped))]


def loss_of(reader: Reader, batch: list[Lesson]) -> torch.Tensor:
    inputs = zip(*(reader_input(lesson.tokens) for lesson in batch), strict=True)
    ids, own = (pad_sequence([torch.from_numpy(row) for row in rows], batch_first=True) for rows in inputs)
    masked = ids.masked_fill((torch.rand(ids.shape) < 0.04) & (own > 0), _MASK)
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.ops.mkldnn._is_mkldnn_bf16_supported()):
        scores = reader(masked, own, (ids == 0) * -1e4).float()
    labels = torch.tensor(np.array([lesson.labels for lesson in batch]), dtype=torch.float32)
    weights = torch.tensor(np.array([lesson.weights for lesson in batch]), dtype=torch.float32)
    return binary_cross_entropy_with_logits(scores, labels, weights, reduction="sum") / 16


def run_pass(reader: Reader, optimiser: torch.optim.AdamW, steps: list[list[Lesson]], rates: Sequence[float]) -> None:
    started, total = time.monotonic(), 0.0
    for step, batch in enumerate(steps, 1):
        rate = float(np.interp(step, [0, len(steps)], rates)) * min(1, step / 40)
        optimiser.param_groups[0]["lr"], optimiser.param_groups[1]["lr"] = rate, rate * HEAD_RATE_FACTOR
        optimiser.zero_grad()
        loss = loss_of(reader, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 5.0)
        optimiser.step()
        total += loss.item()
        if step % 100 == 0 or step == len(steps):
            print(f"{step}/{len(steps)}, loss {total / step:.3f}, {time.monotonic() - started:.0f} s", flush=True)


def train(cuad: Path) -> None:
    torch.manual_seed(0)
    reader = Reader()
    body = [parameter for parameter in reader.encoder.parameters() if parameter.requires_grad]
    head = [*reader.queries.parameters(), *reader.verdicts.parameters()]
    optimiser = torch.optim.AdamW([{"params": body}, {"params": head}], betas=(0.9, 0.99), fused=True)
    schedule = [*pairwise((*HELD_OUT_RATES, 0.0)), *pairwise((*FINAL_RATES, 0.0))]
    held_out_passes = len(HELD_OUT_RATES)
    for number, rates in enumerate(schedule):
        checkpoint = WORK / f"reader-{number}.pt"
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            reader.load_state_dict(saved["reader"])
            optimiser.load_state_dict(saved["optimiser"])
        else:
            print(f"Pass {number + 1} of {len(schedule)}", flush=True)
            random = np.random.default_rng(number)
            chosen = lessons(examples(cuad), number >= held_out_passes, random)
            run_pass(reader, optimiser, batches(chosen, random), rates)
            torch.save({"reader": reader.state_dict(), "optimiser": optimiser.state_dict()}, checkpoint)
        if number == held_out_passes - 1:
            export_reader(reader, HELD_OUT_READER)
    export_reader(reader, READER)


def _length(lesson: Lesson) -> int:
    return len(reader_input(lesson.tokens)[0])


if __name__ == "__main__":
    train(Path(sys.argv[1]))

"""Makes models/questions.onnx and its tokenizer:  python -m training.questions.train DATA"""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from lexdesk.questions import cross_encoder
from lexdesk.text.tokens import Tokens
from training.corpus import CACHE
from training.questions.network import Network, cut_vocabulary, export
from training.questions.pairs import Pair, drawn, rated
from training.questions.topics import contracts, topics

_CHECKPOINT = CACHE / "questions" / "checkpoints" / "network.pt"
_BATCH_TOKENS = 1200
_LONGEST = 170  # tokens; a longer pair is left out
_RATE = 7e-5
_WARM_UP = 0.06
_SENTENCES_FOR_VOCABULARY = 30_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=32_000)
    arguments = parser.parse_args()
    chance = random.Random(0)
    torch.manual_seed(0)
    library = contracts(arguments.data)
    pairs = drawn([topic for topic in topics(library) if not topic.is_held_out], library, arguments.pairs, chance)
    pairs += rated(arguments.data, chance)
    texts = {text for pair in pairs for text in (pair.question, pair.context, pair.text)}
    texts.update(chance.sample([one.text for own in library.values() for one in own], _SENTENCES_FOR_VOCABULARY))
    network = Network(cut_vocabulary(map(cross_encoder.as_read, texts), cross_encoder.VOCABULARY))
    fit(network, pairs, chance)
    samples = [Tokens(ids, kinds, ids, ids) for ids, kinds in map(_tokens, chance.sample(pairs, 60))]
    export(network, samples, cross_encoder.FILE)


def fit(network: Network, pairs: Sequence[Pair], chance: random.Random) -> None:
    """Goes on from the checkpoint, if there is one."""
    batches = _batches(pairs, chance)
    done, weights = torch.load(_CHECKPOINT) if _CHECKPOINT.exists() else (0, {})
    network.load_state_dict(weights, strict=False)
    learning = [one for one in network.parameters() if one.requires_grad]
    optimiser = torch.optim.AdamW(learning, _RATE, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * len(batches)), 1 - (done + step) / len(batches))
    )
    network.train()
    losses = []
    for step, (ids, kinds, targets) in enumerate(batches[done:], done + 1):
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(ids, kinds).float()
        is_known = ~targets.isnan()
        each = functional.binary_cross_entropy_with_logits(logits, targets.nan_to_num(), reduction="none") * is_known
        (each.sum() / 16).backward()
        nn.utils.clip_grad_norm_(learning, 2.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(torch.stack([each.detach().sum(dim=0), is_known.sum(dim=0)]))
        if step % 100 == 0 or step == len(batches):
            _save(network, step)
            summed, counts = torch.stack(losses[-100:]).sum(dim=0)
            print(
                f"{step}/{len(batches)}", (summed / counts).numpy().round(3), f"{time.process_time():.0f} s", flush=True
            )


def _save(network: Network, step: int) -> None:
    _CHECKPOINT.parent.mkdir(parents=True, exist_ok=True)
    draft = _CHECKPOINT.with_suffix(".draft")
    torch.save((step, {name: one.half() for name, one in network.named_parameters() if one.requires_grad}), draft)
    draft.replace(_CHECKPOINT)


def _tokens(pair: Pair) -> tuple[Any, Any]:
    return cross_encoder.paired(pair.question, [(pair.context, pair.text)])[0]


def _batches(pairs: Sequence[Pair], chance: random.Random) -> list[tuple[Tensor, Tensor, Tensor]]:
    """Each of pairs of one length, so that little is padding."""
    rows = [(*_tokens(pair), (pair.answers, pair.says_yes)) for pair in chance.sample(pairs, len(pairs))]
    groups: list[list[Any]] = [[]]
    for row in sorted((row for row in rows if len(row[0]) <= _LONGEST), key=lambda row: len(row[0])):
        if len(row[0]) * (len(groups[-1]) + 1) > _BATCH_TOKENS:
            groups.append([])
        groups[-1].append(row)
    chance.shuffle(groups)
    return [
        (
            pad_sequence([torch.from_numpy(row[0]) for row in group], batch_first=True),
            pad_sequence([torch.from_numpy(row[1]) for row in group], batch_first=True),
            torch.from_numpy(np.array([row[2] for row in group], np.float32)),
        )
        for group in groups
    ]


if __name__ == "__main__":
    main()

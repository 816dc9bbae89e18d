"""Makes models/questions.onnx:  python -m training.questions.train DATA"""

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
from transformers import AutoModelForSequenceClassification

from lexdesk.questions import cross_encoder
from lexdesk.text.tokens import Tokens
from training.corpus import CACHE
from training.extraction.onnx_export import export_transformer
from training.questions.pairs import Pair, drawn
from training.questions.topics import contracts, topics

START = "cross-encoder/ms-marco-MiniLM-L6-v2"
_WEIGHTS = CACHE / "questions" / "network.pt"
_BATCH_TOKENS = 1100
_LONGEST = 170  # tokens; a longer pair is left out
_RATE = 1e-4
_WARM_UP = 0.06


class Network(nn.Module):
    """The first logit starts from the passage ranker's own, and the second from nothing."""

    def __init__(self) -> None:
        super().__init__()
        ranker = AutoModelForSequenceClassification.from_pretrained(
            START, attn_implementation="eager", hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.body: Any = ranker.bert
        segments = self.body.embeddings.token_type_embeddings.weight.detach()
        self.body.embeddings.token_type_embeddings = nn.Embedding.from_pretrained(segments[[0, 1, 1]], freeze=False)
        self.body.embeddings.word_embeddings.requires_grad_(False)
        self.heads = nn.ModuleList([ranker.classifier, nn.Linear(2 * self.body.config.hidden_size, 1)])

    def forward(self, ids: Tensor, kinds: Tensor) -> Tensor:
        states = self.body.embeddings(input_ids=ids, token_type_ids=kinds)
        padding = (ids == 0)[:, None, None, :] * -1e4 if self.training else None
        for layer in self.body.encoder.layer:
            states = layer(states, padding)
        in_question = ((kinds == cross_encoder.Segment.QUESTION) & (ids != 0))[..., None]
        question = (states * in_question).sum(dim=1) / in_question.sum(dim=1)
        text = (states - 1e4 * (kinds != cross_encoder.Segment.TEXT)[..., None]).amax(dim=1)
        stance = self.heads[1](torch.cat([question, text - text.mean(dim=1, keepdim=True)], dim=1))
        # The ranker's logits are far too wide, and low for contracts.
        return torch.cat([0.35 * self.heads[0](self.body.pooler(states)) + 1, stance], dim=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=20_000)
    parser.add_argument("--go-on", action="store_true", help="from the last run's weights")
    parser.add_argument("--out", type=Path, default=cross_encoder.FILE)
    arguments = parser.parse_args()
    chance = random.Random(arguments.go_on)
    torch.manual_seed(0)
    library = contracts(arguments.data)
    pairs = drawn([topic for topic in topics(library) if not topic.is_held_out], library, arguments.pairs, chance)
    network = Network()
    if arguments.go_on:
        network.load_state_dict(torch.load(_WEIGHTS))
    fit(network, pairs, chance, _RATE * (0.7 if arguments.go_on else 1))
    torch.save(network.state_dict(), _WEIGHTS)
    samples = [Tokens(ids, kinds, ids, ids) for ids, kinds in map(_tokens, chance.sample(pairs, 100))]
    export_transformer(network.eval(), network.body, samples, arguments.out)


def fit(network: Network, pairs: Sequence[Pair], chance: random.Random, rate: float) -> None:
    batches = _batches(pairs, chance)
    groups = [{"params": network.body.parameters()}, {"params": network.heads.parameters(), "lr": 5 * rate}]
    optimiser = torch.optim.AdamW(groups, rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * len(batches)), 1 - step / len(batches))
    )
    network.train()
    losses = []
    for step, (ids, kinds, targets) in enumerate(batches, 1):
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(ids, kinds).float()
        is_known = ~targets.isnan()
        each = functional.binary_cross_entropy_with_logits(logits, targets.nan_to_num(), reduction="none") * is_known
        (each.sum() / 16).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(torch.stack([each.detach().sum(dim=0), is_known.sum(dim=0)]))
        if step % 100 == 0:
            summed, counts = torch.stack(losses[-100:]).sum(dim=0)
            print(
                f"{step}/{len(batches)}", (summed / counts).numpy().round(3), f"{time.process_time():.0f} s", flush=True
            )


def _tokens(pair: Pair) -> tuple[Any, Any]:
    return cross_encoder.paired(pair.question, [(pair.context, pair.text)])[0]


def _targets(pair: Pair) -> tuple[bool | None, bool | None]:
    return pair.answers, None if pair.says_yes is None else pair.says_yes != cross_encoder.is_negative(pair.question)


def _batches(pairs: Sequence[Pair], chance: random.Random) -> list[tuple[Tensor, Tensor, Tensor]]:
    """Each of pairs of one length, so that little is padding."""
    rows = [(*_tokens(pair), _targets(pair)) for pair in chance.sample(pairs, len(pairs))]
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

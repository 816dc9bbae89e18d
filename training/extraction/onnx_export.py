"""Turns trained networks into 8-bit ONNX files."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from lexdesk.text.tokens import Tokens
from training.extraction.eight_bits import in_eight_bits
from training.extraction.networks import Encoder, Gate


class SmallEmbedding(nn.Module):
    """Eight bits with a scale for each word. One scale for the whole table, as the quantiser has it, is too coarse."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.scales = nn.Buffer(table.abs().amax(dim=1, keepdim=True) / 127)
        self.steps = nn.Buffer((table / self.scales).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.steps[ids].float() * self.scales[ids]


class _Smoothed(nn.Module):
    """A few of a layer's inputs are 100 times the rest and would take all 8 bits. This moves that into the weights."""

    def __init__(self, dense: nn.Linear, peaks: Tensor) -> None:
        super().__init__()
        self.factors = nn.Buffer((peaks.quantile(0.9) / peaks).clamp(max=1) ** 0.65)
        self.dense = dense
        dense.weight /= self.factors

    def forward(self, states: Tensor) -> Tensor:
        product: Tensor = self.dense(states * self.factors)
        return product


class _OneOutput(nn.Module):
    """Sentences by tokens by labels, with a sentence's clauses repeated on every token. Ids are padded with zeros."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, ids: Tensor, kinds: Tensor) -> Tensor:
        states = self.encoder.states(ids, kinds, (ids > 0).sum(dim=1).int())
        clauses, roles = self.encoder.heads(states, kinds)
        return torch.cat([clauses[:, None] + 0 * roles[:, :, :1], roles], dim=2)


def smooth(network: nn.Module, body: Any, samples: Sequence[Tokens]) -> None:
    blocks = [block for layer in body.encoder.layer for block in (layer.intermediate, layer.output)]
    peaks: dict[nn.Module, Tensor] = {block.dense: torch.zeros(block.dense.in_features) for block in blocks}

    def record(dense: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks[dense] = torch.maximum(peaks[dense], inputs[0].abs().amax(dim=(0, 1)))

    hooks = [dense.register_forward_pre_hook(record) for dense in peaks]
    for sample in samples:
        network(torch.from_numpy(sample.ids)[None], torch.from_numpy(sample.kinds)[None])
    for block, hook in zip(blocks, hooks, strict=True):
        hook.remove()
        block.dense = _Smoothed(block.dense, peaks[block.dense])


def export_graph(
    network: nn.Module, inputs: dict[str, Tensor], axes: dict[str, dict[int, str]], destination: Path
) -> None:
    torch.onnx.export(
        network.eval(),
        tuple(inputs.values()),
        destination,
        input_names=list(inputs),
        output_names=["logits"],
        dynamic_axes=axes,
        opset_version=20,
        dynamo=False,
    )


@torch.no_grad()
def export_encoder(trained: Encoder, samples: Sequence[Tokens], destination: Path) -> None:
    encoder = deepcopy(trained)
    smooth(encoder, encoder.body, samples)
    in_eight_bits(encoder, samples)
    encoder.body.embeddings.word_embeddings = SmallEmbedding(encoder.body.embeddings.word_embeddings.weight)
    ids = torch.arange(1000, 1016).view(2, 8)
    inputs = {"ids": ids, "kinds": torch.ones_like(ids)}
    export_graph(_OneOutput(encoder), inputs, {name: {0: "sentences", 1: "tokens"} for name in inputs}, destination)


@torch.no_grad()
def export_gate(gate: Gate, destination: Path) -> None:
    small: Any = deepcopy(gate)
    small.words = SmallEmbedding(gate.words.weight)
    ids = torch.arange(1000, 1016).view(2, 8)
    inputs = {"context": ids, "text": ids + 1}
    export_graph(small, inputs, {name: {0: "sentences", 1: f"{name}_tokens"} for name in inputs}, destination)

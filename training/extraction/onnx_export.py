"""Turns trained networks into 8-bit ONNX files."""

import tempfile
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from lexdesk.text.tokens import Tokens
from training.extraction.networks import Encoder, Gate


class _Attention(torch.autograd.Function):
    """Exports as onnxruntime's own operator, which does in one step what takes twenty as traced."""

    @staticmethod
    def forward(_: Any, states: Tensor, weights: Tensor, biases: Tensor, heads: int) -> Tensor:
        return states @ weights.chunk(3, dim=1)[0]  # tracing needs only the shape

    @staticmethod
    def symbolic(graph: Any, states: Any, weights: Any, biases: Any, heads: int) -> Any:
        attended = graph.op("com.microsoft::Attention", states, weights, biases, num_heads_i=heads)
        return attended.setType(states.type().with_sizes([1, None, None]))


class _FusedAttention(nn.Module):
    def __init__(self, attention: Any) -> None:
        super().__init__()
        projections = (attention.query, attention.key, attention.value)
        self.weights = nn.Parameter(torch.cat([projection.weight for projection in projections]).T.contiguous())
        self.biases = nn.Parameter(torch.cat([projection.bias for projection in projections]))
        self.heads = attention.query.out_features // attention.attention_head_size

    def forward(self, states: Tensor, *_: object, **__: object) -> tuple[Tensor, None]:
        return _Attention.apply(states, self.weights, self.biases, self.heads), None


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
        return self.dense.forward(states * self.factors)


class _OneOutput(nn.Module):
    """Tokens by labels, with the sentence's clauses repeated on every token."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, ids: Tensor, kinds: Tensor) -> Tensor:
        clauses, roles = self.encoder(ids, kinds)
        return torch.cat([clauses + 0 * roles[0, :, :1], roles[0]], dim=1)


def smooth(network: nn.Module, body: Any, samples: Sequence[Tokens]) -> None:
    blocks = [block for layer in body.encoder.layer for block in (layer.intermediate, layer.output)]
    peaks: dict[nn.Module, Tensor] = {block.dense: torch.zeros(block.dense.in_features) for block in blocks}

    def record(dense: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks[dense] = torch.maximum(peaks[dense], inputs[0].abs().amax(dim=(0, 1)))

    for dense in peaks:
        dense.register_forward_pre_hook(record)
    for sample in samples:
        network(torch.from_numpy(sample.ids)[None], torch.from_numpy(sample.kinds)[None])
    for block in blocks:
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
def export_transformer(network: nn.Module, body: Any, samples: Sequence[Tokens], destination: Path) -> None:
    """`network` takes one passage's ids and kinds, and `body` is the BERT in it. Both are spoilt for training."""
    smooth(network, body, samples)
    body.embeddings.word_embeddings = SmallEmbedding(body.embeddings.word_embeddings.weight)
    for layer in body.encoder.layer:
        layer.attention.self = _FusedAttention(layer.attention.self)
    ids = torch.arange(1000, 1016)[None]
    with tempfile.TemporaryDirectory() as folder:
        unquantised = Path(folder, "unquantised.onnx")
        inputs = {"ids": ids, "kinds": torch.ones_like(ids)}
        export_graph(network, inputs, {name: {1: "tokens"} for name in inputs}, unquantised)
        # Without reduce_range, processors that lack VNNI overflow and give other answers.
        quantize_dynamic(
            unquantised,
            destination,
            op_types_to_quantize=["Attention", "MatMul"],
            nodes_to_exclude=[node.name for node in onnx.load(unquantised).graph.node if "/heads/" in node.name],
            per_channel=True,
            reduce_range=True,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )


def export_encoder(encoder: Encoder, samples: Sequence[Tokens], destination: Path) -> None:
    network = _OneOutput(deepcopy(encoder))
    export_transformer(network, network.encoder.body, samples, destination)


@torch.no_grad()
def export_gate(gate: Gate, destination: Path) -> None:
    small: Any = deepcopy(gate)
    small.words = SmallEmbedding(gate.words.weight)
    ids = torch.arange(1000, 1016).view(2, 8)
    inputs = {"context": ids, "text": ids + 1}
    export_graph(small, inputs, {name: {0: "sentences", 1: f"{name}_tokens"} for name in inputs}, destination)

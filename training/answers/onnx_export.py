"""Turns a trained reader into an 8-bit ONNX file."""

import tempfile
from copy import deepcopy
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from lexdesk.answers.reader import reader_input
from training.answers.network import Reader
from training.answers.written_examples import written_examples


class _Attention(torch.autograd.Function):
    """Exports as onnxruntime's own operator, which does in one step what takes twenty as traced."""

    @staticmethod
    def forward(_: Any, states: Tensor, weights: Tensor, biases: Tensor, heads: int) -> Tensor:
        return states.clone()  # tracing needs only the shape

    @staticmethod
    def symbolic(graph: Any, states: Any, weights: Any, biases: Any, heads: int) -> Any:
        return graph.op("com.microsoft::Attention", states, weights, biases, num_heads_i=heads).setType(states.type())


class _FusedAttention(nn.Module):
    def __init__(self, attention: Any) -> None:
        super().__init__()
        projections = (attention.query, attention.key, attention.value)
        self.weights = nn.Parameter(torch.cat([projection.weight for projection in projections]).T.contiguous())
        self.biases = nn.Parameter(torch.cat([projection.bias for projection in projections]))
        self.heads = attention.num_attention_heads

    def forward(self, states: Tensor, *_: object, **__: object) -> tuple[Tensor, None]:
        return _Attention.apply(states, self.weights, self.biases, self.heads), None


class _SmallEmbedding(nn.Module):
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


def _smooth(reader: Reader) -> None:
    blocks = [block for layer in reader.encoder.encoder.layer for block in (layer.intermediate, layer.output)]
    peaks: dict[nn.Module, Tensor] = {block.dense: torch.zeros(block.dense.in_features) for block in blocks}

    def record(dense: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks[dense] = torch.maximum(peaks[dense], inputs[0].abs().amax(dim=(0, 1)))

    for dense in peaks:
        dense.register_forward_pre_hook(record)
    for sentence in written_examples()[0][::8]:
        reader(*(torch.from_numpy(row)[None] for row in reader_input(sentence)))
    for block in blocks:
        block.dense = _Smoothed(block.dense, peaks[block.dense])


@torch.no_grad()
def export_reader(reader: Reader, destination: Path) -> None:
    fused = deepcopy(reader)
    _smooth(fused)
    embeddings = fused.encoder.embeddings
    embeddings.word_embeddings = _SmallEmbedding(embeddings.word_embeddings.weight)
    for layer in fused.encoder.encoder.layer:
        layer.attention.self = _FusedAttention(layer.attention.self)
    ids = torch.arange(1000, 1016)[None]
    with tempfile.TemporaryDirectory() as folder:
        unquantised = Path(folder, "reader.onnx")
        torch.onnx.export(
            fused,
            (ids, torch.ones_like(ids)),
            unquantised,
            input_names=["ids", "own"],
            output_names=["scores"],
            dynamic_axes={"ids": {1: "tokens"}, "own": {1: "tokens"}},
            opset_version=20,
            dynamo=False,
        )
        # Without reduce_range, processors that lack VNNI overflow and give other answers.
        quantize_dynamic(
            unquantised,
            destination,
            op_types_to_quantize=["Attention", "MatMul"],
            nodes_to_exclude=["/queries/MatMul", "/verdicts/MatMul"],
            per_channel=True,
            reduce_range=True,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )

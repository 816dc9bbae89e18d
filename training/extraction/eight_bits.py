"""The encoder's projections in 8 bits, as onnxruntime's own operators.

The range of each one's input is fixed here. Were it measured as it runs, an answer would depend on the other sentences
of its batch.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from lexdesk.text.tokens import Tokens
from training.extraction.networks import HEAD_WIDTH, Encoder

_MOST_STEPS = 64  # with 127, processors that lack VNNI overflow and give other answers
_CLIPPED_SHARE = 0.03  # of sentences, at each end of a range


class _Product(torch.autograd.Function):
    """Given the sentences' lengths, it is the whole of attention, which takes twenty steps as traced."""

    @staticmethod
    def forward(_: Any, states: Tensor, *parts: Tensor) -> Tensor:
        """Tracing needs only the shape."""
        _, _, steps, _, _, *lengths = parts
        return states @ steps.float().chunk(3 if lengths else 1, dim=1)[0]

    @staticmethod
    def symbolic(graph: Any, states: Any, *parts: Any) -> Any:
        step, zero, steps, scales, bias, *lengths = parts
        given = graph.op("QuantizeLinear", states, step, zero)
        if lengths:
            heads = steps.type().sizes()[1] // (3 * HEAD_WIDTH)
            inputs = (given, steps, bias, step, scales, *lengths, zero)
            product = graph.op("com.microsoft::QAttention", *inputs, num_heads_i=heads)
        else:
            none = graph.op("Constant", value_t=torch.tensor(0, dtype=torch.int8))
            product = graph.op("com.microsoft::MatMulIntegerToFloat", given, steps, step, scales, zero, none, bias)
        return product.setType(states.type().with_sizes([None, None, None]))


class _Projection(nn.Module):
    def __init__(self, parts: Sequence[nn.Linear], ranges: list[Tensor]) -> None:
        super().__init__()
        lows, highs = torch.stack(ranges).T
        low, high = lows.quantile(_CLIPPED_SHARE), highs.quantile(1 - _CLIPPED_SHARE)
        self.step = nn.Buffer((high - low) / 255)
        self.zero = nn.Buffer((-low / self.step).round().to(torch.uint8))
        weight = torch.cat([part.weight for part in parts]).T
        self.scales = nn.Buffer(weight.abs().amax(dim=0) / _MOST_STEPS)
        self.steps = nn.Buffer((weight / self.scales).round().to(torch.int8).contiguous())
        self.bias = nn.Buffer(torch.cat([part.bias for part in parts]))

    def forward(self, states: Tensor, *lengths: Tensor) -> Tensor:
        product: Tensor = _Product.apply(states, self.step, self.zero, self.steps, self.scales, self.bias, *lengths)
        return product


class _Attention(nn.Module):
    def __init__(self, projections: _Projection) -> None:
        super().__init__()
        self.projections = projections

    def forward(self, states: Tensor, attention_mask: Tensor, **_: object) -> tuple[Tensor, None]:
        """The mask is each sentence's length."""
        return self.projections(states, attention_mask), None


def in_eight_bits(encoder: Encoder, samples: Sequence[Tokens]) -> None:
    """Of a smoothed encoder, which can afterwards only be exported."""
    ranges: dict[nn.Module, list[Tensor]] = defaultdict(list)
    for module in encoder.body.encoder.modules():
        if isinstance(module, nn.Linear):
            module.register_forward_pre_hook(lambda one, inputs: ranges[one].append(torch.stack(inputs[0].aminmax())))
    for sample in samples:
        encoder(torch.from_numpy(sample.ids)[None], torch.from_numpy(sample.kinds)[None])
    for layer in encoder.body.encoder.layer:
        own = layer.attention.self
        layer.attention.self = _Attention(_Projection([own.query, own.key, own.value], ranges[own.query]))
        for owner in (layer.attention.output, layer.intermediate.dense, layer.output.dense):
            owner.dense = _Projection([owner.dense], ranges[owner.dense])

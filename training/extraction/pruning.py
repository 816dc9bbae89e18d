"""Narrows a trained encoder, by removing the attention heads and neurons that its answers depend on least.

What remains of a layer is refitted by least squares to stand in for what went (the optimal brain surgeon of Hassibi
and Stork, with errors weighed by their effect on the answers).
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from lexdesk.text.tokens import OWN
from training.extraction.networks import HEAD_WIDTH, Encoder, set_weights

_NEURONS_A_STEP = 16
_HEAD_COST = 2.8  # in time, of one of a head's dimensions against one neuron
_RIDGE = 1e-4


class _Block:
    """Projections into heads or neurons, and the projection back from them."""

    def __init__(self, inward: list[nn.Linear], outward: nn.Linear) -> None:
        self.inward, self.outward, self.is_attention = inward, outward, len(inward) > 1
        self.kept = torch.arange(outward.in_features)
        self.inputs = torch.zeros(outward.in_features + 1, outward.in_features + 1)  # second moments, with a constant
        self.effects = torch.zeros(outward.out_features, outward.out_features)  # those of the outputs' gradients
        self.unit_cost = _HEAD_COST if self.is_attention else 1

    def watch(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        def record(gradient: Tensor) -> None:
            gradient, given = gradient.flatten(0, 1).float(), inputs[0].detach().flatten(0, 1).float()
            given = nn.functional.pad(given, (0, 1), value=1) * gradient.norm(dim=1, keepdim=True).sqrt()
            self.inputs += given.T @ given
            self.effects += gradient.T @ gradient

        output.register_hook(record)

    def prepare(self) -> None:
        moments = self.inputs.double() / self.inputs[-1, -1]
        self.inverse = torch.linalg.inv(moments + _RIDGE * moments.diag().mean() * torch.eye(len(moments)))
        self.weights = torch.cat([self.outward.weight, self.outward.bias[:, None]], dim=1).double()
        self._choose_next()

    def _choose_next(self) -> None:
        effects = self.effects.double() @ self.weights

        def harm(units: Tensor) -> float:
            spread = self.weights[:, units].T @ effects[:, units]
            return float(torch.linalg.solve(self.inverse[units][:, units], spread).trace())

        if self.is_attention:
            self.next = min(torch.arange(len(self.kept)).split(HEAD_WIDTH), key=harm)
        else:
            self.next = ((self.weights * effects).sum(dim=0) / self.inverse.diag())[:-1].argsort()[:_NEURONS_A_STEP]
        is_last = len(self.next) == len(self.kept)
        self.harm_for_time = torch.inf if is_last else harm(self.next) / (len(self.next) * self.unit_cost)

    def remove_next(self) -> None:
        shift = torch.linalg.solve(self.inverse[self.next][:, self.next], self.inverse[self.next])
        stays = torch.ones(len(self.inverse), dtype=torch.bool).index_fill(0, self.next, False)
        self.weights = (self.weights - self.weights[:, self.next] @ shift)[:, stays]
        self.inverse = (self.inverse - self.inverse[:, self.next] @ shift)[stays][:, stays]
        self.kept = self.kept[stays[:-1]]
        self._choose_next()

    def apply(self) -> None:
        for projection in self.inward:
            set_weights(projection, projection.weight[self.kept], projection.bias[self.kept])
        set_weights(self.outward, self.weights[:, :-1].float(), self.weights[:, -1].float())


def _blocks_of(layer: Any) -> tuple[_Block, _Block]:
    attention = layer.attention.self
    return (
        _Block([attention.query, attention.key, attention.value], layer.attention.output.dense),
        _Block([layer.intermediate.dense], layer.output.dense),
    )


def prune(encoder: Encoder, samples: Iterable[tuple[Tensor, Tensor]], share: float) -> None:
    """Keeps about `share` of the time that its layers take."""
    blocks = [block for layer in encoder.body.encoder.layer for block in _blocks_of(layer)]
    hooks = [block.outward.register_forward_hook(block.watch) for block in blocks]
    for ids, kinds in samples:
        clauses, roles = encoder(ids, kinds)
        # Random signs give each answer's own curvature, where a sum of them all would let them cancel.
        doubts = (_jolted(clauses).sum(), (_jolted(roles) * (kinds & OWN)[:, :, None]).sum() / 2)
        torch.autograd.grad(doubts, encoder.body.embeddings.LayerNorm.bias)
    for hook in hooks:
        hook.remove()

    def cost() -> float:
        return sum(len(block.kept) * block.unit_cost for block in blocks)

    with torch.no_grad():
        for block in blocks:
            block.prepare()
        allowed = share * cost()
        while cost() > allowed:
            min(blocks, key=lambda block: block.harm_for_time).remove_next()
        for block in blocks:
            block.apply()


def _jolted(logits: Tensor) -> Tensor:
    chances = (logits.detach() / 1.5).sigmoid()
    return logits * (chances * (1 - chances)).sqrt() * torch.randn_like(logits).sign()

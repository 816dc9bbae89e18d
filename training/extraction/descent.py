"""Gradient descent that suits a small processor."""

import multiprocessing
import os
import time
from collections.abc import Callable
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from training.extraction.batches import DEVICE, Batch, Lessons
from training.extraction.examples import CHECKPOINT

Loss = Callable[[nn.Module, Batch], Tensor]
_MOST_WORKERS = 4  # with more, each works from weights that are too old
_HEAD_FACTOR = 20
# bfloat16 is four times as quick where the hardware has it, and seventy times as slow where it does not.
QUICK_TYPE = torch.bfloat16 if DEVICE.type != "cpu" or torch.cpu._is_avx512_bf16_supported() else torch.float32


class Schedule(NamedTuple):
    passes: int
    rate: float
    batch_tokens: int


def train(network: nn.Module, lessons: Lessons, rates: NDArray[np.float64], plan: Schedule, loss_of: Loss) -> None:
    """`rates` is how often each example is drawn in a pass.

    Each core has its own process, and they update one set of weights without waiting for each other. That is twice as
    quick as threads.
    """
    random = np.random.default_rng(len(rates))
    draws = ((rates + random.random(len(rates))).astype(int) for _ in range(plan.passes))
    rows = (np.repeat(np.arange(len(rates)), counts) for counts in draws)
    batches = [batch for drawn in rows for batch in lessons.batches(drawn, plan.batch_tokens, random)]
    if DEVICE.type != "cpu" or "fork" not in multiprocessing.get_all_start_methods():
        _descend(network, batches, plan, loss_of, multiprocessing.Value("i", 0))
    else:
        context = multiprocessing.get_context("fork")
        work = (network.share_memory(), batches, plan, loss_of, context.Value("i", 0))
        workers = [context.Process(target=_descend, args=work) for _ in range(min(os.cpu_count() or 1, _MOST_WORKERS))]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()
        if any(worker.exitcode for worker in workers):
            raise SystemExit("A training process failed.")
    network.eval()


def _descend(network: nn.Module, batches: list[Batch], plan: Schedule, loss_of: Loss, taken: Any) -> None:
    """`taken` counts the batches that any process has begun."""
    quick = deepcopy(network).to(QUICK_TYPE).train()
    names = [name for name, one in network.named_parameters() if one.requires_grad]
    exact: list[Tensor] = [network.get_parameter(name) for name in names]
    rough: list[Tensor] = [quick.get_parameter(name) for name in names]
    heads = [one for name, one in zip(names, exact, strict=True) if name.startswith("heads")]
    groups = (exact[: len(exact) - len(heads)], heads)
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], betas=(0.9, 0.98), fused=True)
    gradients = [torch.zeros_like(weights) for weights in exact]
    for weights, gradient in zip(exact, gradients, strict=True):
        weights.grad = gradient
    started, losses = time.monotonic(), []
    while True:
        with taken.get_lock():
            step, taken.value = taken.value, taken.value + 1
        if step >= len(batches):
            return
        rate = plan.rate * float(np.interp(step / len(batches), [0, 0.04, 1], [0, 1, 0.01]))
        optimiser.param_groups[0]["lr"], optimiser.param_groups[1]["lr"] = rate, rate * _HEAD_FACTOR
        with torch.no_grad():
            torch._foreach_copy_(rough, exact)
        loss = loss_of(quick, batches[step]) * 64 / plan.batch_tokens
        torch._foreach_copy_(gradients, torch.autograd.grad(loss, rough))
        nn.utils.clip_grad_norm_(exact, 2.0)
        optimiser.step()
        losses.append(loss.item())
        if step % 250 == 0:
            print(f"{step}/{len(batches)}, loss {np.mean(losses[-100:]):.3f}, {time.monotonic() - started:.0f} s")
            torch.save(network.state_dict(), CHECKPOINT)

"""Trains a network on the gathered examples: python -m training.extraction.fit gate | held_out | encoder

`held_out` trains the encoder without a third of the contracts, on which the chooser is then fitted. `encoder` goes on
from that one with all of them, and writes the encoder that ships.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.extraction.labels import CLAUSES, COLUMNS, ROLES
from lexdesk.extraction.models import ENCODER, GATE, gate_logits
from lexdesk.text.sentences import Sentence
from lexdesk.text.tokens import OWN, tokenise
from training.extraction.batches import BATCH_TOKENS, DEVICE, Batch, Lessons
from training.extraction.descent import Schedule, train
from training.extraction.examples import HELD_OUT_ENCODER, Example, gathered
from training.extraction.networks import Encoder, Gate
from training.extraction.onnx_export import export_encoder, export_gate
from training.extraction.onnx_import import load_weights

ROLE_WEIGHT = 0.5  # a role has several tokens
_MASK, _MASKED_SHARE = 103, 0.08
_UNKNOWN_TRUST = 0.1  # for the gate, a label that nobody gave is most likely absent
_NEGATIVES_A_PASS = 2200  # of CUAD's unlabelled sentences
_LONG, _LONG_RATE = 140, 0.6  # tokens; a long sentence teaches less for its cost


def fit_gate(examples: list[Example], passes: int) -> None:
    gate = Gate(Encoder().body.embeddings.word_embeddings.weight).to(DEVICE)
    lessons = Lessons(examples)

    def loss_of(network: nn.Module, batch: Batch) -> Tensor:
        ids, kinds = lessons.inputs(batch)
        ids = ids.masked_fill(torch.rand(ids.shape, device=DEVICE) < _MASKED_SHARE, _MASK) * (ids > _MASK)
        is_own = kinds & OWN > 0
        logits = network(ids * ~is_own, ids * is_own).float()
        trust = lessons.trust[batch.rows].clamp(min=_UNKNOWN_TRUST)
        return cross_entropy(logits, lessons.labels[batch.rows], trust, reduction="sum")

    rates = np.array([0.2 if not one.rate else 1.0 if one.trust else one.rate for one in examples])
    train(gate, lessons, rates, Schedule(passes, 3e-3, 2 * BATCH_TOKENS), loss_of)
    export_gate(gate.cpu(), GATE)


def suspected(examples: list[Example], labels: list[str], draws: int) -> NDArray[np.float64]:
    """Shares out the draws of a pass: the more the gate suspects a sentence of one of the labels, the more it gets."""
    logits = gate_logits([Sentence((), one.text, 0, one.context) for one in examples])
    suspicion = np.exp(0.9 * logits[:, [COLUMNS[label] for label in labels]].max(axis=1).clip(max=-0.5), dtype=float)
    rates: NDArray[np.float64] = draws * suspicion / suspicion.sum()
    return rates


def drawn_rates(examples: list[Example]) -> NDArray[np.float64]:
    rates = np.array([one.rate for one in examples])
    labels = [field.id for field in CUAD_FIELDS if field.id in CLAUSES]
    rates[rates == 0] = suspected([one for one in examples if not one.rate], labels, _NEGATIVES_A_PASS)
    return rates


def loaded_encoder(path: Path | None) -> Encoder:
    encoder = Encoder()
    if path and path.suffix == ".onnx":
        load_weights(encoder, path)
    elif path:
        encoder.load(torch.load(path))
    encoder.to(DEVICE)
    return encoder


def label_loss(lessons: Lessons, batch: Batch, clauses: Tensor, roles: Tensor) -> Tensor:
    of_clauses, of_roles = lessons.trust[batch.rows].split([len(CLAUSES), len(ROLES)], dim=1)
    of_roles = ROLE_WEIGHT * of_roles[:, None, :] * lessons.judged(batch)
    return cross_entropy(clauses, lessons.clauses[batch.rows], of_clauses, reduction="sum") + cross_entropy(
        roles, lessons.roles[batch.places].float(), of_roles, reduction="sum"
    )


def save_encoder(encoder: Encoder, examples: list[Example], destination: Path) -> None:
    torch.save(encoder.state_dict(), HELD_OUT_ENCODER.with_name(f"{destination.stem}.pt"))
    samples = tokenise([(one.context, one.text) for one in examples[:: len(examples) // 150 + 1]])
    export_encoder(encoder.cpu(), samples, destination)


def fit_encoder(examples: list[Example], plan: Schedule, start: Path | None, frozen: int, destination: Path) -> None:
    encoder = loaded_encoder(start)
    encoder.freeze(frozen)
    rates = drawn_rates(examples)
    lessons = Lessons(examples)

    def loss_of(network: nn.Module, batch: Batch) -> Tensor:
        return label_loss(lessons, batch, *network(*lessons.inputs(batch)))

    train(encoder, lessons, rates * np.where(lessons.lengths > _LONG, _LONG_RATE, 1), plan, loss_of)
    save_encoder(encoder, examples, destination)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("network", choices=("gate", "held_out", "encoder"))
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--rate", type=float, default=1.5e-4, help="the encoder's highest learning rate")
    parser.add_argument("--start", type=Path, help="an encoder to go on from: a checkpoint, or models/encoder.onnx")
    parser.add_argument(
        "--frozen", type=int, default=0, help="how many of the encoder's 12 layers to leave as they are"
    )
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    examples = [one for one in gathered() if not one.is_unlabelled]
    seen = [one for one in examples if not one.is_held_out]
    plan = Schedule(options.passes, options.rate, BATCH_TOKENS)
    if options.network == "gate":
        fit_gate(seen, options.passes)
    elif options.network == "held_out":
        fit_encoder(seen, plan, options.start, options.frozen, HELD_OUT_ENCODER)
    else:
        for example in examples:  # these have missed the earlier passes
            example.rate *= 1.4 if example.is_held_out else 0.7
        fit_encoder(examples, plan, options.start or HELD_OUT_ENCODER.with_suffix(".pt"), options.frozen, ENCODER)


if __name__ == "__main__":
    main()

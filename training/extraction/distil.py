"""Makes a narrow encoder that answers as a wide one does: python -m training.extraction.distil TEACHER

It is pruned, and then learns from the labels and from the teacher, which also reads sentences that nobody labelled.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from lexdesk.extraction.labels import LABELS, ROLES
from lexdesk.extraction.models import ENCODER
from training.extraction.batches import BATCH_TOKENS, Batch, Lessons
from training.extraction.descent import QUICK_TYPE, Schedule, train
from training.extraction.examples import gathered
from training.extraction.fit import ROLE_WEIGHT, drawn_rates, label_loss, loaded_encoder, save_encoder, suspected
from training.extraction.networks import Encoder
from training.extraction.pruning import prune

_UNLABELLED_A_PASS = 8000
_PRUNING_SAMPLES = 2000
_TEMPERATURE = 2.0  # so that the order of unlikely answers is learnt too
_LABEL_WEIGHT, _STATE_WEIGHT = 0.5, 1.0
_PLAINLY_WRONG = 0.7  # the teacher's distance from a label, as a probability


def imitation_loss(lessons: Lessons, teacher: Encoder, student: Encoder, batch: Batch) -> Tensor:
    ids, kinds = lessons.inputs(batch)
    states = student.states(ids, kinds)
    clauses, roles = student.heads(states, kinds)
    with torch.no_grad():
        its_states = teacher.states(ids, kinds)
        its_clauses, its_roles = teacher.heads(its_states, kinds)
        # Where the teacher contradicts a sentence that was labelled in full, the label alone teaches.
        wrong_roles = (its_roles.sigmoid() - lessons.roles[batch.places].float()).abs() * lessons.judged(batch)
        wrong_clauses = (its_clauses.sigmoid() - lessons.clauses[batch.rows]).abs()
        wrong = torch.cat([wrong_clauses, wrong_roles.amax(dim=1)], dim=1) > _PLAINLY_WRONG
        is_followed = ~(wrong.any(dim=1) & (lessons.trust[batch.rows, -len(ROLES) :] == 1).all(dim=1))[:, None]
        is_followed_token = (batch.is_token & is_followed)[:, :, None]
    return (
        _LABEL_WEIGHT * label_loss(lessons, batch, clauses, roles)
        + _softly(clauses, its_clauses, is_followed)
        + ROLE_WEIGHT * _softly(roles, its_roles, is_followed_token)
        + _STATE_WEIGHT * ((states - its_states).float().square() * is_followed_token).mean(dim=2).sum()
    )


def _softly(logits: Tensor, wanted: Tensor, counts: Tensor) -> Tensor:
    """The divergence between the two as probabilities, once both are made less sure."""
    chances = (wanted / _TEMPERATURE).sigmoid()
    losses = [cross_entropy(one / _TEMPERATURE, chances, reduction="none") for one in (logits, wanted)]
    return _TEMPERATURE * ((losses[0] - losses[1]) * counts).sum()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("teacher", type=Path, help="a checkpoint, or an 8-bit ONNX file")
    parser.add_argument("--start", type=Path, help="the encoder to narrow further, if not the teacher")
    parser.add_argument("--keep", type=float, nargs="*", default=[], help="the share of its time that each cut leaves")
    parser.add_argument("--passes", type=int, default=1)
    parser.add_argument("--rate", type=float, default=1.5e-4, help="the highest learning rate")
    parser.add_argument("--into", type=Path, default=ENCODER)
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    everything = gathered()
    labelled = [one for one in everything if not one.is_unlabelled]
    unlabelled = list({one.text: one for one in everything if one.is_unlabelled}.values())
    rates = np.concatenate([drawn_rates(labelled), suspected(unlabelled, list(LABELS), _UNLABELLED_A_PASS)])
    lessons = Lessons([*labelled, *unlabelled])
    student, random = loaded_encoder(options.start or options.teacher), np.random.default_rng(0)
    for share in options.keep:
        rows = random.choice(len(rates), _PRUNING_SAMPLES, p=rates / rates.sum())
        prune(student, map(lessons.inputs, lessons.batches(rows, BATCH_TOKENS, random)), share)
    teacher = loaded_encoder(options.teacher).to(QUICK_TYPE)

    def loss_of(network: nn.Module, batch: Batch) -> Tensor:
        assert isinstance(network, Encoder)
        return imitation_loss(lessons, teacher, network, batch)

    train(student, lessons, rates, Schedule(options.passes, options.rate, BATCH_TOKENS), loss_of)
    save_encoder(student, labelled, options.into)


if __name__ == "__main__":
    main()

"""Turns an 8-bit ONNX file back into a network, so that training can go on from the shipped weights."""

import json
import re
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor

from lexdesk.extraction.labels import CLAUSES, ROLES
from lexdesk.extraction.models import CHOOSER
from training.extraction.networks import Encoder

_OWNERS = re.compile(r"^.*?\b(?=embeddings\.|layer\.|queries|verdicts|roles)")


def load_weights(encoder: Encoder, path: Path) -> None:
    """Outputs are matched by label, so those of a new field start untrained."""
    weights, trained_on = _weights_in(path), json.loads(CHOOSER.read_bytes())["labels"]
    loaded = encoder.state_dict()
    for name, untrained in loaded.items():
        stored = weights[_OWNERS.sub("", name)]
        if name.startswith("heads"):
            labels = ROLES if "roles" in name else CLAUSES
            shipped = [label for label in trained_on if label.isupper() == ("roles" in name)]
            for row, label in enumerate(labels):
                if label in shipped:
                    untrained[row] = stored[shipped.index(label)]
        else:
            loaded[name] = stored
    encoder.load(loaded)


def _weights_in(path: Path) -> dict[str, Tensor]:
    """Under the names that a BERT body and its heads give them, less the names of those two."""
    graph = onnx.load(path).graph
    stored = {one.name: torch.tensor(to_array(one)).float() for one in graph.initializer}
    stored |= {node.output[0]: stored[node.input[0]] for node in graph.node if _is_an_alias(node, stored)}
    weights = {_OWNERS.sub("", name): one for name, one in stored.items()}
    weights["embeddings.word_embeddings.weight"] = (
        weights["embeddings.word_embeddings.steps"] * weights["embeddings.word_embeddings.scales"]
    )
    for node in graph.node:
        if node.op_type == "MatMul":
            weights[f"{node.name.split('/')[-2]}.weight"] = stored[node.input[1]].T
    for module in [name.removesuffix(".step") for name in weights if name.endswith(".step")]:
        matrix, bias = (weights[f"{module}.steps"] * weights[f"{module}.scales"]).T, weights[f"{module}.bias"]
        owner, _, own = module.rpartition(".")
        if own == "projections":
            for name, weight, part in zip(("query", "key", "value"), matrix.chunk(3), bias.chunk(3), strict=True):
                weights |= {f"{owner}.{name}.weight": weight, f"{owner}.{name}.bias": part}
        elif f"{owner}.factors" in weights:
            weights |= {f"{owner}.weight": matrix * weights[f"{owner}.factors"], f"{owner}.bias": bias}
        else:
            weights[f"{module}.weight"] = matrix
    return weights


def _is_an_alias(node: Any, stored: dict[str, Tensor]) -> bool:
    return bool(node.op_type == "Identity" and node.input[0] in stored)

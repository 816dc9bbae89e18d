"""The encoder, which labels a sentence and its words, and the gate, which says which sentences deserve it."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu
from transformers import AutoModel

from lexdesk.extraction.labels import CLAUSES, LABELS, ROLES
from lexdesk.text.tokens import OWN

BASE = "sentence-transformers/all-MiniLM-L12-v2"
HEAD_WIDTH = 32
_KINDS = 4
_GATE_EMBEDDING, _GATE_WIDTH = 96, 128
_FAR_BELOW = -1e4


class Heads(nn.Module):
    """One attention query for each kind of clause, and a verdict on each token for each role."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.queries = nn.Linear(width, len(CLAUSES), bias=False)
        self.verdicts = nn.Linear(width, len(CLAUSES))
        self.roles = nn.Linear(width, len(ROLES))
        nn.init.zeros_(self.queries.weight)
        nn.init.constant_(self.verdicts.bias, -4.0)
        nn.init.constant_(self.roles.bias, -6.0)

    def forward(self, states: Tensor, kinds: Tensor) -> tuple[Tensor, Tensor]:
        interest = self.queries(states).float() + _FAR_BELOW * (1 - kinds % 2)[:, :, None]  # its own tokens alone
        return (torch.softmax(interest, dim=1) * self.verdicts(states)).sum(dim=1), self.roles(states).float()


class Encoder(nn.Module):
    def __init__(self, base: str = BASE) -> None:
        super().__init__()
        # On a processor, dropout and fused attention are slow.
        self.body = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            attn_implementation="eager",
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        embeddings = self.body.embeddings
        embeddings.word_embeddings.requires_grad_(False)  # so that unseen words keep their likeness to seen ones
        kinds = embeddings.token_type_embeddings.weight.detach()[torch.arange(_KINDS) & OWN]
        embeddings.token_type_embeddings = nn.Embedding.from_pretrained(kinds, freeze=False)
        self.heads = Heads(self.body.config.hidden_size)

    def freeze(self, layers: int) -> None:
        """With its lower half left as it is, an encoder that has been trained before learns a third more quickly."""
        for part in (self.body.embeddings, *self.body.encoder.layer[:layers]) if layers else ():
            part.requires_grad_(False)

    def load(self, weights: dict[str, Tensor]) -> None:
        for name, module in self.body.named_modules(prefix="body"):
            if isinstance(module, nn.Linear):
                set_weights(module, weights[f"{name}.weight"], weights[f"{name}.bias"])
        self.load_state_dict(weights)

    def states(self, ids: Tensor, kinds: Tensor, mask: Tensor | None = None) -> Tensor:
        """Without a mask for its attention, padding is hidden as PyTorch's layers need it."""
        states: Tensor = self.body.embeddings(input_ids=ids, token_type_ids=kinds)
        if mask is None:
            mask = ((ids == 0)[:, None, None, :] * _FAR_BELOW).to(states.dtype)
        for layer in self.body.encoder.layer:
            states = layer(states, mask)
        return states

    def forward(self, ids: Tensor, kinds: Tensor) -> tuple[Tensor, Tensor]:
        clauses, roles = self.heads(self.states(ids, kinds), kinds)
        return clauses, roles


def set_weights(projection: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    """Of any shape, since a pruned encoder's layers differ in width."""
    projection.weight, projection.bias = nn.Parameter(weight.contiguous()), nn.Parameter(bias.contiguous())
    projection.out_features, projection.in_features = weight.shape


class Gate(nn.Module):
    """Two convolutions over the encoder's word embeddings, so that it knows a word that no example has."""

    def __init__(self, embeddings: Tensor) -> None:
        super().__init__()
        centred = embeddings - embeddings.mean(dim=0)
        reduced = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:_GATE_EMBEDDING].T
        self.words = nn.Embedding.from_pretrained(reduced / reduced.std(), freeze=False)
        self.near = nn.Conv1d(_GATE_EMBEDDING, _GATE_WIDTH, 3, padding=1)
        self.far = nn.Conv1d(_GATE_WIDTH, _GATE_WIDTH, 3, padding=2, dilation=2)
        self.wide = nn.Linear(_GATE_WIDTH, 3 * _GATE_WIDTH)
        last = nn.Linear(384, len(LABELS))
        nn.init.constant_(last.bias, -5.0)
        self.verdicts = nn.Sequential(nn.Linear(6 * _GATE_WIDTH, 384), nn.GELU(), last)

    def forward(self, context: Tensor, text: Tensor) -> Tensor:
        """Token ids, padded with zeros."""
        logits: Tensor = self.verdicts(torch.cat([self._pooled(context), self._pooled(text)], dim=1))
        return logits

    def _pooled(self, ids: Tensor) -> Tensor:
        is_token = (ids > 0)[:, None, :].to(self.near.weight.dtype)
        states = gelu(self.near(self.words(ids).transpose(1, 2) * is_token)) * is_token
        states = (states + gelu(self.far(states))).transpose(1, 2)
        pooled: Tensor = (self.wide(states).relu() * is_token.transpose(1, 2)).amax(dim=1)
        return pooled

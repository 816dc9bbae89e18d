"""The reader's network: MiniLM with one attention query a field."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from lexdesk.core.fields import CUAD_FIELDS

BASE = "sentence-transformers/all-MiniLM-L12-v2"


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            BASE,
            add_pooling_layer=False,
            attn_implementation="eager",
            hidden_dropout_prob=0.0,  # slow on a processor; whole words are dropped instead
            attention_probs_dropout_prob=0.0,
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        width, fields = self.encoder.config.hidden_size, len(CUAD_FIELDS)
        self.queries = nn.Linear(width, fields, bias=False)
        self.verdicts = nn.Linear(width, fields)
        nn.init.zeros_(self.queries.weight)
        nn.init.constant_(self.verdicts.bias, -3.5)

    def forward(self, ids: Tensor, own: Tensor, padding: Tensor | None = None) -> Tensor:
        """`padding` is added to attention scores: 0 at a token, and far below it past the end."""
        states = self.encoder.embeddings(input_ids=ids, token_type_ids=own)
        for layer in self.encoder.encoder.layer:
            states = layer(states, None if padding is None else padding[:, None, None, :])
        interest = self.queries(states) if padding is None else self.queries(states) + padding[:, :, None]
        odds: Tensor = (torch.softmax(interest, dim=1) * self.verdicts(states)).sum(dim=1)
        return odds

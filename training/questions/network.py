"""DeBERTa, with its attention written out so that it is quick on a processor and exports to ONNX."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from lexdesk.questions.cross_encoder import Segment
from lexdesk.text.tokens import Tokens
from training.extraction.onnx_export import SmallEmbedding, export_graph, smooth

START = "cross-encoder/nli-deberta-v3-xsmall"
_COMMON_PIECES = 18_000
_REACH = 512  # tokens
_FROZEN_LAYERS = 4
_NEAR, _STRIDE = 40, 8  # beyond so many tokens, so many distances count as one, which keeps the file small
_STEP = 0.335  # of a word's 16 levels, in standard deviations


def cut_vocabulary(texts: Iterable[str], destination: Path) -> list[int]:
    """Writes a tokenizer with the commonest of the 128,000 pieces and those of the texts. Gives their old ids."""
    source = hf_hub_download(START, "tokenizer.json")
    described = json.loads(Path(source).read_bytes())
    pieces = described["model"]["vocab"]
    uses = Counter(piece for one in Tokenizer.from_file(source).encode_batch_fast(list(texts)) for piece in one.ids)
    kept = [at for at, (piece, _) in enumerate(pieces) if at < _COMMON_PIECES or uses[at] > 1 or piece.isdigit()]
    described["model"]["vocab"] = [(pieces[at][0], round(pieces[at][1], 3)) for at in kept]
    described |= {"added_tokens": [], "normalizer": {"type": "NFKC"}, "post_processor": None}
    destination.write_text(json.dumps(described, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")
    return kept


class _Words(nn.Module):
    """Four bits a number. They are rounded before training, which makes up for it."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        table = table - table.mean(dim=1, keepdim=True)  # as the normalisation after it does
        scales = torch.maximum(_STEP * table.std(dim=1, keepdim=True), table.abs().amax(dim=1, keepdim=True) / 10)
        high, low = (table / scales + 7.5).round().clamp(0, 15).chunk(2, dim=1)
        self.steps = nn.Buffer((16 * high + low).to(torch.uint8))

    def forward(self, ids: Tensor) -> Tensor:
        both = self.steps[ids].float()
        high = (both / 16).floor()
        return torch.cat([high, both - 16 * high], dim=2)


class Network(nn.Module):
    """Gives the logits that a passage answers and that it says yes, from those of inference's three classes."""

    def __init__(self, pieces: Sequence[int]) -> None:
        super().__init__()
        start = AutoModelForSequenceClassification.from_pretrained(START, hidden_dropout_prob=0.0)
        self.body: Any = start.deberta
        embeddings, encoder = self.body.embeddings, self.body.encoder
        embeddings.word_embeddings = _Words(embeddings.word_embeddings.weight[pieces].detach())
        self.segments = nn.Embedding.from_pretrained(torch.zeros(len(Segment), start.config.hidden_size), freeze=False)
        self.heads = nn.Sequential(start.pooler, start.classifier)
        self.head_count = start.config.num_attention_heads
        buckets = start.config.position_buckets
        distances = make_log_bucket_position(torch.arange(1 - _REACH, _REACH), buckets, _REACH)
        rounded = torch.where(distances.abs() > _NEAR, (distances / _STRIDE).round() * _STRIDE, distances)
        used, rows = (rounded.long() + buckets).clamp(0, 2 * buckets - 1).unique(return_inverse=True)
        self.buckets = nn.Buffer(rows)
        # What each layer makes of a distance is fixed here, and not worked out again for every passage.
        places = encoder.get_rel_embedding()[used]
        for own in (layer.attention.self for layer in encoder.layer):
            own.place_keys = nn.Embedding.from_pretrained(own.key_proj(places).detach())
            own.place_queries = nn.Embedding.from_pretrained(own.query_proj(places).detach())
        embeddings.requires_grad_(False)
        encoder.layer[:_FROZEN_LAYERS].requires_grad_(False)

    def forward(self, ids: Tensor, kinds: Tensor) -> Tensor:
        states = self.body.embeddings.LayerNorm(self.body.embeddings.word_embeddings(ids))
        padding = (ids == 0)[:, None, None, :] * -1e4 if self.training else None
        ascending = self.buckets[_REACH - ids.shape[1] : _REACH + ids.shape[1] - 1]
        for depth, layer in enumerate(self.body.encoder.layer):
            if depth == _FROZEN_LAYERS:
                states = states + self.segments(kinds)
            attended = self._attended(layer.attention.self, states, ascending, padding)
            if layer is self.body.encoder.layer[-1]:
                attended, states = attended[:, :1], states[:, :1]
            states = layer.attention.output(attended, states)
            states = layer.output(layer.intermediate(states), states)
        no, yes, neither = self.heads(states).float().unbind(1)
        return torch.stack([torch.stack([no, yes]).logsumexp(0) - neither, yes - no], dim=1)

    def _attended(self, own: Any, states: Tensor, ascending: Tensor, padding: Tensor | None) -> Tensor:
        def by_head(rows: Tensor) -> Tensor:
            return rows.reshape(rows.shape[0], rows.shape[1], self.head_count, -1).transpose(1, 2)

        queries, keys, values = (by_head(one(states)) for one in (own.query_proj, own.key_proj, own.value_proj))
        scores = (
            queries @ keys.transpose(2, 3)
            + _skewed(queries @ by_head(own.place_keys(ascending.flip(0))[None]).transpose(2, 3))
            + _skewed(keys @ by_head(own.place_queries(ascending)[None]).transpose(2, 3)).transpose(2, 3)
        ) / (3 * own.attention_head_size) ** 0.5
        shares = (scores if padding is None else scores + padding).softmax(dim=3)
        attended: Tensor = shares @ values
        return attended.transpose(1, 2).flatten(2)


def _skewed(by_distance: Tensor) -> Tensor:
    """From a column for each distance to one for each token."""
    batch, heads, length, _ = by_distance.shape
    shifted = by_distance.flatten(2)[:, :, length - 1 : -1]
    return shifted.reshape(batch, heads, length, -1)[..., :length]


@torch.no_grad()
def export(network: Network, samples: Sequence[Tokens], destination: Path) -> None:
    """In 8 bits. The network is spoilt for training."""
    smooth(network.eval(), network.body, samples)
    for module in list(network.body.modules()):
        for name, table in list(module.named_children()):
            if isinstance(table, nn.Embedding):
                setattr(module, name, SmallEmbedding(table.weight))
    inputs = {"ids": torch.from_numpy(samples[0].ids)[None], "kinds": torch.from_numpy(samples[0].kinds)[None]}
    with tempfile.TemporaryDirectory() as folder:
        unquantised = Path(folder, "unquantised.onnx")
        export_graph(network, inputs, {name: {1: "tokens"} for name in inputs}, unquantised)
        quantize_dynamic(
            unquantised,
            destination,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=[node.name for node in onnx.load(unquantised).graph.node if "/heads.1/" in node.name],
            per_channel=True,
            reduce_range=True,
        )

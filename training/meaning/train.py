"""Makes models/word_vectors.npz:  python -m training.meaning.train DATA/cuad

Each term starts as the teacher's vector for that word alone. The sums are then trained to point where the teacher's
vectors of whole passages do, and to bring a passage close to its heading and to the questions that it answers.
"""

import argparse
import random
import re
import tomllib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.core.search_terms import WORD, term, terms
from lexdesk.store.word_vectors import DIMENSIONS, FILE, HEADING_SHARE, Vectors, unit
from training.meaning.corpus import WITHHELD, Example, examples
from training.meaning.teacher import everyday_words, teacher_vectors

_STEPS = 1200
_TAUGHT_PASSAGES = 9000
_FEWEST_CONTRACTS = 3  # a rarer word is most likely a name
_EVERYDAY_WORDS = 19_000
_SHARPNESS = 12.0
# How people refer to the two sides says nothing about the clause that they are after.
_FILLER = terms(
    "we us our they them their you i my the vendor supplier customer company it this there any what does can"
)


@dataclass(frozen=True)
class Material:
    texts: list[str]
    passages: list[list[str]]
    headings: list[list[str]]
    questions: list[list[list[str]]]  # by topic
    answers: Tensor  # passages by topics


class Student(nn.Module):
    """The shared map and weights carry what is learnt over to words that training never sees."""

    def __init__(self, vocabulary: Sequence[str], start: Vectors, weights: Vectors) -> None:
        super().__init__()
        self.rows = {one: row for row, one in enumerate(vocabulary)}
        self.start = torch.from_numpy(start)
        self.map = nn.Parameter(torch.eye(DIMENSIONS))
        self.log_weights = nn.Parameter(torch.from_numpy(weights).log())
        self.shifts = nn.Embedding(len(vocabulary), DIMENSIONS, sparse=True, _weight=torch.zeros_like(self.start))

    def forward(self, texts: Sequence[Sequence[str]]) -> Tensor:
        bags = [[self.rows[one] for one in text if one in self.rows] for text in texts]
        used, positions = torch.tensor([row for bag in bags for row in bag]).unique(return_inverse=True)
        offsets = torch.tensor([0, *accumulate(map(len, bags[:-1]))])
        return functional.normalize(
            functional.embedding_bag(positions, self.weighted(used), offsets, mode="sum") @ self.map
        )

    def weighted(self, rows: Tensor) -> Tensor:
        weighted: Tensor = (self.start[rows] + self.shifts(rows)) * self.log_weights[rows, None].exp()
        return weighted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cuad", type=Path)
    parser.add_argument("--out", type=Path, default=FILE)
    parser.add_argument("--withhold", action="store_true", help="leave out every other field, to measure new topics")
    arguments = parser.parse_args()
    train(examples(arguments.cuad, "train"), WITHHELD if arguments.withhold else (), arguments.out)


def train(contracts: Sequence[Example], withheld: Collection[str], out: Path) -> None:
    chance = random.Random(0)
    torch.manual_seed(0)
    material = _material(contracts, withheld)
    spellings = _vocabulary(contracts)
    taught = chance.sample(range(len(material.texts)), _TAUGHT_PASSAGES)
    of_words = teacher_vectors(list(spellings.values()))
    of_passages = teacher_vectors([material.texts[at] for at in taught])
    of_words, of_passages = of_words - of_words.mean(axis=0), of_passages - of_passages.mean(axis=0)
    axes = np.linalg.svd(np.concatenate([of_words[::2], of_passages]), full_matrices=False)[2][:DIMENSIONS].T
    targets = torch.from_numpy(unit(of_passages @ axes))

    counts = Counter(one for passage in material.passages for one in passage)
    shares = np.array([counts[one] for one in spellings], np.float32) / counts.total()
    student = Student(list(spellings), unit(of_words @ axes), (2e-3 / (2e-3 + shares)).astype(np.float32))
    optimisers = (
        torch.optim.SparseAdam(student.shifts.parameters(), lr=2e-3),
        torch.optim.Adam([{"params": [student.map], "lr": 5e-4}, {"params": [student.log_weights], "lr": 3e-3}]),
    )
    headed = [at for at, heading in enumerate(material.headings) if heading]
    members = [column.nonzero().flatten().tolist() for column in material.answers.T]
    for _ in range(_STEPS):
        copied = chance.sample(range(len(taught)), 128)
        rows = [taught[at] for at in copied] + [chance.choice(topic) for topic in members if topic]
        rows += chance.sample(headed, 64)
        questions = [varied(chance.choice(asked), chance) for asked in material.questions]
        texts = [*(material.passages[row] for row in rows), *(material.headings[row] for row in rows), *questions]
        passages, headings, asked = student(texts).split([len(rows), len(rows), len(questions)])
        same_heading = torch.tensor([[material.headings[a] == material.headings[b] for b in rows] for a in rows[-64:]])
        loss = (
            6 * (1 - (passages[: len(copied)] * targets[copied]).sum(1)).mean()
            + contrast(asked, functional.normalize(passages + HEADING_SHARE * headings), material.answers[rows].T)
            + 0.3 * contrast(headings[-64:], passages, same_heading)
        )
        student.zero_grad()
        loss.backward()
        for optimiser in optimisers:
            optimiser.step()
    # A random rotation spreads the meaning evenly over the dimensions, so that every sign says as much.
    save(student, list(spellings), out, torch.linalg.qr(torch.randn(DIMENSIONS, DIMENSIONS))[0])


def _material(contracts: Sequence[Example], withheld: Collection[str]) -> Material:
    topics = tomllib.loads(Path(__file__).with_name("topics.toml").read_text(encoding="utf-8"))
    topics = {name: topic for name, topic in topics.items() if name not in withheld}
    texts = [text for contract in contracts for text in contract.texts]
    headings = [passage.headings for contract in contracts for passage in contract.passages]
    by_field = dict(
        zip((field.id for field in CUAD_FIELDS), np.concatenate([one.labels for one in contracts]).T, strict=True)
    )
    answers = [
        by_field[name]
        if name in by_field
        else np.array([any(re.search(topic["headings"], one.lower()) for one in above) for above in headings])
        for name, topic in topics.items()
    ]
    return Material(
        texts=texts,
        passages=list(map(terms, texts)),
        headings=[terms(" ".join(above)) for above in headings],
        questions=[list(map(terms, topic["asked"])) for topic in topics.values()],
        answers=torch.from_numpy(np.stack(answers, axis=1)),
    )


def _vocabulary(contracts: Sequence[Example]) -> dict[str, str]:
    """Each term, with the commonest way to write it."""
    words = Counter(
        word for contract in contracts for word in sorted(set(WORD.findall(" ".join(contract.texts).lower())))
    )
    common = [
        word for word, count in words.most_common() if count >= _FEWEST_CONTRACTS and (word.isalpha() or count > 30)
    ]
    spellings: dict[str, str] = {}
    for word in (*common, *everyday_words()[:_EVERYDAY_WORDS]):
        spellings.setdefault(term(word), word)
    return spellings


def varied(question: list[str], chance: random.Random) -> list[str]:
    return ([one for one in question if chance.random() > 0.1] or question) + chance.sample(
        _FILLER, chance.randint(0, 3)
    )


def contrast(queries: Tensor, passages: Tensor, is_answer: Tensor) -> Tensor:
    """Low where each query is nearer to its answers than to the other passages."""
    shares = (_SHARPNESS * queries @ passages.T).log_softmax(dim=1)
    return -((shares * is_answer).sum(1) / is_answer.sum(1).clamp(min=1)).mean()


def save(student: Student, vocabulary: list[str], out: Path, rotation: Tensor) -> None:
    vectors = (student.weighted(torch.arange(len(vocabulary))) @ student.map @ rotation).detach().numpy()
    scales = np.abs(vectors).max(axis=1) / 127
    np.savez(
        out,
        terms=np.frombuffer("\n".join(vocabulary).encode(), np.uint8),
        vectors=np.pad(np.round(vectors / scales[:, None]).astype(np.int8), ((1, 0), (0, 0))),
        scales=np.pad(scales, (1, 0)),
        heavy_weight=np.median(np.linalg.norm(vectors, axis=1)),
    )


if __name__ == "__main__":
    main()

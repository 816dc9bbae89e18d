"""The model-written questions, and the passages that were labelled for them. topics/README.md has the format."""

import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lexdesk.text.sentences import Sentence
from training.corpus import cached
from training.extraction.contracts import training_contracts

_HELD_OUT = 10  # one topic in this many


class Labelled(NamedTuple):
    context: str
    text: str
    marks: dict[str, str]  # "+", "-" or "?" by point; a point that is left out is not answered
    contract: str = ""  # none for a written clause
    was_picked: bool = False  # an earlier model put it first in its contract


@dataclass
class Topic:
    name: str
    wordings: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by "A", "!A" and "=A"
    passages: list[Labelled] = field(default_factory=list)

    @property
    def points(self) -> list[str]:
        return [point for point in self.wordings if point.isalpha()]

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.name.encode()) % _HELD_OUT == 0


def contracts(data: Path) -> dict[str, list[Sentence]]:
    """The training contracts, by name."""

    def read() -> dict[str, list[Sentence]]:
        return {contract.name: contract.sentences for contract in training_contracts(data)}

    return cached("questions/contracts.pickle", read)


def topics(library: dict[str, list[Sentence]]) -> list[Topic]:
    """A label lapses if its sentence is now split otherwise."""
    real = {f"{zlib.crc32(one.text.encode()):08x}": (one, name) for name, own in library.items() for one in own}
    found: list[Topic] = []
    for path in sorted(Path(__file__).with_name("topics").glob("*.txt")):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            key, _, rest = line.partition(" ")
            parts = [part.strip() for part in rest.split("|")]
            if key == "#":
                found.append(Topic(rest))
            elif key == ">":
                found[-1].passages.append(Labelled(parts[1] and f"{parts[1]}.", parts[2], _marks(parts[0])))
            elif key in ("@", "*"):
                for label in rest.split():
                    if label[:8] in real:
                        sentence, name = real[label[:8]]
                        passage = Labelled(sentence.context, sentence.text, _marks(label[8:]), name, key == "*")
                        found[-1].passages.append(passage)
            else:
                found[-1].wordings[key] += filter(None, parts)
    return found


def _marks(written: str) -> dict[str, str]:
    return {point: sign for sign, point in re.findall(r"([-+?])([A-F])", written)}

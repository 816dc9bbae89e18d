"""A labelled sentence, and the notation in which examples are written. docs/labelling.md defines it."""

import gzip
import pickle
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lexdesk.extraction.labels import CLAUSES, IMPLIED, LABELS

WRITTEN = Path(__file__).parent / "written"
WORK = Path(__file__).resolve().parents[2] / ".cache" / "extraction"
DATASET = WORK / "examples.pickle.gz"
HELD_OUT_ENCODER = WORK / "held_out.onnx"
CHECKPOINT = WORK / "checkpoint.pt"  # of the run in hand, to start from if it is cut short
WRITTEN_RATE = 0.45  # its variants are drawn as often again
_HARD_RATE = 2.5  # for wordings that an earlier model got wrong
_MARK = re.compile(r"\[\[([A-Z+]+):(.*?\]*)\]\]")
_COVERS = "# labels:"


class Mark(NamedTuple):
    """Offsets as in `Tokens`: negative in the context."""

    role: str
    start: int
    end: int


@dataclass(slots=True)
class Example:
    context: str
    text: str
    clauses: dict[str, float] = field(default_factory=dict)  # how sure each is; the others are absent
    marks: tuple[Mark, ...] = ()
    trust: dict[str, float] | None = None  # by label, where it was not labelled for all: the others are unknown
    rate: float = 1.0  # the share of passes that it takes part in; at none, it is drawn only if the gate suspects it
    is_held_out: bool = False  # from the first passes, so that the chooser can be fitted on its contract

    @property
    def is_unlabelled(self) -> bool:
        """Only a teacher can say anything of it."""
        return self.trust == {}


def gathered() -> list[Example]:
    examples: list[Example] = pickle.loads(gzip.decompress(DATASET.read_bytes()))
    return examples


def unmarked(written: str) -> tuple[str, list[Mark]]:
    text, marks, end = "", [], 0
    for match in _MARK.finditer(written):
        text += written[end : match.start()]
        marks += [Mark(role, len(text), len(text) + len(match[2])) for role in match[1].split("+")]
        text, end = text + match[2], match.end()
    return text + written[end:], marks


def with_implied(clauses: Iterable[str], marks: Iterable[Mark]) -> dict[str, float]:
    given = [*clauses, *(mark.role for mark in marks)]
    if unknown := set(given) - set(LABELS):
        raise ValueError(f"There is no label {', '.join(sorted(unknown))}.")
    implied = [IMPLIED[label] for label in given if label in IMPLIED]
    return {str(label): 1.0 for label in (*given, *implied) if label in CLAUSES}


def from_line(line: str, covered: list[str] | None = None) -> Example:
    clauses, written_context, written_text = line.split("|", 2)
    (context, in_context), (text, marks) = unmarked(written_context.strip()), unmarked(written_text.strip())
    marks += [Mark(role, start - len(context) - 1, end - len(context) - 1) for role, start, end in in_context]
    present = with_implied(clauses.split(), marks)
    trust = None if covered is None else dict.fromkeys((*covered, *present), 1.0)
    return Example(context, text, present, tuple(marks), trust, WRITTEN_RATE if trust is None else WRITTEN_RATE / 2)


def written_sentences() -> Iterator[Example]:
    """A file that begins with "# labels:" is labelled for those alone."""
    for path in sorted(WRITTEN.glob("*.txt")):
        lines = list(filter(None, path.read_text(encoding="utf-8").splitlines()))
        covered = lines.pop(0).removeprefix(_COVERS).split() if lines[0].startswith(_COVERS) else None
        for example in (from_line(line, covered) for line in lines):
            example.rate *= _HARD_RATE if path.stem == "hard_cases" else 1
            yield example

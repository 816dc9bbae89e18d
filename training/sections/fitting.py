"""Labelled lines turned into sequences of cues, and a CRF fitted to them."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from pathlib import Path

from sklearn_crfsuite import CRF

from lexdesk.sections.body_cues import body_cues
from lexdesk.sections.cues import CueGroup
from lexdesk.sections.line_layout import place
from lexdesk.sections.margin_cues import MarginCues
from lexdesk.sections.margins import suspects
from lexdesk.sections.paragraphs import FURNITURE, LineRole
from lexdesk.sections.rows import measure_rows
from lexdesk.sections.tagging import adjacent_runs
from training.sections.examples import Example

Sequence = list[tuple[list[str], LineRole]]


def sequences_of(example: Example, groups: Collection[CueGroup]) -> list[Sequence]:
    """Those of both passes, which one model serves: their cues have different names."""
    rows, roles = measure_rows(example.document), example.roles
    cues = MarginCues(rows, example.document.pages, groups)
    sequences: list[Sequence] = []
    for run in adjacent_runs(suspects(rows)):
        labels = (roles.get(suspect.row.index) for suspect in run)
        sequences += _labelled_runs(
            (cues.of(suspect), role if role in FURNITURE else LineRole.BODY) if role else None
            for suspect, role in zip(run, labels, strict=True)
        )
    body = place([row for row in rows if row.index not in example.furniture])
    return sequences + list(
        _labelled_runs(
            (line_cues, roles[line.row.index]) if line.row.index in roles else None
            for line, line_cues in zip(body, body_cues(body, groups), strict=True)
        )
    )


def fit(sequences: list[Sequence], model: Path) -> None:
    crf = CRF(c1=0.1, c2=1.0, max_iterations=80, min_freq=3, model_filename=str(model))
    crf.fit(
        [[cues for cues, _ in sequence] for sequence in sequences],
        [[role.value for _, role in sequence] for sequence in sequences],
    )


def _labelled_runs(items: Iterable[tuple[list[str], LineRole] | None]) -> Iterator[Sequence]:
    for labelled, run in groupby(items, bool):
        if labelled:
            yield [item for item in run if item]

"""The CRF's two passes over the lines: page furniture first, then paragraph starts in what is left.

With the furniture out of the way, a line after a page break is compared with the line that it carries on.
"""

from collections.abc import Collection
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pycrfsuite

from lexdesk.core.document import Document
from lexdesk.core.paths import MODELS
from lexdesk.sections.body_cues import body_cues
from lexdesk.sections.cell_breaks import holds_value
from lexdesk.sections.cues import ALL_GROUPS, CueGroup
from lexdesk.sections.letterheads import letterheads
from lexdesk.sections.line_layout import Placed, place
from lexdesk.sections.margin_cues import MarginCues
from lexdesk.sections.margins import Suspect, finishes_sentence, suspects
from lexdesk.sections.paragraphs import FURNITURE, LineRole
from lexdesk.sections.rows import Row, measure_rows

MODEL = MODELS / "sections.crfsuite"


class Tagged(NamedTuple):
    furniture: list[tuple[Row, LineRole]]
    body: list[Placed]
    roles: list[LineRole]  # of the body's lines


class LineTagger:
    def __init__(self, model: Path, groups: Collection[CueGroup] = ALL_GROUPS) -> None:
        # Opened from memory, since CRFsuite can't open every Windows path. It does not keep the bytes alive.
        self._model, self._groups = model.read_bytes(), groups

    def tag(self, document: Document) -> Tagged:
        crf = pycrfsuite.Tagger()  # one for each call: it holds the sequence being tagged
        crf.open_inmemory(self._model)
        rows = measure_rows(document)
        cues = MarginCues(rows, document.pages, self._groups)
        taken: dict[int, LineRole] = {}
        for run in adjacent_runs(suspects(rows)):
            for suspect, label in zip(run, crf.tag([cues.of(suspect) for suspect in run]), strict=True):
                index = suspect.row.index
                after_body = suspect.from_top > 0 and index - 1 not in taken
                is_inside = not suspect.counted and suspect.from_top > 0 and suspect.from_bottom > 0
                may_be_value = is_inside if suspect.page_number else suspect.copies < 2
                is_value = may_be_value and holds_value(document, suspect.row)
                if (
                    label in FURNITURE
                    and not is_value
                    and not (after_body and finishes_sentence(rows[index - 1], suspect))
                ):
                    taken[index] = LineRole(label)
        taken |= {row.index: LineRole.HEADER for row in letterheads(rows, document.pages)}
        furniture = [(rows[index], role) for index, role in sorted(taken.items())]
        body = place([row for row in rows if row.index not in taken])
        return Tagged(furniture, body, [LineRole(label) for label in crf.tag(body_cues(body, self._groups))])


@cache
def shipped_tagger() -> LineTagger:
    return LineTagger(MODEL)


def adjacent_runs(found: list[Suspect]) -> list[list[Suspect]]:
    runs = groupby(enumerate(found), lambda item: (item[1].row.page, item[1].row.index - item[0]))
    return [[suspect for _, suspect in run] for _, run in runs]

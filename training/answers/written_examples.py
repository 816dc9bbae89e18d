"""Model-written sentences in styles that CUAD lacks, and near misses for each field.

A line of written/*.txt is "field ids | heading | sentence". A near miss has no field ids.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.tokens import Tokens, tokenise
from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.text.sentences import Sentence


def written_examples() -> tuple[list[Tokens], NDArray[np.bool_]]:
    files = sorted((Path(__file__).parent / "written").glob("*.txt"))
    rows = [line.split("|") for path in files for line in path.read_text(encoding="utf-8").splitlines() if line]
    columns = {field.id: column for column, field in enumerate(CUAD_FIELDS)}
    labels = np.zeros((len(rows), len(columns)), dtype=bool)
    for row, (field_ids, _, _) in enumerate(rows):
        labels[row, [columns[field_id] for field_id in field_ids.split()]] = True
    return tokenise([Sentence((), text.strip(), 0, heading.strip()) for _, heading, text in rows]), labels

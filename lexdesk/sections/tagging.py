"""The role of each line."""

from typing import NamedTuple

from lexdesk.core.document import Document
from lexdesk.sections.flow import Placed, place
from lexdesk.sections.margins import suspects
from lexdesk.sections.paragraphs import Role
from lexdesk.sections.rows import Row, measure_rows
from lexdesk.sections.rules import body_role, margin_role


class Tagged(NamedTuple):
    furniture: list[tuple[Row, Role]]
    body: list[Placed]
    roles: list[Role]  # of the body's lines


def tag(document: Document) -> Tagged:
    rows = measure_rows(document)
    margins = [(s.row, margin_role(s, document)[0]) for s in suspects(rows)]
    furniture = [(row, role) for row, role in margins if role is not Role.BODY]
    taken = {row.index for row, _ in furniture}
    body = place([row for row in rows if row.index not in taken])
    return Tagged(furniture, body, [body_role(a, b)[0] for a, b in zip([None, *body], body, strict=False)])

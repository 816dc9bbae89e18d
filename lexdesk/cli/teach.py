"""`lexdesk teach`"""

from argparse import Namespace
from collections import Counter
from pathlib import Path

from lexdesk.cli.existing import existing_library
from lexdesk.cli.terminal import tell
from lexdesk.core.answer import Status
from lexdesk.core.decoding import decoded
from lexdesk.core.display import count_of
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Group, slug

_LARGEST_FILE = 2_000_000  # bytes


def run(arguments: Namespace) -> int:
    examples = _lines(arguments.examples)
    with existing_library(arguments.library) as library:
        taught = (field for field in library.fields() if field.group is Group.TAUGHT)
        field = next((one for one in taught if one.id == slug(arguments.field) or one.label == arguments.field), None)
        if field is None:
            field, done = library.teaching.teach(arguments.field, examples), "Taught"
        else:
            library.teaching.set_examples(field.id, examples)
            done = "Replaced the examples of"
        statuses = Counter(cell.status for cell in library.column(field.id).values())
    tell(
        f"{done} {field.id}: found in {statuses[Status.FOUND]:,} and possible in {statuses[Status.POSSIBLE]:,}"
        f" of {count_of(statuses.total(), 'contract')}."
    )
    return 0


def _lines(path: Path) -> list[str]:
    with path.open("rb") as file:
        content = file.read(_LARGEST_FILE + 1)
    if len(content) > _LARGEST_FILE:
        raise LexDeskError(f"{path} is over 2 MB. It should hold only a few example passages, one a line.")
    if (text := decoded(content)) is None:
        raise LexDeskError(f"{path} is not plain text. Save the examples as a UTF-8 text file, one a line.")
    return text.splitlines()

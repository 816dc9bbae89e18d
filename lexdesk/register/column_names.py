"""A new column's name, and the id by which search knows it."""

import unicodedata
from collections.abc import Collection, Sequence
from itertools import chain, count

from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, ValueType, slug
from lexdesk.store import own_columns
from lexdesk.store.typed import one_line

LONGEST_NAME = 60
OF_AN_EXPORT = (
    *("file", "file status", "remarks", "pages", "counterparty", "reviewed", "notes", "path"),
    *("parties and title", "answers verified", "quotations"),
)


def new_column(
    name: str,
    kind: ValueType,
    choices: Sequence[str],
    others: Collection[Field],
    reserved: Collection[str],
    id_from: str = "",
) -> Field:
    """Where search has a use for the name already, as for "Notice", the id is like `my_notice`."""
    label = one_line(name)
    if not label or len(label) > LONGEST_NAME:
        raise LexDeskError(f"Give the column a name of at most {LONGEST_NAME} characters, such as Owner.")
    if label.casefold() in OF_AN_EXPORT:
        raise LexDeskError(f"Exports have a column called “{label}” already. Choose another name.")
    for other in others:
        if label.casefold() == other.label.casefold():
            raise LexDeskError(f"There is already a field called “{other.label}”. Choose another name.")
    taken = {*reserved, *(other.id for other in others), *(slug(other.label) for other in others)}
    plain = slug(
        "".join(char for char in unicodedata.normalize("NFKD", id_from or label) if not unicodedata.combining(char))
    )
    stem = f"my_{plain or 'column'}"
    ids = chain([plain] if plain[:1].isalpha() else [], [stem], (f"{stem}_{number}" for number in count(2)))
    return own_columns.described(next(one for one in ids if one not in taken), label, kind, choices)


def free_name(name: str, others: Collection[Field], remark: str) -> str:
    """Such as "Parties (register)", where a field or one of an export's own columns has the name."""
    taken = {*OF_AN_EXPORT, *(other.label.casefold() for other in others)}
    remarks = chain([remark], (f"{remark} {number}" for number in count(2)))
    names = chain([name], (f"{name[: LONGEST_NAME - len(one) - 3]} ({one})" for one in remarks))
    return next(one for one in names if one.casefold() not in taken)

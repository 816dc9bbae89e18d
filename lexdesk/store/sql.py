"""Pieces of SQL."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from sqlite_utils import Database


def among(column: str, ids: Iterable[int] | None) -> str:
    """A condition in SQL. No `ids` means all."""
    return "1" if ids is None else f"{column} IN ({','.join(f'{one:d}' for one in ids)})"


def lists(db: Database, columns: Sequence[str], source: str, values: Sequence[object] = ()) -> list[list[Any]]:
    """A query's result as one list for each column, none of them a blob. `source` is all that follows FROM.

    It comes as one row. Python takes the interpreter's lock anew for every row, which is slow beside another thread.
    """
    row = db.execute(f"SELECT {', '.join(f'json_group_array({one})' for one in columns)} FROM {source}", values)
    return list(map(msgspec.json.decode, row.fetchone()))


def cell_lists(db: Database, field_id: str, parts: Sequence[str], ids: Iterable[int] | None) -> list[list[Any]]:
    """The contracts that have a cell in the field, and then those parts of their cells, all in one order."""
    tables = "cells CROSS JOIN files" if ids is None else "files CROSS JOIN cells"  # the first is read through
    source = f"{tables} USING (content_id) WHERE field_id = ? AND {among('id', ids)}"
    return lists(db, ("id", *parts), source, (field_id,))

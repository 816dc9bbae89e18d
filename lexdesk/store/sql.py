"""Pieces of SQL."""

from collections.abc import Iterable


def among(column: str, ids: Iterable[int] | None) -> str:
    """A condition in SQL. No `ids` means all."""
    return "1" if ids is None else f"{column} IN ({','.join(f'{one:d}' for one in ids)})"

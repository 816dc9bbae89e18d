"""A way of looking at the grid, kept under a name."""

from typing import Any

from msgspec import Struct


class View(Struct, frozen=True):
    """Stored under these names. Columns go by their ids; one that is no longer there is passed over."""

    columns: tuple[str, ...]
    query: str = ""
    filters: dict[str, dict[str, Any]] = {}  # by column, the parts of its filter that are set
    sort: str = ""
    descending: bool = False

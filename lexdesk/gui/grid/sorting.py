"""The order of the rows. Keys are worked out once a cell and kept until it changes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lexdesk.core import display
from lexdesk.core.fields import ValueType
from lexdesk.gui.grid.columns import FOLDER, NAME, PAGES, Column
from lexdesk.gui.grid.filters import NO_ANSWER
from lexdesk.gui.snapshot import Snapshot

_NUMBER = re.compile(r"\d+")


class Sort(NamedTuple):
    column: Column
    descending: bool = False


class Sorter:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._keys: dict[str, dict[int, display.SortKey]] = {}
        self._by_name: list[int] | None = None

    def forget(self, ids: Iterable[int] | None) -> None:
        self._by_name = None
        if ids is None:
            self._keys.clear()
            return
        for keys in self._keys.values():
            for contract_id in ids:
                keys.pop(contract_id, None)

    def forget_column(self, column_id: str) -> None:
        self._keys.pop(column_id, None)

    def by_name(self) -> list[int]:
        if self._by_name is None:
            self._by_name = self.sorted(sorted(self._snapshot.contracts), Sort(NAME))
        return self._by_name

    def sorted(self, ids: list[int], sort: Sort) -> list[int]:
        """Stable. Either way up, the cells that have a date, a length or a name come before those that have none."""
        column = sort.column
        keys = self._keys.setdefault(column.id, {})
        keys.update([(one, self._key(column, one)) for one in ids if one not in keys])
        if not sort.descending or column.field is None or column.field.value_type is ValueType.FLAG:
            return sorted(ids, key=keys.__getitem__, reverse=sort.descending)
        valued = sorted((one for one in ids if keys[one][0] == 0), key=keys.__getitem__, reverse=True)
        return valued + sorted((one for one in ids if keys[one][0] != 0), key=keys.__getitem__)

    def _key(self, column: Column, contract_id: int) -> display.SortKey:
        if column.field is not None:
            return display.sort_key(column.field, self._snapshot.cell(contract_id, column.id) or NO_ANSWER)
        contract = self._snapshot.contracts[contract_id]
        if column is PAGES:
            return (0, contract.pages, "")
        name = "/".join(self._snapshot.folders[contract_id]) if column is FOLDER else contract.source.name
        return (0, 0, natural(name))


def natural(name: str) -> str:
    """A key by which "2.9 Lease" comes before "2.10 Lease", as in a data room's index."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), name.casefold())

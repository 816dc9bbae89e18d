"""The order of the rows. Keys are worked out once a cell and kept until it changes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lexdesk.core import display
from lexdesk.core.fields import ValueType
from lexdesk.core.records import FileState
from lexdesk.gui.grid.columns import FOLDER, NAME, PAGES, Column
from lexdesk.gui.grid.filters import NO_ANSWER
from lexdesk.gui.snapshot import Snapshot

_NUMBER = re.compile(r"(\d+)")
_FILE = Column("file:file", "File", 0)


class Sort(NamedTuple):
    column: Column
    descending: bool = False


class Sorter:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._keys: dict[str, dict[int, display.SortKey]] = {}
        self._usual: list[int] | None = None
        self._waiting: set[int] = set()
        self._arrivals: list[int] = []

    def forget(self, ids: Iterable[int] | None) -> None:
        self._usual = None
        if ids is None:
            self._keys.clear()
            return
        for keys in self._keys.values():
            for contract_id in ids:
                keys.pop(contract_id, None)

    def forget_column(self, column_id: str) -> None:
        self._keys.pop(column_id, None)

    def usual(self) -> list[int]:
        """Sorts by file name. During an import, new answers are added at the bottom so that rows don't move."""
        if self._usual is None:
            contracts = self._snapshot.contracts
            by_name = self.sorted(sorted(contracts), Sort(_FILE))
            waited, self._waiting = self._waiting, set(self._snapshot.in_state(FileState.WAITING))
            arrivals = (*self._arrivals, *(waited - self._waiting)) if self._waiting else ()
            self._arrivals = [one for one in arrivals if one in contracts and one not in self._waiting]
            late = self._waiting.union(self._arrivals)
            waiting = [one for one in by_name if one in self._waiting]
            self._usual = [one for one in by_name if one not in late] + self._arrivals + waiting
        return self._usual

    def sorted(self, ids: list[int], sort: Sort) -> list[int]:
        """A stable sort. In either direction, cells with a value come before those without."""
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
        if column is NAME:
            return (0, "", 0, natural(self._snapshot.name_of(contract)))
        if column is PAGES:
            return (0, "", contract.pages, "")
        name = "/".join(self._snapshot.folders[contract_id]) if column is FOLDER else contract.source.name
        return (0, "", 0, natural(name))


def natural(name: str) -> str:
    """A key by which "2.9 Lease" comes before "2.10 Lease", as in a data room's index."""
    pieces = _NUMBER.split(name.casefold())
    pieces[1::2] = [number.zfill(12) for number in pieces[1::2]]
    return "".join(pieces)

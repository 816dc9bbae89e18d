"""Keeps the latest result of a calculation over a whole library, until anything in the library changes."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from sqlite_utils import Database

from lexdesk.store import Store

Result = TypeVar("Result")


class Memo(Generic[Result]):
    def __init__(self) -> None:
        self._kept: WeakKeyDictionary[Store, tuple[Hashable, Result]] = WeakKeyDictionary()

    def get(self, db: Database, key: Hashable = None) -> Result | None:
        store, serial = Store.state_of(db)
        kept = self._kept.get(store)
        return kept[1] if kept and serial is not None and kept[0] == (serial, key) else None

    def of(self, db: Database, key: Hashable, calculate: Callable[[], Result]) -> Result:
        if (result := self.get(db, key)) is None:
            store, serial = Store.state_of(db)
            result = calculate()
            self._kept[store] = ((serial, key), result)
        return result

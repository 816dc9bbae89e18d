"""People's own columns, typed in or taken from a register that they keep. docs/columns.md describes them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from sqlite_utils import Database

from lexdesk.core.display import format_values
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, ValueType
from lexdesk.register.cell_values import parsed, split_list
from lexdesk.register.column_names import new_column
from lexdesk.register.sheet_import import Imported, import_sheets
from lexdesk.register.sheets import read_sheets
from lexdesk.store import Store, own_columns, queries

__all__ = ["Columns", "Imported"]


class Columns:
    """`reserved` are the words that search uses. Each edit is one step to undo, and gives the contracts it changed."""

    def __init__(self, store: Store, reserved: Collection[str]) -> None:
        self._store, self._reserved = store, reserved

    def all(self) -> tuple[Field, ...]:
        with self._store.reading() as db:
            return own_columns.fields(db)

    def add(self, name: str, kind: ValueType | str = ValueType.TEXT, choices: Iterable[str] = ()) -> Field:
        with self._store.writing() as db:
            column = new_column(name, _kind(kind), _choices(kind, choices), queries.fields(db), self._reserved)
            own_columns.save(db, column)
        return column

    def change(
        self,
        column_id: str,
        name: str | None = None,
        kind: ValueType | str | None = None,
        choices: Iterable[str] | None = None,
    ) -> Field:
        """The id stays. Another kind must suit every value, and a pick-list keeps the choices that are in use."""
        with self._store.writing() as db:
            old = _column(db, column_id)
            others = [field for field in queries.fields(db) if field != old]
            entered = own_columns.stored_values(db, column_id)
            kind = _kind(kind or old.value_type)
            texts = {values: format_values(old, values) for values in entered}
            listed = _choices(kind, [*(old.choices if choices is None else choices), *texts.values()])
            new = replace(new_column(name or old.label, kind, listed, others, self._reserved), id=column_id)
            if kind is not old.value_type or not set(old.choices) <= set(new.choices):
                own_columns.convert(db, column_id, {values: parsed(new, text) for values, text in texts.items()})
            own_columns.save(db, new)
        return new

    def remove(self, column_id: str) -> None:
        """Erases it with its values and their history. This can't be undone."""
        with self._store.writing() as db:
            own_columns.remove(db, _column(db, column_id).id)
        self._store.empty_journal()

    def set(self, ids: Iterable[int], column_id: str, text: str) -> list[int]:
        """`text` is as a person types it. An empty one clears the cells."""
        return self.fill({(one, column_id): text for one in ids})

    def fill(self, texts: Mapping[tuple[int, str], str]) -> list[int]:
        """By contract and column, as when a block is pasted. If any text does not suit its column, nothing changes."""
        alike = defaultdict(list)
        for (contract_id, column_id), text in texts.items():
            alike[column_id, text].append(contract_id)
        changed: set[int] = set()
        with self._store.writing() as db:
            for (column_id, text), ids in alike.items():
                column = _column(db, column_id)
                changed.update(own_columns.enter(db, ids, column, parsed(column, text)))
        return sorted(changed)

    def import_sheet(self, path: Path | str, *, day_first: bool | None = None) -> Imported:
        """From CSV or Excel, by file name. Raises DateOrderError where `day_first` is needed to read its dates."""
        sheets = read_sheets(Path(path))
        with self._store.writing() as db:
            return import_sheets(db, sheets, self._reserved, day_first)


def _column(db: Database, name: str) -> Field:
    columns = own_columns.fields(db)
    for column in columns:
        if name == column.id or name.casefold() == column.label.casefold():
            return column
    known = f"There are: {', '.join(column.id for column in columns)}." if columns else "There are none yet."
    raise LexDeskError(f"“{name}” is not one of your own columns. {known}")


def _kind(kind: ValueType | str) -> ValueType:
    for known, word in own_columns.KINDS.items():
        if kind.lower() in (known, word.lower()):
            return known
    raise LexDeskError(f"A column can be one of: {', '.join(own_columns.KINDS.values()).lower()}.")


def _choices(kind: ValueType | str, typed: Iterable[str]) -> tuple[str, ...]:
    if _kind(kind) is not ValueType.CHOICE:
        return ()
    if not (choices := split_list([typed] if isinstance(typed, str) else typed)):
        raise LexDeskError("A pick-list needs at least one choice.")
    return choices

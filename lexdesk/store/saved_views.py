"""Views kept under a name."""

import msgspec
from sqlite_utils import Database

from lexdesk.core.errors import LexDeskError
from lexdesk.core.views import View
from lexdesk.store.database import Store
from lexdesk.store.typed import one_line, valid_text


class Views:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> dict[str, View]:
        with self._store.reading() as db:
            return _load(db)

    def save(self, name: str, view: View) -> None:
        """It takes the place of any view of that name."""
        if not one_line(name):
            raise LexDeskError("A saved view needs a name.")
        with self._store.writing() as db:
            _save(db, one_line(name), msgspec.structs.replace(view, query=valid_text(view.query)))

    def delete(self, name: str) -> None:
        with self._store.writing() as db:
            db.execute("DELETE FROM saved_views WHERE name = ?", (one_line(name),))


def adopt(db: Database, other: Database, ids: dict[str, str]) -> None:
    """Copies another library's views, except those whose names are taken. `ids` map its column ids to ours."""
    theirs = _load(other)
    for name in theirs.keys() - _load(db).keys():
        view = theirs[name]
        columns = tuple(ids.get(one, one) for one in view.columns)
        filters = {ids.get(one, one): parts for one, parts in view.filters.items()}
        _save(db, name, View(columns, view.query, filters, ids.get(view.sort, view.sort), view.descending))


def _load(db: Database) -> dict[str, View]:
    rows = db.execute("SELECT name, view FROM saved_views ORDER BY name COLLATE NOCASE")
    return {name: msgspec.json.decode(view, type=View) for name, view in rows}


def _save(db: Database, name: str, view: View) -> None:
    db.execute("INSERT OR REPLACE INTO saved_views VALUES (?, ?)", (name, msgspec.json.encode(view).decode()))

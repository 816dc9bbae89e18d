"""The user's own company, and who is on the other side."""

from collections import Counter
from collections.abc import Iterable, Mapping

from sqlite_utils import Database

from lexdesk.core.companies import company_key
from lexdesk.core.fields import PARTIES
from lexdesk.core.records import Cell
from lexdesk.store import Store, decisions, queries


class Companies:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._spellings: dict[str, str] = {}  # as last counted, so that asking about a few contracts is quick

    def own(self) -> tuple[str, ...]:
        with self._store.reading() as db:
            return decisions.own_names(db)

    def set_own(self, names: Iterable[str]) -> None:
        """Any spelling will do. A group of companies gives each of its names."""
        with self._store.writing() as db:
            decisions.set_own_names(db, [names] if isinstance(names, str) else names)

    def commonest(self, limit: int = 10) -> list[tuple[str, int]]:
        """Companies with the number of contracts that they are party to. The first is likely the user's own."""
        with self._store.reading() as db:
            column = queries.column(db, PARTIES)
        spellings = _usual_spellings(column)
        return Counter(spellings[key] for cell in column.values() for key in _keyed(cell)).most_common(limit)

    def counterparties(self, ids: Iterable[int] | None = None) -> dict[int, tuple[str, ...]]:
        """The parties other than the user's own, each company in its commonest spelling."""
        with self._store.reading() as db:
            if ids is None or not self._spellings:
                self._spellings = _usual_spellings(queries.column(db, PARTIES))
            return _others(db, queries.column(db, PARTIES, ids), self._spellings)


def counterparties(db: Database, parties: Mapping[int, Cell]) -> dict[int, tuple[str, ...]]:
    """`parties` is the whole library's column."""
    return _others(db, parties, _usual_spellings(parties))


def _others(db: Database, parties: Mapping[int, Cell], spellings: dict[str, str]) -> dict[int, tuple[str, ...]]:
    own = set(map(company_key, decisions.own_names(db)))
    return {
        one: tuple(spellings.setdefault(key, name) for key, name in _keyed(cell).items() if key not in own)
        for one, cell in parties.items()
    }


def _keyed(parties: Cell) -> dict[str, str]:
    return {company_key(name): name for name in parties.values}


def _usual_spellings(parties: Mapping[int, Cell]) -> dict[str, str]:
    counts = Counter(name for cell in parties.values() for name in cell.values)
    best_last = sorted(counts, key=lambda name: (not name.isupper(), counts[name], len(name)))
    return {company_key(name): name for name in best_last}

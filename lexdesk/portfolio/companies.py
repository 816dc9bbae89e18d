"""The user's own company, and who is on the other side."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.companies import company_key
from lexdesk.core.fields import PARTIES
from lexdesk.core.records import Cell
from lexdesk.store import Store, decisions, queries

_SMALL_WORDS = frozenset(("AND", "OF", "TO", "FOR", "THE", "ON", "IN", "BY"))
_SHORT_WORDS = frozenset(("CO", "NO", "NON", "SUB", "END", "USE", "NEW", "WEB", "GAS", "OIL", "FEE", "LAW"))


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

    def row_names(self, ids: Iterable[int] | None = None) -> dict[int, str]:
        """Such as "Lumen Systems LLC · Services Agreement". A contract with neither a party nor a title has none."""
        chosen = None if ids is None else set(ids)
        with self._store.reading() as db:
            others, titles = self.counterparties(chosen), queries.column(db, "document_name", chosen)
            listed = queries.column(db, PARTIES, chosen)
        names = {}
        for one, title in titles.items():
            parties = (
                " / ".join(others.get(one, ())[:2]) if one in listed and listed[one].status is Status.FOUND else ""
            )
            words = in_title_case(title.values[0]) if title.status is Status.FOUND and title.values else ""
            if parties or words:
                names[one] = " · ".join(filter(None, (parties, words)))
        return names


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


def in_title_case(title: str) -> str:
    """A title in capitals is hard to scan in a list. Short words such as NDA stay as they are."""
    if not title.isupper():
        return title
    line = re.sub(r"[^\W\d_][\w'’]*", lambda word: _cased(word[0]), title)
    return line[0].upper() + line[1:]


def _cased(word: str) -> str:
    if word in _SMALL_WORDS:
        return word.lower()
    return word if len(word) < 4 and word not in _SHORT_WORDS else word.capitalize()

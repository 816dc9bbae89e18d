"""The user's own company, and who is on the other side."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.companies import company_key
from lexdesk.core.fields import PARTIES
from lexdesk.portfolio.memo import Memo
from lexdesk.store import Store, context, decisions, queries

_SMALL_WORDS = frozenset(("AND", "OF", "TO", "FOR", "THE", "ON", "IN", "BY"))
_SHORT_WORDS = frozenset(("CO", "NO", "NON", "SUB", "END", "USE", "NEW", "WEB", "GAS", "OIL", "FEE", "LAW"))


class _Counted(NamedTuple):
    spellings: dict[str, str]  # by `company_key`
    counterparties: dict[int, tuple[str, ...]]


_COUNTED: Memo[_Counted] = Memo()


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
            parties = queries.values(db, PARTIES)
        spellings = _usual_spellings(parties)
        return Counter(spellings[key] for names in parties.values() for key in _keyed(names)).most_common(limit)

    def counterparties(self, ids: Iterable[int] | None = None) -> dict[int, tuple[str, ...]]:
        """The parties other than the user's own, each company in its commonest spelling."""
        with self._store.reading() as db:
            if ids is None or not self._spellings:
                self._spellings = dict(_counted(db).spellings)
            if ids is None:
                return dict(counterparties(db))
            return _others(db, queries.values(db, PARTIES, ids), self._spellings)

    def row_names(self, ids: Iterable[int] | None = None) -> dict[int, str]:
        """Such as "Lumen Systems LLC · Services Agreement". A contract with neither a party nor a title has none."""
        chosen = None if ids is None else set(ids)
        with self._store.reading() as db:
            others = self.counterparties(chosen)
            titles, listed = (queries.values(db, one, chosen, [Status.FOUND]) for one in ("document_name", PARTIES))
        names = {}
        for one in others:
            parties = " / ".join(others[one][:2]) if one in listed else ""
            words = in_title_case(titles[one][0]) if titles.get(one) else ""
            if parties or words:
                names[one] = " · ".join(filter(None, (parties, words)))
        return names


def counterparties(db: Database) -> dict[int, tuple[str, ...]]:
    """Of the whole library."""

    return _counted(db).counterparties


def _counted(db: Database) -> _Counted:
    def count() -> _Counted:
        parties = queries.values(db, PARTIES)
        return _Counted(spellings := _usual_spellings(parties), _others(db, parties, spellings))

    return _COUNTED.of(db, None, count)


def _others(
    db: Database, parties: Mapping[int, Sequence[str]], spellings: dict[str, str]
) -> dict[int, tuple[str, ...]]:
    own = context.own_keys(db)
    return {
        one: tuple([spellings.setdefault(key, name) for key, name in _keyed(names).items() if key not in own])
        for one, names in parties.items()
    }


def _keyed(names: Sequence[str]) -> dict[str, str]:
    return {company_key(name): name for name in names}


def _usual_spellings(parties: Mapping[int, Sequence[str]]) -> dict[str, str]:
    counts = Counter(chain.from_iterable(parties.values()))
    best_last = sorted(counts, key=lambda name: (not name.isupper(), counts[name], len(name)))
    return {company_key(name): name for name in best_last}


@lru_cache(maxsize=4096)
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

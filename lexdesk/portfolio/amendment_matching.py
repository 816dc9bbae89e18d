"""Which agreement an amendment amends. Sharing parties is never enough: it must name the agreement or its date."""

import re
from collections import defaultdict
from datetime import date, timedelta
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from lexdesk.core.amending import Amending
from lexdesk.core.companies import comparable
from lexdesk.core.display import format_date
from lexdesk.portfolio.snapshot import LibrarySnapshot

_MOST_PARTIES = 8
_MOST_RIVALS = 200  # sharing a party with more contracts than this is no evidence of a link
_SIGNING_LAG = timedelta(90)  # an agreement may be cited by the day of its last signature, or of its approval
_ASIDE = re.compile(r"(?i)\([^()]*\)| (?:by and )?between .*")
_comparable_title = lru_cache(maxsize=4096)(comparable)


class Match(NamedTuple):
    """Matches are ordered: a better one compares greater."""

    weight: int  # 0 where they only share parties
    day: date
    agreement_id: int
    reason: str


class Agreements:
    """Indexed by party, so that an amendment is compared with only a few."""

    def __init__(self, snapshot: LibrarySnapshot, ids: list[int]) -> None:
        self._snapshot = snapshot
        self._by_parties: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for one in ids:
            for parties in self._singly_and_in_pairs(one):
                self._by_parties[parties].append(one)

    def matches(self, amendment_id: int, refers: Amending) -> list[Match]:
        """The best first."""
        rivals = set()
        for parties in self._singly_and_in_pairs(amendment_id):
            holders = self._by_parties.get(parties, [])
            if len(parties) > 1 or len(holders) <= _MOST_RIVALS:
                rivals.update(holders[-_MOST_RIVALS:])
        alike = [one for one in rivals - {amendment_id} if self._same_parties(amendment_id, one, refers.opening)]
        return sorted((self._match(amendment_id, one, refers) for one in alike), reverse=True)

    def _singly_and_in_pairs(self, contract_id: int) -> list[tuple[str, ...]]:
        keys = sorted(self._snapshot.parties[contract_id])[:_MOST_PARTIES]
        return [*combinations(keys, 1), *combinations(keys, 2)]

    def _same_parties(self, amendment_id: int, agreement_id: int, opening: str) -> bool:
        """Also looks in the preamble, which names parties that were missed or have since changed their names."""
        own = self._snapshot.parties[amendment_id]
        return sum(key in own or (len(key) > 3 and key in opening) for key in self._snapshot.parties[agreement_id]) > 1

    def _match(self, amendment_id: int, agreement_id: int, refers: Amending) -> Match:
        days, own_days = self._snapshot.days(agreement_id), self._snapshot.days(amendment_id)
        title = _ASIDE.sub("", self._snapshot.title(agreement_id)).strip()
        is_named = len(title.split()) > 1 and _comparable_title(title) in refers.opening
        cited = next((day for day in days if day in refers.cited), None)
        gaps = [abs(day - other) for day in days for other in refers.cited]
        is_another = (gaps and min(gaps) > _SIGNING_LAG) or (days and own_days and min(days) > max(own_days))
        weight = 0 if is_another and not cited else 2 * bool(cited) + is_named
        grounds = [f"names the {title}"] * is_named + ([f"cites its date, {format_date(cited)}"] if cited else [])
        reason = f"It has the same parties and {' and '.join(grounds)}." if weight else "It has the same parties."
        return Match(weight, min(days, default=date.min), agreement_id, reason)

"""A library in a few counts. Every bar knows its contracts, so that a click can list them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.fields import EXPIRATION_DATE, ValueType
from lexdesk.derivation.standing import Renewal, Standing
from lexdesk.portfolio.renewals import renewals
from lexdesk.portfolio.snapshot import LibrarySnapshot
from lexdesk.store import entries, queries

QUARTERS = 8
_NOT_KNOWN = "Not known"


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    ids: frozenset[int]
    field_id: str = ""  # the field that it is about


@dataclass(frozen=True, slots=True)
class Chart:
    id: str
    title: str
    bars: tuple[Bar, ...]


def overview(db: Database, today: date, ids: Iterable[int] | None = None) -> tuple[Chart, ...]:
    """Identical files count once, and so does an agreement with its amendments among the expiries."""
    snapshot = LibrarySnapshot(db, ids)
    return (
        Chart("expiries", "End of the current term", _expiries(renewals(db, today, snapshot.chosen), today)),
        Chart("law", "Governing law", _by_value(snapshot, "governing_law")),
        Chart("type", "Contract type", _by_value(snapshot, "contract_type")),
        Chart("clauses", "Clauses found", _largest_first(_clauses(snapshot))),
        Chart("review", "Review progress", _progress(snapshot)),
    )


def _expiries(agreements: list[Renewal], today: date) -> tuple[Bar, ...]:
    quarters = [_quarter(today, ahead) for ahead in range(QUARTERS)]

    def label(renewal: Renewal) -> str:
        if renewal.standing in (Standing.EXPIRED, Standing.TERMINATED):
            return "Ended"
        if renewal.term_end is None:
            return "No end" if renewal.is_endless else _NOT_KNOWN
        return quarter if (quarter := _quarter(renewal.term_end)) in quarters else "Later"

    groups = _grouped((renewal.contract_id, label(renewal)) for renewal in agreements)
    labels = ("Ended", *quarters, "Later", "No end", _NOT_KNOWN)
    return tuple(Bar(one, frozenset(groups[one]), EXPIRATION_DATE) for one in labels if one in quarters or groups[one])


def _quarter(day: date, ahead: int = 0) -> str:
    years, quarter = divmod((day.month - 1) // 3 + ahead, 4)
    return f"Q{quarter + 1} {day.year + years}"


def _by_value(snapshot: LibrarySnapshot, field_id: str) -> tuple[Bar, ...]:
    found = queries.values(snapshot.db, field_id, snapshot.chosen, [Status.FOUND])
    groups = _grouped((one, value) for one in snapshot.by_content.values() for value in found.get(one) or (_NOT_KNOWN,))
    return _largest_first(Bar(label, frozenset(ids), field_id) for label, ids in groups.items())


def _clauses(snapshot: LibrarySnapshot) -> Iterator[Bar]:
    for field in queries.fields(snapshot.db):
        if field.value_type is ValueType.FLAG:
            found = filter(None, map(snapshot.by_content.get, queries.having(snapshot.db, field.id)))
            yield Bar(field.label, frozenset(found), field.id)


def _progress(snapshot: LibrarySnapshot) -> tuple[Bar, ...]:
    doubtful, begun = queries.needs_review(snapshot.db), set(entries.verified_contents(snapshot.db))
    labels = {
        (False, True): "Reviewed, no doubts left",
        (True, True): "Partly reviewed",
        (False, False): "Not reviewed, no doubts",
        (True, False): "Not reviewed, with doubts",
    }
    groups = _grouped((one, labels[one in doubtful, content in begun]) for content, one in snapshot.by_content.items())
    groups["Not read"] = [one for one, content in snapshot.contents.items() if content is None]
    return tuple(Bar(label, frozenset(groups[label])) for label in (*labels.values(), "Not read") if groups[label])


def _grouped(labelled: Iterable[tuple[int, str]]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for contract_id, label in labelled:
        groups[label].append(contract_id)
    return groups


def _largest_first(bars: Iterable[Bar]) -> tuple[Bar, ...]:
    filled = (bar for bar in bars if bar.ids)
    return tuple(sorted(filled, key=lambda bar: (bar.label == _NOT_KNOWN, -len(bar.ids), bar.label)))

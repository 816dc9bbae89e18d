"""Agreements with their amendments. A link is a suggestion until a person confirms or changes it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from sqlite_utils import Database

from lexdesk.core.amending import Amending
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import EXPIRATION_DATE
from lexdesk.derivation.provisions import last_word
from lexdesk.portfolio.amendment_matching import Agreements
from lexdesk.portfolio.memo import Memo
from lexdesk.portfolio.snapshot import LibrarySnapshot
from lexdesk.store import Store, queries, relations

_SILENT = Amending("", (), None, False)
_FAMILIES: Memo[dict[int, "Family"]] = Memo()
_LINKS: Memo[tuple[dict[int, int], dict[int, str]]] = Memo()


@dataclass(frozen=True, slots=True)
class FamilyMember:
    contract_id: int
    is_confirmed: bool
    reason: str
    day: date | None


@dataclass(frozen=True, slots=True)
class Family:
    agreement_id: int
    amendments: tuple[FamilyMember, ...]  # the oldest first
    controlling_id: int  # the last that gives an end date

    @property
    def ids(self) -> tuple[int, ...]:
        return (self.agreement_id, *(member.contract_id for member in self.amendments))


class Families:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Family]:
        with self._store.reading() as db:
            return list(families(db).values())

    def of(self, contract_id: int) -> Family | None:
        with self._store.reading() as db:
            graph = FamilyGraph(LibrarySnapshot(db))
            return graph.families.get(graph.head(contract_id))

    def agreements(self, ids: Iterable[int]) -> list[int]:
        """These contracts, with each amendment replaced by its agreement."""
        with self._store.reading() as db:
            return under_agreements(db, ids)

    def orphans(self) -> list[int]:
        """The amendments whose agreement was not found."""
        with self._store.reading() as db:
            return sorted(FamilyGraph(LibrarySnapshot(db)).orphans)

    def candidates(self, amendment_id: int) -> list[int]:
        """The agreements between the same parties, the likeliest first."""
        with self._store.reading() as db:
            graph = FamilyGraph(LibrarySnapshot(db))
            document = graph.snapshot.document(amendment_id)
            return [one.agreement_id for one in graph.agreements.matches(document, graph.refers.get(document, _SILENT))]

    def link(self, amendment_id: int, agreement_id: int) -> list[int]:
        """Gives the contracts that changed. A link to another amendment is one to that amendment's agreement."""
        with self._store.writing() as db:
            snapshot = LibrarySnapshot(db)
            graph, amendment, agreement = (
                FamilyGraph(snapshot),
                snapshot.document(amendment_id),
                snapshot.document(agreement_id),
            )
            if amendment == agreement:
                raise LexDeskError("A contract can't amend itself.")
            if amendment in graph.line_of(agreement):  # the person has swapped agreement and amendment
                relations.set_links(db, snapshot.copies[agreement], None)
            relations.set_links(db, snapshot.copies[amendment], agreement)
            return graph.members(amendment, agreement)

    def unlink(self, amendment_id: int) -> list[int]:
        """Records that it amends nothing in the library. No agreement is suggested for it again."""
        with self._store.writing() as db:
            snapshot = LibrarySnapshot(db)
            changed = FamilyGraph(snapshot).members(amendment_id)
            relations.set_links(db, snapshot.copies[snapshot.document(amendment_id)], None)
            return changed


def families(db: Database) -> dict[int, Family]:
    """By agreement."""
    return _FAMILIES.of(db, None, lambda: FamilyGraph(LibrarySnapshot(db)).families)


def under_agreements(db: Database, ids: Iterable[int]) -> list[int]:
    """In the same order, with each amendment replaced by its agreement."""
    heads = {one: head for head, family in families(db).items() for one in family.ids}
    copies = {one.id: one.duplicate_of for one in queries.contracts(db) if one.duplicate_of in heads}
    return list(dict.fromkeys(heads.get(copies.get(one) or one, one) for one in ids))


class FamilyGraph:
    """All the links in a library, between documents."""

    def __init__(self, snapshot: LibrarySnapshot) -> None:
        self.snapshot = snapshot
        amendments = relations.amendments(snapshot.db).items()
        self.refers = {snapshot.by_content[one]: refers for one, refers in amendments if one in snapshot.by_content}
        chosen = {
            snapshot.document(one): to and snapshot.document(to) for one, to in relations.links(snapshot.db).items()
        }
        self._parents, self._reasons = _LINKS.of(snapshot.db, None, lambda: self._with_suggestions(chosen))
        self.orphans = self.refers.keys() - chosen.keys() - self._parents.keys()

    @cached_property
    def agreements(self) -> Agreements:
        return Agreements(self.snapshot, [one for one in self.snapshot.by_content.values() if one not in self.refers])

    @cached_property
    def families(self) -> dict[int, Family]:
        """By agreement."""
        amendments = defaultdict(list)
        for one in sorted(self._parents):
            if (head := self.head(one)) != one:
                amendments[head].append(one)
        return {head: self._family(head, ids) for head, ids in sorted(amendments.items())}

    def line_of(self, document: int) -> list[int]:
        """The document, the one that it amends, the one that that amends, and so on."""
        line = [document]
        while (parent := self._parents.get(line[-1])) is not None and parent not in line:
            line.append(parent)
        return line

    def head(self, contract_id: int) -> int:
        if (document := self.snapshot.document(contract_id)) not in self._parents:
            return document
        line = self.line_of(document)
        closing = self._parents.get(line[-1])  # links can form a ring when a file turns into a copy of another
        return line[-1] if closing is None else min(line[line.index(closing) :])

    def documents(self, head: int) -> tuple[int, ...]:
        return self.families[head].ids if head in self.families else (head,)

    def members(self, *ids: int) -> list[int]:
        """All the files in the families of these documents."""
        documents = dict.fromkeys(document for one in ids for document in self.documents(self.head(one)))
        return [copy for document in documents for copy in self.snapshot.copies[document]]

    def _with_suggestions(self, chosen: dict[int, int | None]) -> tuple[dict[int, int], dict[int, str]]:
        """By amendment, its agreement, and the reason for each link that no person has `chosen`."""
        self._parents = {one: to for one, to in chosen.items() if to is not None and to != one}
        reasons = {}
        for one in self.refers.keys() - chosen.keys():
            matches = self.agreements.matches(one, self.refers[one])
            if matches and matches[0].weight and one not in self.line_of(matches[0].agreement_id):
                rivals = " Another agreement fits as well." * any(m.weight == matches[0].weight for m in matches[1:])
                self._parents[one], reasons[one] = matches[0].agreement_id, matches[0].reason + rivals
        return self._parents, reasons

    def _family(self, head: int, ids: list[int]) -> Family:
        days = {one: next(iter(self.snapshot.days(one)), None) for one in ids}
        numbers = {one: self.refers.get(one, _SILENT).number or 0 for one in ids}
        # An amendment's number is read more surely than its date, which is easily mixed up with the agreement's.
        if all(numbers.values()):
            ids.sort(key=lambda one: (numbers[one], days[one] or date.min))
        elif all(days.values()):
            ids.sort(key=lambda one: (days[one], numbers[one]))
        else:
            ids.sort(key=lambda one: (self.snapshot.values(one, EXPIRATION_DATE), numbers[one]))
        members = [FamilyMember(one, one not in self._reasons, self._reasons.get(one, ""), days[one]) for one in ids]
        return Family(
            head, tuple(members), last_word(EXPIRATION_DATE, [head, *ids], self.snapshot.column(EXPIRATION_DATE))
        )

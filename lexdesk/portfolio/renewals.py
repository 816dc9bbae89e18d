"""The deadlines of a library's agreements, each under its latest amendment."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cached_property, partial

from msgspec.structs import asdict, replace
from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.dates import parse_date
from lexdesk.core.errors import LexDeskError
from lexdesk.core.facts import RenewalKind
from lexdesk.core.fields import (
    AGREEMENT_DATE,
    AUTO_RENEWAL,
    CONVENIENCE,
    EFFECTIVE_DATE,
    EXPIRATION_DATE,
    FIELDS,
    PERPETUAL,
    RENEWAL_NOTICE,
    RENEWAL_TERM,
    Group,
)
from lexdesk.core.records import Contract
from lexdesk.derivation.deadlines import deadlines, without_its_agreement
from lexdesk.derivation.missing_dates import MissingDate, missing_date
from lexdesk.derivation.provisions import TERMS_FIELDS, UNREAD, Provision, Terms, last_word
from lexdesk.derivation.standing import Dates, Decision, DecisionKind, Renewal, Standing, Step
from lexdesk.portfolio.companies import counterparties
from lexdesk.portfolio.families import Family, FamilyGraph
from lexdesk.portfolio.memo import Memo
from lexdesk.portfolio.snapshot import LibrarySnapshot
from lexdesk.portfolio.versions import Similarity
from lexdesk.store import Store, decisions, non_contracts, queries, relations, verification

_MOST_RIVALS = 20
_BEHIND_THE_DATES = {
    decisions.DECISION.name,
    relations.LINK.name,
    *(one.id for one in FIELDS if one.group is Group.TERM),
}
_ALL: Memo[list[Renewal]] = Memo()
_SOME: Memo[list[Renewal]] = Memo()


class Renewals:
    def __init__(self, store: Store) -> None:
        self._store = store

    def on(self, today: date | None = None, ids: Iterable[int] | None = None) -> list[Renewal]:
        """One for each agreement, or for the agreements that `ids` belong to. What is due soonest comes first."""
        with self._store.reading() as db:
            return renewals(db, today or date.today(), ids)

    def of(self, contract_id: int, today: date | None = None) -> Renewal:
        with self._store.reading() as db:
            return _worked_out(db, today or date.today(), [contract_id])[0]

    def decide(self, contract_id: int, decision: Decision | None) -> list[int]:
        """Records it for the whole agreement, or with None takes it back. Gives the contracts that changed."""
        with self._store.writing() as db:
            graph = FamilyGraph(LibrarySnapshot(db))
            members = graph.members(contract_id)
            decisions.clear(db, members)
            if decision is not None:
                decisions.save(db, graph.snapshot.copies[graph.head(contract_id)], decision.kind, decision.day)
            return members

    def supply(self, missing: MissingDate, typed: str) -> list[int]:
        """Gives a renewal its `missing_date`, as a person types it. Like any correction, it can be undone."""
        if typed.strip().lower() == PERPETUAL:
            raise LexDeskError("Give a date such as 31 March 2025.")
        try:
            day = date.fromisoformat(parse_date(typed))
        except ValueError as error:
            raise LexDeskError(str(error).replace(", or “perpetual”", "")) from error
        with self._store.writing() as db:
            return verification.correct(db, missing.contract_id, missing.field_id, fact=missing.completed(day))

    def set_kind(self, contract_id: int, kind: RenewalKind) -> list[int]:
        """Corrects how the agreement renews. Like any correction, it can be undone."""
        with self._store.writing() as db:
            graph = FamilyGraph(LibrarySnapshot(db))
            holder = last_word(
                RENEWAL_TERM, graph.documents(graph.head(contract_id)), graph.snapshot.column(RENEWAL_TERM)
            )
            stated = Provision(holder, RENEWAL_TERM, graph.snapshot.column(RENEWAL_TERM).get(holder, UNREAD)).renewal
            condition = "" if kind is RenewalKind.AUTOMATIC else stated.condition
            return verification.correct(db, holder, RENEWAL_TERM, fact=replace(stated, kind=kind, condition=condition))


def renewals(db: Database, today: date, ids: Iterable[int] | None = None) -> list[Renewal]:
    """The renewal of each agreement. Files that are not contracts are left out."""
    if ids is None:
        return list(_ALL.of(db, today, lambda: _worked_out(db, today, None)))
    chosen = set(ids) - non_contracts.ids(db)
    kept = renewals(db, today) if queries.are_most(db, chosen) else _ALL.get(db, today)  # all serve the next view too
    found = [one for one in kept or () if not chosen.isdisjoint(one.members)]
    if chosen <= {one for each in found for one in each.members}:
        return found
    return list(_SOME.of(db, (today, frozenset(chosen)), lambda: _worked_out(db, today, chosen)))


def _worked_out(db: Database, today: date, ids: Iterable[int] | None) -> list[Renewal]:
    graph = FamilyGraph(LibrarySnapshot(db))
    chosen = graph.snapshot.copies.keys() - graph.snapshot.non_contracts if ids is None else ids
    heads = dict.fromkeys(map(graph.head, sorted(chosen)))
    ledger = _Ledger(graph, None if ids is None else graph.members(*heads))
    return sorted((ledger.renewal(head, today) for head in heads), key=_urgency)


def _urgency(renewal: Renewal) -> tuple[date, bool, bool, str]:
    due = renewal.due
    return due.day if due else date.max, renewal.is_undated, not renewal.is_in_force, renewal.name.casefold()


class _Ledger:
    def __init__(self, graph: FamilyGraph, ids: list[int] | None) -> None:
        self._graph, self._snapshot, db = graph, graph.snapshot, graph.snapshot.db
        self._contracts = {contract.id: contract for contract in queries.contracts(db, ids)}
        column = self._snapshot.column if ids is None else partial(queries.column, db, ids=ids)
        self._columns = {one: column(one) for one in TERMS_FIELDS}
        self._decisions = decisions.load(db)
        self._parties = counterparties(db)

    def renewal(self, head: int, today: date) -> Renewal:
        contract, members = self._contracts[head], self._graph.members(head)
        recorded = next((self._decisions[one] for one in members if one in self._decisions), None)
        decision = recorded and Decision(DecisionKind(recorded[0]), recorded[1])
        terms = self._terms(self._graph.documents(head))
        if self._snapshot.contents[head] is None and decision is None and head not in self._graph.families:
            dates = Dates(today=today, is_unread=True, doubts=(contract.message or "It has not been read yet.",))
        else:
            dates = deadlines(terms, today, decision)
            if not (decision and decision.kind is DecisionKind.TERMINATED):
                self._weigh_the_papers(dates, contract, terms)
        return Renewal(
            contract_id=head,
            controlling_id=terms.end.contract_id,
            members=tuple(members),
            name=contract.source.name,
            parties=self._parties.get(head, ()),
            decision=decision,
            missing_date=missing_date(terms) if dates.standing is Standing.UNKNOWN else None,
            **asdict(dates),
        )

    def _terms(self, documents: tuple[int, ...]) -> Terms:
        if len(documents) == 1:  # as most are, and a library may have ten thousand
            only = documents[0]
            return Terms(*[Provision(only, one, cells.get(only, UNREAD)) for one, cells in self._columns.items()])
        end, renewal, notice, convenience = (
            self._provision(last_word(one, documents, self._columns[one]), one)
            for one in (EXPIRATION_DATE, RENEWAL_TERM, RENEWAL_NOTICE, CONVENIENCE)
        )
        made, start = (self._provision(end.contract_id, one) for one in (AGREEMENT_DATE, EFFECTIVE_DATE))
        later = [self._provision(one, AUTO_RENEWAL) for one in documents[documents.index(renewal.contract_id) :]]
        # "Absent" on an amendment may mean only that it is silent on renewal.
        automatic = next((one for one in reversed(later) if one.is_verified and one.is_present), later[0])
        return Terms(made, start, end, renewal, notice, convenience, automatic)

    def _provision(self, contract_id: int, field_id: str) -> Provision:
        return Provision(contract_id, field_id, self._columns[field_id].get(contract_id, UNREAD))

    def _weigh_the_papers(self, dates: Dates, contract: Contract, terms: Terms) -> None:
        """Adds the doubts that come from the files and their links, and not from any clause."""
        if family := self._graph.families.get(contract.id):
            self._weigh_amendments(dates, family, terms)
        elif contract.id in self._graph.orphans:
            without_its_agreement(dates)
        elif self._has_an_amended_version(contract.id):
            dates.doubts += ("Another version of it has amendments.",)
        dates.doubts += tuple(alert.text for alert in contract.alerts if alert.needs_review and not alert.field_id)
        if any(alert.field_id in _BEHIND_THE_DATES for alert in contract.alerts):
            dates.doubts += ("Reviewers disagree on an answer that its dates depend on.",)
        if contract.message and not (terms.end.is_verified and terms.renewal.is_verified):
            dates.doubts += (contract.message,)

    def _weigh_amendments(self, dates: Dates, family: Family, terms: Terms) -> None:
        used = {terms.end.contract_id, terms.renewal.contract_id, terms.notice.contract_id}
        later = family.ids[family.ids.index(family.controlling_id) + 1 :]
        for member in family.amendments:
            one, name = member.contract_id, self._contracts[member.contract_id].source.name
            end = self._provision(one, EXPIRATION_DATE)
            if one in used and not member.is_confirmed:
                dates.doubts += (f"The link to the amendment {name} is not confirmed.",)
            if one == family.controlling_id:
                dates.steps = (
                    Step(f"The amendment {name} sets the end date.", one, EXPIRATION_DATE, end.is_verified),
                    *dates.steps,
                )
            elif one in later and self._leaves_the_term(end):
                dates.steps += (Step(f"No new end date was found in {name}.", one, EXPIRATION_DATE, end.is_verified),)
            elif one in later and not end.is_verified:
                dates.doubts += (f"The amendment {name} may change the term.",)
        if family.controlling_id != family.agreement_id and not terms.end.is_verified:
            earlier = family.ids[: family.ids.index(family.controlling_id)]
            ends = [day for one in earlier for day in self._provision(one, EXPIRATION_DATE).values if day != PERPETUAL]
            if ends and terms.end.values and min(terms.end.values) < max(ends):
                dates.doubts += ("The amendment's end date is earlier than the one that it replaces.",)
        own = self._provision(family.agreement_id, RENEWAL_TERM)
        if not terms.renewal.is_verified:
            if own.is_present and own.renewal.kind != terms.renewal.renewal.kind:
                dates.doubts += ("The agreement and an amendment differ on how it renews.",)
            elif terms.renewal.contract_id != terms.end.contract_id and isinstance(own.renewal.times, int):
                dates.doubts += ("The amendment may have used up some of the renewals.",)

    def _leaves_the_term(self, end: Provision) -> bool:
        refers = self._graph.refers.get(end.contract_id)
        is_silent = end.is_verified or not (refers and refers.speaks_of_the_term)
        return end.cell.status is Status.NOT_FOUND and is_silent

    def _has_an_amended_version(self, document: int) -> bool:
        rivals = self._amended[self._snapshot.parties[document]][:_MOST_RIVALS] if self._graph.families else []
        return bool(rivals and self._likeness.versions_of(document, rivals))

    @cached_property
    def _amended(self) -> defaultdict[frozenset[str], list[int]]:
        by_parties = defaultdict(list)
        for head in self._graph.families:
            by_parties[self._snapshot.parties[head]].append(head)
        return by_parties

    @cached_property
    def _likeness(self) -> Similarity:
        return Similarity(self._snapshot)

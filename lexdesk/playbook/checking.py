"""A playbook applied to a library. The results are sets of contracts; reasons are worded only when asked for."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Status
from lexdesk.core.document import Span
from lexdesk.core.fields import AMENDMENT, CONTRACT_TYPE, Field
from lexdesk.core.liability import CAP_FIELDS
from lexdesk.core.records import Cell, Contract
from lexdesk.playbook import deviations
from lexdesk.playbook.conditions import condition, fields_in
from lexdesk.playbook.reasons import Ground, Reasons
from lexdesk.playbook.rules import Playbook, PlaybookError, Rule, Severity
from lexdesk.portfolio.derived_columns import cells_with
from lexdesk.search import by_words
from lexdesk.search.field_names import field_of
from lexdesk.search.field_tests import CLAUSE_OF, wanted_sides
from lexdesk.search.matching import Matcher, Matches
from lexdesk.search.query import All, Either, Filter, Leaf, Near, Node, Not, Phrase, QueryError
from lexdesk.store import Store, contents, non_contracts, queries, search_index


class Result(StrEnum):
    FAIL = "fail"
    UNSURE = "unsure"
    PASS = "pass"
    NOT_APPLICABLE = "not_applicable"


OPEN_RESULTS = (Result.FAIL, Result.UNSURE)
_WORST_FIRST = [(result, severity) for result in OPEN_RESULTS for severity in Severity]
# One finding of a worse kind outweighs any number of milder ones.
_WEIGHTS: dict[tuple[Result, Severity], int] = {kind: 1000**place for place, kind in enumerate(reversed(_WORST_FIRST))}
_LEAST_FAILURE = _WEIGHTS[Result.FAIL, Severity.LOW]
_ASKED_OF_AMENDMENTS_TOO = ("signature_status", "agreement_date", "parties")
_NEAREST_CLAUSE = {**CLAUSE_OF, **dict.fromkeys(CAP_FIELDS, "cap_on_liability")}


class CitedClause(NamedTuple):
    spans: tuple[Span, ...]
    text: str
    citation: str
    page: int


@dataclass(frozen=True, slots=True)
class Finding:
    rule: Rule
    result: Result
    reason: str
    field_id: str = ""  # the answer to look at, or to correct
    acceptance: str | None = None  # the note, once a person has accepted the deviation
    quoted_field: str = ""  # whose evidence is its clause
    quoted_words: str = ""  # or else a search that finds its clause

    @property
    def is_open(self) -> bool:
        return self.result in OPEN_RESULTS and self.acceptance is None

    @property
    def weight(self) -> int:
        return _WEIGHTS.get((self.result, self.rule.severity), 0)


class _Applied(NamedTuple):
    rule: Rule
    when: Node | None
    require: Node | None
    applies: Matches
    meets: Matches
    open: dict[Result, set[int]]
    accepted: dict[int, str]

    def result(self, contract_id: int) -> Result:
        """A contract that meets the rule passes, whether or not it is sure that the rule applies."""
        applies, meets = self.applies.of(contract_id), self.meets.of(contract_id)
        if applies is False:
            return Result.NOT_APPLICABLE
        return Result.PASS if meets else Result.FAIL if applies and meets is False else Result.UNSURE


class Triage:
    """`ranked` has the contracts' ids, the worst first. Raises PlaybookError for a rule that makes no sense."""

    def __init__(
        self, store: Store, playbook: Playbook, ids: Collection[int] | None, own_names: Sequence[str] | None = None
    ) -> None:
        self.playbook, self._store = playbook, store
        self._named: dict[Leaf, Field | None] = {}
        with store.reading() as db:
            self._fields = queries.fields(db)
            matcher = Matcher(db, self._fields, ids, is_strict=True, own_names=own_names)
            self._rules = [self._apply(db, matcher, rule) for rule in playbook.rules]
            self._known, self.own_keys = matcher.known, matcher.tests.own_keys
            self.non_contracts = non_contracts.ids(db, ids)
        self._tested = set(filter(None, (self._field_of(leaf) for leaf, _ in self._known)))
        self._unread = {one for one, content in matcher.contents.items() if content is None}
        scores = {one: int(one in self._unread) for one in matcher.contents}
        for applied in self._rules:
            for result, members in applied.open.items():
                weight = _WEIGHTS[result, applied.rule.severity]
                for one in members:
                    scores[one] += weight
        self._scores = scores
        self.ranked = sorted(scores, key=lambda one: (one in self.non_contracts, -scores[one]))

    def result(self, contract_id: int) -> Result:
        """The worst of its findings that nobody has accepted. A file that was not read never passes."""
        score = self._scores[contract_id]
        return Result.FAIL if score >= _LEAST_FAILURE else Result.UNSURE if score else Result.PASS

    def counts(self) -> Counter[Result]:
        return Counter(self.result(one) for one in self.ranked if one not in self.non_contracts)

    def caught_by(self, rule_name: str) -> dict[Result, set[int]]:
        """The contracts that fail it, and those that are unsure, less the accepted."""
        return self._rules[self.playbook.rules.index(self.playbook.rule(rule_name))].open

    def applies_to(self, rule_name: str) -> int:
        applied = self._rules[self.playbook.rules.index(self.playbook.rule(rule_name))]
        return len(self.ranked) - len(applied.applies.no)

    @property
    def needs_company(self) -> bool:
        """Whether some rule speaks of us or them while the user's company has no name yet."""
        named = ((leaf, self._field_of(leaf)) for leaf, _ in self._known if isinstance(leaf, Filter))
        return not self.own_keys and any(field and wanted_sides(leaf, field) for leaf, field in named)

    def findings(self, contract_id: int) -> list[Finding]:
        """One for each rule, in the playbook's order."""
        with self._store.reading() as db:
            cells = cells_with(db, contract_id, self._tested)
            unread = queries.contracts(db, [contract_id]) if contract_id in self._unread else []
        reasons = Reasons(cells, self.own_keys, _why_unread(unread[0]) if unread else "")
        return [self._finding(applied, contract_id, cells, reasons) for applied in self._rules]

    def count_deviations(self, contract_id: int) -> int:
        return self._deviation_counts[contract_id]

    @cached_property
    def _deviation_counts(self) -> Counter[int]:
        return Counter(chain.from_iterable(ids for one in self._rules for ids in (*one.open.values(), one.accepted)))

    def deviations(self, contract_id: int) -> list[Finding]:
        """Those that fail or are unsure, the worst first and the accepted last."""
        found = [one for one in self.findings(contract_id) if one.result in OPEN_RESULTS]
        return sorted(found, key=lambda one: (not one.is_open, -one.weight))

    def clauses(self, contract_id: int, findings: Sequence[Finding]) -> list[CitedClause | None]:
        """The clause behind each finding, or None where the finding is that something is missing."""
        with self._store.reading() as db:
            content_id = queries.content_id(db, contract_id)
            if content_id is None or not any(one.quoted_field or one.quoted_words for one in findings):
                return [None] * len(findings)
            analysis = contents.analysis(db, content_id)
            return [_clause(db, content_id, analysis, finding) for finding in findings]

    def _apply(self, db: Database, matcher: Matcher, rule: Rule) -> _Applied:
        try:
            when, require = condition(rule.when, self._fields), condition(rule.require, self._fields)
            if require is None:
                raise QueryError("It requires nothing.")
            applies, meets = matcher.matches(when), matcher.matches(require)
        except QueryError as error:
            raise PlaybookError(f"The rule “{rule.name}” can't be used. {error}") from error
        fields = fields_in(require, self._fields)
        # An amendment that is silent on something leaves it as its agreement has it.
        silent = meets.no & matcher.matches(Filter(CONTRACT_TYPE, AMENDMENT)).yes
        for field in fields:
            is_asked = silent and field.has_clauses and field.id not in _ASKED_OF_AMENDMENTS_TOO
            silent = silent & matcher.matches(Filter("has", field.id)).no if is_asked else set()
        meets = Matches(meets.yes, meets.no - silent) if fields else meets
        failing, not_passing = applies.yes & meets.no, matcher.everything - applies.no - meets.yes
        accepted = deviations.accepted(db, rule, fields, not_passing)
        left = {Result.FAIL: failing.difference(accepted), Result.UNSURE: not_passing.difference(failing, accepted)}
        return _Applied(rule, when, require, applies, meets, left, accepted)

    def _finding(self, applied: _Applied, contract_id: int, cells: dict[str, Cell], reasons: Reasons) -> Finding:
        result, applies = applied.result(contract_id), applied.applies.of(contract_id)
        scope = list(self._grounds(applied.when, contract_id))
        grounds = scope if applies is False else list(self._grounds(applied.require, contract_id))
        doubts = scope if result is Result.UNSURE and applies is None else []
        reason = reasons.for_leaving_out(grounds) if applies is False else reasons.for_result(grounds, doubts)
        if (
            result is Result.UNSURE
            and applied.require
            and self._truth(applied.require, contract_id, False) is False
            and applies
        ):
            reason += " This is an amendment, so look in its agreement."
        ordered = [*(doubts if applied.meets.of(contract_id) is False else ()), *grounds]
        field_ids = [ground.field.id for ground in ordered if ground.field and ground.field.has_clauses]
        nearby = [*(_NEAREST_CLAUSE.get(one, "") for one in field_ids), *(one.field.id for one in scope if one.field)]
        present = [one for one in field_ids if one in cells and cells[one].status.is_present]
        present += [one for one in nearby if one in cells and cells[one].status is Status.FOUND]
        words = [one.leaf for one in ordered if one.is_met and not isinstance(one.leaf, Filter)]
        field_id = next((one for one in (*present, *field_ids) if one in field_ids), "")
        quoted = ("", _as_search(words[0])) if words and field_id not in present else (next(iter(present), ""), "")
        return Finding(applied.rule, result, reason, field_id, applied.accepted.get(contract_id), *quoted)

    def _grounds(self, node: Node | None, contract_id: int, is_negated: bool = False) -> Iterator[Ground]:
        """The tests that decide the condition for this contract."""
        if isinstance(node, Not):
            yield from self._grounds(node.part, contract_id, not is_negated)
        elif isinstance(node, All | Either):
            whole = self._truth(node, contract_id, is_negated)
            for part in node.parts:
                if self._truth(part, contract_id, is_negated) is whole:
                    yield from self._grounds(part, contract_id, is_negated)
        elif node is not None:
            yield Ground(node, self._field_of(node), is_negated, self._known[node, is_negated].of(contract_id))

    def _truth(self, node: Node, contract_id: int, is_negated: bool) -> bool | None:
        if isinstance(node, Not):
            inner = self._truth(node.part, contract_id, not is_negated)
            return None if inner is None else not inner
        if isinstance(node, All | Either):
            truths, deciding = (
                {self._truth(one, contract_id, is_negated) for one in node.parts},
                isinstance(node, Either),
            )
            return deciding if deciding in truths else None if None in truths else not deciding
        return self._known[node, is_negated].of(contract_id)

    def _field_of(self, leaf: Leaf) -> Field | None:
        if leaf not in self._named:
            self._named[leaf] = field_of(leaf, self._fields) if isinstance(leaf, Filter) else None
        return self._named[leaf]


def _why_unread(contract: Contract) -> str:
    return f"It could not be read. {contract.message}" if contract.message else "It has not been read yet."


def _as_search(words: Phrase | Near) -> str:
    groups = words.groups if isinstance(words, Near) else ((words,),)
    either = (" OR ".join(f'"{" ".join(one.words)}"{"*" * one.is_open}' for one in group) for group in groups)
    return (f" NEAR/{words.distance} " if isinstance(words, Near) else "").join(f"({one})" for one in either)


def _clause(db: Database, content_id: int, analysis: Analysis, finding: Finding) -> CitedClause | None:
    if finding.quoted_words:
        hits = by_words.word_hits(
            analysis, search_index.indexed(db, content_id), condition(finding.quoted_words, ()), 1
        )
        passages = [one.spans for one in hits]
    else:
        answer = analysis.answers.get(finding.quoted_field)
        passages = [one.spans for one in answer.evidence] if answer else []
    if not passages:
        return None
    spans, document = passages[0], analysis.document
    return CitedClause(spans, document.text_of(spans), analysis.cite(spans), document.page_at(spans[0].start))

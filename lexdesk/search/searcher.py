"""Search over one library."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from sqlite_utils import Database

from lexdesk.core.display import count_of
from lexdesk.core.document import Span
from lexdesk.core.fields import ValueType
from lexdesk.core.records import Hit
from lexdesk.core.search_terms import terms
from lexdesk.search import by_words
from lexdesk.search.by_meaning import MeaningIndex, meaning_hits
from lexdesk.search.field_names import field_of, filter_names
from lexdesk.search.field_tests import wanted_sides
from lexdesk.search.matching import Matcher
from lexdesk.search.parser import parse
from lexdesk.search.phrases import SHORTEST_BEGINNING, expression
from lexdesk.search.query import All, Filter, Phrase, Query, QueryError, wanted_leaves, with_replaced
from lexdesk.search.rereading import Merits, best_first, reread
from lexdesk.search.snippets import hit
from lexdesk.store import Store, contents, queries, search_index

MOST_SIMILAR = 30
_IN_WORDS = (ValueType.TEXT, ValueType.NAMES, ValueType.PLACES, ValueType.CHOICE, ValueType.TAGS)


@dataclass(frozen=True, slots=True)
class SearchResult:
    """The best match comes first. Show the hint whenever there is one: it also says what was left out."""

    contract_ids: list[int]
    hint: str = ""
    left_out: frozenset[int] = frozenset()  # those that the hint counts
    is_by_meaning: bool = False

    def hint_among(self, ids: Set[int]) -> str:
        """For showing beside a part of the library."""
        return self.hint.replace(_left_out(self.left_out), _left_out(self.left_out & ids)).strip()


def _left_out(ids: Set[int]) -> str:
    return f"{count_of(len(ids), 'unread or uncertain contract')} left out: add is:unsure to list." if ids else ""


class Searcher:
    """Safe to call from several threads."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._meaning = MeaningIndex()
        self._reread: tuple[object, Merits] = (None, {})  # the last, under its `_key`

    def search(self, text: str, limit: int | None = None, *, closely: bool = False) -> SearchResult:
        """Whatever the text, the result is contracts or a hint. An empty text gives every contract."""
        try:
            with self._store.reading() as db:
                matcher = Matcher(db, queries.fields(db))
                query = _understood(db, matcher, text)
                ids, hints, left_out = self._search(db, matcher, query, closely)
        except QueryError as error:
            return SearchResult([], str(error))
        hint = " ".join([*hints, _left_out(left_out)]).strip()
        return SearchResult(ids[:limit], hint, frozenset(left_out), bool(query.question))

    def hits(self, text: str, contract_id: int, limit: int = 3) -> list[Hit]:
        """The best passages of one contract. For a query of fields alone, they are those fields' evidence."""
        with self._store.reading() as db:
            content_id = queries.content_id(db, contract_id)
            if content_id is None:
                return []
            try:
                query = _understood(db, Matcher(db, queries.fields(db)), text)
                key, merits = self._reread
                first = best_first(merits.get(content_id, {})) if key == _key(db, query.question) else []
                return _hits(db, query, content_id, limit, first)
            except QueryError:
                return []

    def find_similar(self, contract_id: int, spans: Sequence[Span]) -> list[tuple[int, Hit]]:
        """The nearest passage of each of the other contracts that have one, the nearest first."""
        with self._store.reading() as db:
            own = queries.content_id(db, contract_id)
            if own is None:
                return []
            example = terms(contents.quote(contents.text(db, own), spans))
            first_files = dict(
                db.execute("SELECT content_id, min(id) FROM files WHERE content_id != ? GROUP BY 1", [own])
            )
            return [
                (first_files[content_id], found)
                for content_id in self._meaning.ranked(db, example, first_files)[:MOST_SIMILAR]
                for found in meaning_hits(
                    db, contents.fetch_for_quoting(db, content_id).decoded(), content_id, example, 1
                )
            ]

    def _search(
        self, db: Database, matcher: Matcher, query: Query, closely: bool
    ) -> tuple[list[int], list[str], set[int]]:
        matches = matcher.matches(query.condition)
        unsure = matcher.unsure(matches)
        if query.question or (query.wants_unsure and query.condition is None):
            unsure |= matcher.incomplete - matches.no
        if query.wants_unsure:
            return sorted(unsure), list(query.hints), set()

        hints = list(query.hints)
        found = {contract: content for contract, content in matcher.contents.items() if contract in matches.yes}
        if query.question:
            ids = self._by_meaning(db, query.question, found, closely)
            hints.append("Ranked by meaning, the closest first." if ids else "Nothing comes close to that in meaning.")
            hints.append("This list may be incomplete: Ask a Question checks every contract.")
        else:
            ids = by_words.ranked(db, query.condition, found)
            if not ids and isinstance(query.condition, All) and _are_bare_words(query.condition):
                hints.append("No contract has all these words. End with ? to search by meaning.")
        return ids, hints, unsure.difference(ids)

    def _by_meaning(self, db: Database, question: str, found: dict[int, int | None], closely: bool) -> list[int]:
        readable = {content for content in found.values() if content is not None}
        ranked = self._meaning.ranked(db, terms(question), readable)
        if closely:
            merits = reread(db, question, ranked)
            self._reread = (_key(db, question), merits)
            first = best_first({content: max(own.values()) for content, own in merits.items()})
            ranked = list(dict.fromkeys([*first, *ranked]))
        order: dict[int | None, int] = {content: rank for rank, content in enumerate(ranked)}
        return sorted((contract for contract in found if found[contract] in order), key=lambda one: order[found[one]])


def _key(db: Database, question: str) -> object:
    """Passages are numbered anew when a contract is read again."""
    return question, search_index.codes_stamp(db)


def _understood(db: Database, matcher: Matcher, text: str) -> Query:
    """A last word that no contract has is taken to be half typed, and stands for the words that begin with it."""
    fields = queries.fields(db)
    query = parse(text, filter_names(fields))
    last = query.unfinished
    if query.condition is None or last is None:
        return query
    begun: Phrase | Filter
    if isinstance(last, Phrase):
        typed, begun = last.words[-1], replace(last, is_open=True)
        is_whole = len(typed) < SHORTEST_BEGINNING or not typed.isalpha() or search_index.has(db, expression(last))
    else:
        field = field_of(last, fields)
        has_words = field and field.value_type in _IN_WORDS
        has_words = has_words and not (field and wanted_sides(last, field))
        typed, begun = last.value, replace(last, value=f"{last.value}*")
        is_whole = not has_words or last.name in ("has", "verified") or bool(matcher.matches(last).yes)
    condition = query.condition if is_whole else with_replaced(query.condition, last, begun)
    if condition == query.condition:
        return query
    return replace(query, condition=condition, hints=(*query.hints, f"Looking for words that begin with “{typed}”."))


def _are_bare_words(condition: All) -> bool:
    return all(isinstance(part, Phrase) and not (part.is_quoted or part.is_open) for part in condition.parts)


def _hits(db: Database, query: Query, content_id: int, limit: int, first: Sequence[int]) -> list[Hit]:
    leaves = list(wanted_leaves(query.condition))
    if not leaves and not query.question:
        return []
    analysis = contents.fetch_for_quoting(db, content_id).decoded()
    if query.question:
        return meaning_hits(db, analysis, content_id, terms(query.question), limit, first)
    found = by_words.word_hits(analysis, search_index.indexed(db, content_id), query.condition, limit)
    fields = [field_of(leaf, queries.fields(db)) for leaf in leaves if isinstance(leaf, Filter)]
    for field in dict.fromkeys(filter(None, fields)):
        answer = analysis.answers.get(field.id)
        if answer and answer.evidence and answer.status.is_present:
            found.append(hit(analysis, answer.evidence[0].spans, ()))
    return found[:limit]

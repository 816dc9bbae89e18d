"""Ranking contracts, and the passages of one, by the words that were asked for."""

import math
from collections import defaultdict
from collections.abc import Iterable

from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.records import Hit
from lexdesk.core.search_terms import FUNCTION_WORDS, term
from lexdesk.search.phrases import expression, occurrences, spellings
from lexdesk.search.query import All, Filter, Near, Node, Phrase, wanted_leaves
from lexdesk.search.snippets import passage_hit
from lexdesk.store import search_index
from lexdesk.store.search_index import Indexed

_MOST_RANKED_TERMS = 8


def ranked(db: Database, condition: Node | None, contents: dict[int, int | None]) -> list[int]:
    """Contracts with the words side by side as typed come first, then by BM25."""
    leaves = _telling(condition)
    phrases = [phrase for leaf in leaves for phrase in _phrases(leaf)]
    # Scoring a phrase would read the positions of "of" and "the" twice more, so its other words stand in for it.
    singles = [one for phrase in phrases for one in _single_words(phrase) if not _is_function_word(one)]
    scored = dict.fromkeys(str(spellings(one)[0]) for one in singles)
    if len(contents) < 2 or not scored:
        return list(contents)
    scores: dict[int | None, float] = defaultdict(float)
    scores.update(search_index.scores(db, " OR ".join(list(scored)[:_MOST_RANKED_TERMS])))
    if run := _as_phrase(condition):
        for content_id in search_index.matching(db, expression(run)):
            scores[content_id] += 1000
    return sorted(contents, key=lambda contract: -scores[contents[contract]])


def word_hits(analysis: Analysis, indexed: Indexed, condition: Node | None, limit: int) -> list[Hit]:
    """Passages with more of the query, and with its rarer parts, come first; contents and furniture come last."""
    scores: dict[int, float] = defaultdict(float)
    matches: dict[int, list[range]] = defaultdict(list)
    run = _as_phrase(condition)
    for leaf in [*_telling(condition), *([run] if run else [])]:
        by_passage: dict[int, list[range]] = defaultdict(list)
        for places in occurrences(leaf, indexed.terms):
            by_passage[indexed.passage_at(places[0].start)] += places
        for passage, found in by_passage.items():
            scores[passage] += 1 + 1 / len(by_passage) + 0.1 * math.log(len(found))
            matches[passage] += found
    best = sorted(scores, key=lambda passage: (passage >= indexed.body_length, -scores[passage], passage))
    return [passage_hit(analysis, indexed, passage, matches[passage]) for passage in best[:limit]]


def _telling(condition: Node | None) -> list[Phrase | Near]:
    """The terms to rank by: those wanted, without words like "of" unless there are no others."""
    leaves = list(dict.fromkeys(leaf for leaf in wanted_leaves(condition) if not isinstance(leaf, Filter)))
    return [leaf for leaf in leaves if not _is_function_word(leaf)] or leaves


def _is_function_word(leaf: Phrase | Near) -> bool:
    return isinstance(leaf, Phrase) and not leaf.is_open and " ".join(map(term, leaf.words)) in FUNCTION_WORDS


def _phrases(leaf: Phrase | Near) -> Iterable[Phrase]:
    return [leaf] if isinstance(leaf, Phrase) else (phrase for group in leaf.groups for phrase in group)


def _single_words(phrase: Phrase) -> list[Phrase]:
    return [*(Phrase((word,)) for word in phrase.words[:-1]), Phrase(phrase.words[-1:], phrase.is_open)]


def _as_phrase(condition: Node | None) -> Phrase | None:
    """Several bare words, taken as one phrase."""
    parts = condition.parts if isinstance(condition, All) else ()
    bare = [part for part in parts if isinstance(part, Phrase) and not part.is_quoted]
    if len(bare) < 2 or any(part.is_open for part in bare[:-1]):
        return None
    return Phrase(tuple(word for part in bare for word in part.words), bare[-1].is_open)

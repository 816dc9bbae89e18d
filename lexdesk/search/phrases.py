"""The runs of terms that a phrase stands for: as an FTS5 expression, and as places in one contract."""

import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple

from lexdesk.core.search_terms import folded, term
from lexdesk.search.query import Near, Phrase, QueryError

SHORTEST_BEGINNING = 3
_MOST_SPELLINGS = 16
_MOST_NEAR_CLAUSES = 64
# Drafters write these with a hyphen, with a space or closed up.
_LOOSE_PREFIX = re.compile("(non|sub|pre|anti|multi|post|co|re|e)([a-z]{4,})")
_ENDINGS = ("", "s", "es", "d", "ed", "g", "ng", "ing", "e")


class Spelling(NamedTuple):
    terms: tuple[str, ...]
    is_open: bool  # the last term need only begin so

    def __str__(self) -> str:
        return f'"{" ".join(self.terms)}"{"*" if self.is_open else ""}'


def spellings(phrase: Phrase) -> list[Spelling]:
    """The phrase as typed comes first."""
    found = []
    for *before, last in _spacings([folded(word) or term(word) for word in phrase.words]):
        start = tuple(map(term, before))
        if not phrase.is_open:
            found.append(Spelling((*start, term(last)), False))
            continue
        if len(last) < SHORTEST_BEGINNING:
            raise QueryError(f"Put at least {SHORTEST_BEGINNING} letters before a *.")
        found.append(Spelling((*start, last), True))
        # "terminati" begins "terminating", which is filed under a shorter term.
        whole = dict.fromkeys(term(last + ending) for ending in _ENDINGS)
        found += [Spelling((*start, one), False) for one in whole if not one.startswith(last)]
    return list(dict.fromkeys(found))


def expression(leaf: Phrase | Near) -> str:
    """Terms hold only letters, digits and full stops, so nothing typed can reach FTS5 as syntax."""
    if isinstance(leaf, Phrase):
        return " OR ".join(map(str, spellings(leaf)))
    groups = [[spelling for phrase in group for spelling in spellings(phrase)] for group in leaf.groups]
    if math.prod(map(len, groups)) > _MOST_NEAR_CLAUSES:
        raise QueryError("That NEAR has too many alternatives. Split it into several searches.")
    return " OR ".join(f"NEAR({' '.join(map(str, choice))}, {leaf.distance})" for choice in product(*groups))


def occurrences(leaf: Phrase | Near, terms: Sequence[str]) -> list[tuple[range, ...]]:
    """For each place where the leaf is met, the positions of its phrases."""
    if isinstance(leaf, Phrase):
        return [(place,) for place in _places(leaf, terms)]
    groups = [
        sorted((place for phrase in group for place in _places(phrase, terms)), key=_start) for group in leaf.groups
    ]
    found: dict[tuple[range, ...], None] = {}
    for first in sorted((place for group in groups for place in group), key=_start):
        following = [group[at] for group in groups if (at := bisect_left(group, first.start, key=_start)) < len(group)]
        if (
            len(following) == len(groups)
            and max(map(_start, following)) - min(p.stop for p in following) <= leaf.distance
        ):
            found[tuple(sorted(following, key=_start))] = None
    return list(found)


def _start(place: range) -> int:
    return place.start


def _places(phrase: Phrase, terms: Sequence[str]) -> list[range]:
    places = set()
    for (*before, last), is_open in spellings(phrase):
        if is_open:
            ends = [at for at, one in enumerate(terms) if one.startswith(last)]
        else:
            ends = [at for at, one in enumerate(terms) if one == last]
        length = len(before)
        places |= {
            range(at - length, at + 1) for at in ends if at >= length and list(terms[at - length : at]) == before
        }
    return sorted(places, key=_start)


def _spacings(words: list[str]) -> list[list[str]]:
    """ "non-compete" is also "noncompete", and "sublicense" also "sub-license"."""
    choices: list[list[list[str]]] = []
    at = 0
    while at < len(words):
        pair = words[at : at + 2]
        if len(pair) == 2 and (match := _LOOSE_PREFIX.fullmatch("".join(pair))) and match[1] == pair[0]:
            choices.append([pair, [match[0]]])
            at += 1
        elif (match := _LOOSE_PREFIX.fullmatch(pair[0])) and len(match[1]) > 2:
            choices.append([pair[:1], list(match.groups())])
        else:
            choices.append([pair[:1]])
        at += 1
    return [[word for piece in choice for word in piece] for choice in islice(product(*choices), _MOST_SPELLINGS)]

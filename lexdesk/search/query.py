"""What a query is, once parsed."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words in a row, as typed. With `is_open`, the last is only the beginning of a word."""

    words: tuple[str, ...]
    is_open: bool = False
    is_quoted: bool = False


@dataclass(frozen=True, slots=True)
class Near:
    """One phrase from each group, with at most `distance` words between the first and the last."""

    groups: tuple[tuple[Phrase, ...], ...]
    distance: int


@dataclass(frozen=True, slots=True)
class Filter:
    """`name:value`"""

    name: str
    value: str


@dataclass(frozen=True, slots=True)
class Not:
    part: "Node"


@dataclass(frozen=True, slots=True)
class All:
    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Either:
    parts: tuple["Node", ...]


Leaf = Phrase | Near | Filter
Node = Leaf | Not | All | Either


@dataclass(frozen=True, slots=True)
class Query:
    """Contracts must meet `condition`, and are ranked by `question` if there is one."""

    condition: Node | None = None
    question: str = ""
    unfinished: Phrase | Filter | None = None  # the last thing typed, which may be only half there
    wants_unsure: bool = False
    hints: tuple[str, ...] = ()


class QueryError(Exception):
    """The query can't be answered as it stands. The message is the hint to show."""


def wanted_leaves(node: Node | None, wanted: bool = True) -> Iterator[Leaf]:
    """The leaves that a matching contract has, leaving out the negated ones."""
    if isinstance(node, Not):
        yield from wanted_leaves(node.part, not wanted)
    elif isinstance(node, All | Either):
        for part in node.parts:
            yield from wanted_leaves(part, wanted)
    elif node is not None and wanted:
        yield node


def with_replaced(node: Node, old: Leaf, new: Leaf) -> Node:
    if isinstance(node, All | Either):
        return type(node)(tuple(with_replaced(part, old, new) for part in node.parts))
    if isinstance(node, Near) and isinstance(new, Phrase):
        return Near(tuple(tuple(new if one is old else one for one in group) for group in node.groups), node.distance)
    return new if node is old else node

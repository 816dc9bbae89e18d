"""A rule's conditions. What a search would only hint at is an error here, as nobody would see the hint."""

from collections.abc import Iterator, Sequence

from lexdesk.core.fields import Field
from lexdesk.search.field_names import field_of, filter_names
from lexdesk.search.query import All, Either, Filter, Leaf, Node, Not
from lexdesk.search.strict_parser import parse_strictly


def condition(text: str, fields: Sequence[Field]) -> Node | None:
    """Raises QueryError."""
    return parse_strictly(text, filter_names(fields)) if text.strip() else None


def leaves(node: Node | None, is_negated: bool = False) -> Iterator[tuple[Leaf, bool]]:
    if isinstance(node, Not):
        yield from leaves(node.part, not is_negated)
    elif isinstance(node, All | Either):
        for part in node.parts:
            yield from leaves(part, is_negated)
    elif node is not None:
        yield node, is_negated


def fields_in(node: Node | None, fields: Sequence[Field]) -> list[Field]:
    named = (field_of(leaf, fields) for leaf, _ in leaves(node) if isinstance(leaf, Filter))
    return list(dict.fromkeys(filter(None, named)))

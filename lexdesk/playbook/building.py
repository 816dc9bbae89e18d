"""Conditions as a person picks them, a field, a test and a value at a time; to a search and back."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from lexdesk.core.dates import parse_date
from lexdesk.core.display import format_date, format_value
from lexdesk.core.fields import Field, ValueType
from lexdesk.core.sides import WHO_FIELDS
from lexdesk.core.sums import parse_sum
from lexdesk.playbook.conditions import condition
from lexdesk.search.field_names import field_of
from lexdesk.search.field_tests import wanted_presence, wanted_sides
from lexdesk.search.query import All, Either, Filter, Node, Not, QueryError
from lexdesk.search.values import RANGED, bounds, choice_named, parse_length, places_named


class Test(NamedTuple):
    words: str
    sign: str = ""  # a comparison, "has", or a side
    is_negated: bool = False

    @property
    def takes_value(self) -> bool:
        return self.sign not in ("has", "us", "them", "both")


class Pick(NamedTuple):
    field: Field
    test: Test
    value: str = ""


_PRESENCE = (Test("is there", "has"), Test("is absent", "has", is_negated=True))
_SIDES = (
    Test("includes us", "us"),
    Test("does not include us", "us", is_negated=True),
    Test("includes them", "them"),
    Test("does not include them", "them", is_negated=True),
    Test("is both sides", "both"),
)
_SIZES = {"<=": "at most", ">=": "at least", "<": "less than", ">": "more than", "": ""}
_DAYS = {"<=": "on or before", ">=": "on or after", "<": "before", ">": "after", "": ""}


def tests_for(field: Field) -> tuple[Test, ...]:
    if field.value_type is ValueType.FLAG:
        return _PRESENCE
    if field.id in WHO_FIELDS:
        return (*_SIDES, *_PRESENCE)
    if field.value_type in RANGED:
        signs = _DAYS if field.value_type is ValueType.DATE else _SIZES
        return (
            *(Test(f"is {words}".strip(), sign) for sign, words in signs.items()),
            Test("is not", "", True),
            *_PRESENCE,
        )
    is_whole = field.choices or field.value_type is ValueType.PLACES
    return (
        Test("is" if is_whole else "mentions"),
        Test("is not" if is_whole else "does not mention", "", True),
        *_PRESENCE,
    )


def as_search(picks: Sequence[Pick], needs_all: bool) -> str:
    return (" " if needs_all else " OR ").join(map(_written, picks))


def as_picks(text: str, fields: Sequence[Field]) -> tuple[list[Pick], bool] | None:
    """A search as picks, and whether all must hold. None if picks can't express it, as with a search for words."""
    try:
        node = condition(text, fields)
        parts = node.parts if isinstance(node, All | Either) else [node] if node else []
        picks = [_picked(part, fields) for part in parts]
    except QueryError:
        return None
    return None if None in picks else (list(filter(None, picks)), not isinstance(node, Either))


def in_words(text: str, fields: Sequence[Field]) -> str:
    """Such as "Payment terms is at least 30 days". A search that can't be picked stays as it is."""
    if (picked := as_picks(text, fields)) is None:
        return text
    lines = (
        f"{one.field.label}: {one.test.words.removeprefix('is ')} {one.value}".replace(": is ", ": ")
        for one in picked[0]
    )
    return (", and " if picked[1] else ", or ").join(line.strip() for line in lines)


def value_in_words(field: Field, typed: Filter) -> str:
    """Such as "at most 60 days"."""
    signs = _DAYS if field.value_type is ValueType.DATE else _SIZES
    return f"{signs[bounds(typed).sign] if field.value_type in RANGED else ''} {_shown(field, typed)}".strip()


def _written(pick: Pick) -> str:
    field, test = pick.field, pick.test
    value = " ".join(pick.value.translate(dict.fromkeys(map(ord, '"“”„'))).split())
    if field.value_type in RANGED:
        value = value.replace(" to ", "..")
    if not test.takes_value:
        written = f"has:{field.id}" if test.sign == "has" else f"{field.id}:{test.sign}"
    elif not value:
        written = f'{field.id}:""'
    else:
        written = f"{field.id}:{test.sign}" + (value if value.isalnum() else f'"{value}"')
    return "-" * test.is_negated + written


def _picked(node: Node, fields: Sequence[Field]) -> Pick | None:
    leaf, is_negated = (node.part, True) if isinstance(node, Not) else (node, False)
    if not isinstance(leaf, Filter) or leaf.name == "verified" or not (field := field_of(leaf, fields)):
        return None
    if (presence := wanted_presence(leaf, field)) is not None:
        sign, is_negated = "has", is_negated == presence
    elif wanted_sides(leaf, field):
        sign = leaf.value.lower()
    else:
        sign = bounds(leaf).sign if field.value_type in RANGED else ""
    test = next((one for one in tests_for(field) if (one.sign, one.is_negated) == (sign, is_negated)), None)
    return test and Pick(field, test, _shown(field, leaf) if test.takes_value else "")


def _shown(field: Field, typed: Filter) -> str:
    if field.value_type in RANGED:
        return " to ".join(dict.fromkeys(_bound(field, one) for one in bounds(typed)[1:]))
    places = places_named(typed) if field.value_type is ValueType.PLACES else []
    return ", ".join(places) or choice_named(field, typed) or typed.value


def _bound(field: Field, text: str) -> str:
    try:
        if field.value_type is ValueType.SUM:
            return format_value(field, parse_sum(text))
        if field.value_type is ValueType.DURATION:
            return str(parse_length(text, field))
        return format_date(date.fromisoformat(parse_date(text)))
    except ValueError:
        return text  # such as 2027, today+90d or perpetual

"""Tests of one field's answers, across a library."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from itertools import compress
from typing import NamedTuple

from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.companies import company_key
from lexdesk.core.durations import Duration
from lexdesk.core.facts import Notice
from lexdesk.core.fields import EXPIRATION_DATE, PARTIES, PERPETUAL, Field, ValueType
from lexdesk.core.liability import CAP_AMOUNT, CAP_MONTHS
from lexdesk.core.places import nearest_place
from lexdesk.core.sides import WHO_FIELDS, Side, sides_of
from lexdesk.portfolio.derived_columns import deadline_column
from lexdesk.search.field_names import ABOUT_A_FIELD
from lexdesk.search.query import Filter, QueryError
from lexdesk.search.values import RANGED, ValueTest, choice_named, places_named, value_test
from lexdesk.store import context, own_columns, queries
from lexdesk.store.encoding import decode_fact, decode_values
from lexdesk.store.sql import among, lists

NAME_YOUR_COMPANY = "Name your company, so that us and them can be told apart."
CLAUSE_OF = {**WHO_FIELDS, "change_of_control_effect": "change_of_control"}
WITHOUT_LIMIT_IF_ABSENT = (EXPIRATION_DATE, CAP_AMOUNT, CAP_MONTHS)
_SIDES = {"us": {Side.US}, "them": {Side.THEM}, "both": {Side.US, Side.THEM}}
_YES_OR_NO = {"yes": True, "true": True, "found": True, "no": False, "false": False}
_FOUND, _NOT_FOUND = Status.FOUND.value, Status.NOT_FOUND.value

Sides = tuple[set[int], set[int]]  # those that meet a test, and those that don't


class _Answers(NamedTuple):
    """Keyed by content id. A content that is neither found nor absent is possible or unread."""

    found: dict[int, str]  # the stored values
    absent: set[int]


def wanted_sides(typed: Filter, field: Field) -> set[Side] | None:
    return _SIDES.get(typed.value.lower()) if field.id in WHO_FIELDS and typed.name not in ABOUT_A_FIELD else None


def wanted_presence(typed: Filter, field: Field) -> bool | None:
    """Whether the filter asks for the clause or for its absence. None where it asks about a value."""
    if typed.name in ABOUT_A_FIELD:
        return True
    if field.value_type is not ValueType.FLAG:
        return None
    if typed.value.lower() not in _YES_OR_NO:
        raise QueryError(f"{field.label} has no value. Write has:{field.id} or -has:{field.id}")
    return _YES_OR_NO[typed.value.lower()]


class FieldTests:
    """A search lists a contract if any of its values fits. A rule `is_strict`, and is unsure where a doubt remains:

    several values of which only some fit, business days that fit only if counted as calendar days or the reverse,
    and a missing cap or end date under a test such as "not more than".
    """

    def __init__(
        self, db: Database, contents: Mapping[int, int | None] | None, is_strict: bool, own_names: Sequence[str] | None
    ) -> None:
        self._db, self._ids, self._is_strict, self._own_names = db, contents, is_strict, own_names
        picked = None if contents is None or queries.are_most(db, contents) else filter(None, contents.values())
        self._among = among("content_id", picked)
        self._read: dict[str, _Answers] = {}

    @cached_property
    def own_keys(self) -> frozenset[str]:
        return context.own_keys(self._db) if self._own_names is None else frozenset(map(company_key, self._own_names))

    def verified(self, field_id: str) -> set[int]:
        rows = self._db.execute(
            "SELECT content_id FROM entries WHERE field_id = ? AND verdict IS NOT NULL AND NOT lapsed", [field_id]
        )
        return {row[0] for row in rows}

    def answers(self, typed: Filter, field: Field, is_negated: bool) -> Sides:
        """Which content ids meet the test, and which don't. Either may have contents that were not asked about."""
        found, absent = self._consistent(field.id)
        if (wanted := wanted_presence(typed, field)) is not None:
            return (set(found), absent) if wanted else (absent, set(found))
        if sides := wanted_sides(typed, field):
            yes, no = self._by_side(sides, found)
            return yes, no | absent
        if field.id == PARTIES and typed.value.lower() == Side.US and self.own_keys:
            test: ValueTest = lambda name: company_key(name) in self.own_keys  # noqa: E731
        else:
            test = self._test(field, typed)
        judge = cache(lambda stored: self._judge(field, test, decode_values(stored)))
        yes, no = _split((content, judge(stored)) for content, stored in found.items())
        if self._is_strict and field.value_type is ValueType.DURATION:
            doubtful = {content for content, days in self._calendar_days(field) if test(days) is not (content in yes)}
            yes, no = yes - doubtful, no - doubtful
        if self._is_strict and is_negated and field.id in WITHOUT_LIMIT_IF_ABSENT and test(PERPETUAL):
            return yes, no
        return yes, no | absent

    def own_column(self, typed: Filter, column: Field) -> Sides:
        """Which contracts meet the test, and which don't. An empty cell is a no, even for an unread file."""
        test = bool if typed.name in ABOUT_A_FIELD else cache(self._test(column, typed))
        cells = own_columns.cells(self._db, column.id, self._ids).items()
        return _split(
            (one, self._judge(column, test, cell.values) if cell.values else False)
            for one, cell in cells
            if cell.status is not Status.POSSIBLE
        )

    def deadline(self, typed: Filter, field: Field) -> Sides:
        """Which contracts meet the test, and which don't."""
        cells = deadline_column(self._db, field.id, self._ids).items()
        if typed.name == "verified":
            return _split((one, cell.verdict is not None) for one, cell in cells)
        test = bool if typed.name in ABOUT_A_FIELD else cache(self._test(field, typed))
        return _split(
            (one, self._judge(field, test, cell.values) if cell.status is Status.FOUND else False)
            for one, cell in cells
            if cell.status in (Status.FOUND, Status.NOT_FOUND)
        )

    def _test(self, field: Field, typed: Filter) -> ValueTest:
        """A rule with a misspelt value would pass or fail everything, so it is refused."""
        test = value_test(field, typed)
        if self._is_strict and field.choices and not choice_named(field, typed) and not any(map(test, field.choices)):
            nearest = get_close_matches(typed.value.capitalize(), field.choices) or field.choices
            raise QueryError(f"“{typed.value}” is not a value of {field.label}. Try {', '.join(nearest)}.")
        is_whole_place = field.value_type is ValueType.PLACES and not typed.value.endswith("*")
        if self._is_strict and is_whole_place and not places_named(typed):
            place = nearest_place(typed.value)
            remedy = f"Did you mean {place}?" if place else "End it with * to look for those words all the same."
            raise QueryError(f"“{typed.value}” is not a place that LexDesk knows. {remedy}")
        return test

    def _judge(self, field: Field, test: ValueTest, values: Sequence[str]) -> bool | None:
        """Whether an answer's values meet the test. None if unsure, as for a clause whose value is redacted."""
        results = set(map(test, values))
        if self._is_strict and field.value_type in (*RANGED, ValueType.PLACES):
            return results.pop() if len(results) == 1 else None
        return True if True in results else False if results == {False} else None

    def _by_side(self, wanted: set[Side], found: dict[int, str]) -> Sides:
        if not self.own_keys:
            if self._is_strict:
                return set(), set()
            raise QueryError(NAME_YOUR_COMPANY)
        parties = self._stored(PARTIES).found

        def judge(content: int) -> bool | None:
            sides = self._sides_of(found[content], parties.get(content, "[]"))
            return True if wanted <= sides else None if None in sides or not sides else False

        return _split((content, judge(content)) for content in found)

    @cached_property
    def _sides_of(self) -> Callable[[str, str], set[Side | None]]:
        """From stored names and parties. Each is worked out once, as several fields and rules name the same."""
        own = self.own_keys
        return cache(lambda names, parties: set(sides_of(decode_values(names), decode_values(parties), own)))

    def _calendar_days(self, field: Field) -> Iterable[tuple[int, str]]:
        """The length in calendar days of each period that is counted in business days."""
        rows = self._db.execute(
            f"SELECT content_id, fact FROM cells WHERE field_id = ? AND {self._among} AND fact LIKE '%business%'",
            [field.id],
        )
        for content, stored in rows:
            if isinstance(fact := decode_fact(stored), Notice) and fact.in_business_days:
                yield from ((content, Duration(round(one.nominal_days * 7 / 5), "D").iso) for one in fact.lengths)

    def _consistent(self, field_id: str) -> _Answers:
        """A clause without its holder, or a holder without its clause, is unsure until a person has looked."""
        own = self._stored(field_id)
        if not (clause_id := CLAUSE_OF.get(field_id)):
            return own
        without_clause = self._stored(clause_id).absent
        checked, ruled_out = self.verified(field_id), without_clause & self.verified(clause_id)
        found = {one: values for one, values in own.found.items() if one not in without_clause or one in checked}
        return _Answers(found, own.absent & (without_clause | checked) | ruled_out - found.keys())

    def _stored(self, field_id: str) -> _Answers:
        if field_id not in self._read:
            source = f"cells WHERE field_id = ? AND {self._among}"
            ids, statuses, values = lists(self._db, ("content_id", "status", "value_list"), source, [field_id])
            found = dict(compress(zip(ids, values, strict=True), map(_FOUND.__eq__, statuses)))
            self._read[field_id] = _Answers(found, set(compress(ids, map(_NOT_FOUND.__eq__, statuses))))
        return self._read[field_id]


def _split(results: Iterable[tuple[int, bool | None]]) -> Sides:
    sides: dict[bool | None, set[int]] = defaultdict(set)
    for one, result in results:
        sides[result].add(one)
    return sides[True], sides[False]

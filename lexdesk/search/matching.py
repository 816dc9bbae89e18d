"""Which contracts meet a condition.

There are three answers. A contract with unread pages may hold a word that was not found, and a possible clause may
be there or not, so each is unsure: it meets neither a condition nor its opposite.
"""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from typing import NamedTuple

from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.fields import Field, Group, ValueType, slug
from lexdesk.search.phrases import expression
from lexdesk.search.query import All, Either, Filter, Leaf, Node, Not, QueryError
from lexdesk.search.values import value_test, words_test
from lexdesk.store import own_columns, search_index
from lexdesk.store.encoding import decode_path, decode_values

ALIASES = {
    "law": "governing_law",
    "party": "parties",
    "title": "document_name",
    "dated": "agreement_date",
    "effective": "effective_date",
    "expires": "expiration_date",
    "renewal": "renewal_term",
    "notice": "notice_period_to_terminate_renewal",
}
_ABOUT_A_FIELD = ("has", "verified")
_MOST_LEAVES = 60


class Matches(NamedTuple):
    """Contract ids. Those in neither set are unsure."""

    yes: set[int]
    no: set[int]


def filter_names(fields: Sequence[Field]) -> set[str]:
    ids = (field.id for field in fields if "_" in field.id or field.group is Group.OWN)
    return {*ALIASES, *_ABOUT_A_FIELD, "file", "note", "is", *ids}


def field_of(typed: Filter, fields: Sequence[Field]) -> Field | None:
    """The field that a filter is about, named by its id, its label or an alias, or by the beginning of just one."""
    if typed.name in ("file", "note", "is"):
        return None
    name = slug(typed.value if typed.name in _ABOUT_A_FIELD else typed.name)
    by_name = {slug(field.label): field for field in fields} | {field.id: field for field in fields}
    if field := by_name.get(ALIASES.get(name, name)):
        return field
    begun = {field.id: field for known, field in by_name.items() if known.startswith(name)}
    if len(begun) == 1:
        return begun.popitem()[1]
    ids = [field.id for field in fields]
    nearest = list(begun) or [one for one in ids if name in one] or get_close_matches(name, ids, cutoff=0.3) or ids
    raise QueryError(f"Name a field, such as {', '.join(f'{typed.name}:{one}' for one in nearest[:4])}")


class Matcher:
    """For one search, inside one transaction."""

    def __init__(self, db: Database, fields: Sequence[Field]) -> None:
        self._db = db
        self._fields = fields
        self._known: dict[Leaf, Matches] = {}

    @cached_property
    def contents(self) -> dict[int, int | None]:
        return dict(self._db.execute("SELECT id, content_id FROM files ORDER BY id"))

    @cached_property
    def incomplete(self) -> set[int]:
        rows = self._db.execute("SELECT id FROM contents WHERE unread_pages OR message != ''")
        return self._having({None, *(row[0] for row in rows)})

    @cached_property
    def _all(self) -> set[int]:
        return set(self.contents)

    def matches(self, node: Node | None) -> Matches:
        if node is None:
            return Matches(self._all, set())
        if isinstance(node, Not):
            yes, no = self.matches(node.part)
            return Matches(no, yes)
        if isinstance(node, All | Either):
            yeses, noes = zip(*map(self.matches, node.parts), strict=True)
            if isinstance(node, All):
                return Matches(set.intersection(*yeses), set.union(*noes))
            return Matches(set.union(*yeses), set.intersection(*noes))
        if node not in self._known:
            if len(self._known) == _MOST_LEAVES:
                raise QueryError(f"A search can have {_MOST_LEAVES} terms at most.")
            self._known[node] = self._leaf(node)
        return self._known[node]

    def unsure(self, matches: Matches) -> set[int]:
        return self._all - matches.yes - matches.no

    def _having(self, content_ids: set[int] | set[int | None]) -> set[int]:
        return {contract for contract, content in self.contents.items() if content in content_ids}

    def _certainly(self, yes: set[int]) -> Matches:
        return Matches(yes, self._all - yes)

    def _leaf(self, leaf: Leaf) -> Matches:
        if not isinstance(leaf, Filter):
            yes = self._having(search_index.matching(self._db, expression(leaf)))
            return Matches(yes, self._all - yes - self.incomplete)
        if field := field_of(leaf, self._fields):
            return self._field(leaf, field)
        if leaf.name == "is":
            raise QueryError("Add is:unsure to a search to list the contracts that it can't decide.")
        test = words_test(leaf, end="")
        if leaf.name == "file":
            rows = self._db.execute("SELECT id, path, members FROM files")
            return self._certainly({one for one, path, members in rows if test(f"{decode_path(path)} {members}")})
        rows = self._db.execute("SELECT content_id, note FROM entries WHERE note != ''")
        return self._certainly(self._having({content for content, note in rows if test(note)}))

    def _field(self, typed: Filter, field: Field) -> Matches:
        if field.group is Group.OWN:
            return self._own_column(typed, field)
        if typed.name == "verified":
            rows = self._db.execute(
                "SELECT content_id FROM entries WHERE field_id = ? AND verdict IS NOT NULL AND NOT lapsed", [field.id]
            )
            return self._certainly(self._having({row[0] for row in rows}))
        judge = _judge(typed, field)
        sides: dict[bool | None, set[int]] = {True: set(), False: set(), None: set()}
        rows = self._db.execute("SELECT content_id, status, value_list FROM cells WHERE field_id = ?", [field.id])
        for content_id, status, values in rows:
            sides[judge(values) if status == _FOUND else False if status == _NOT_FOUND else None].add(content_id)
        return Matches(self._having(sides[True]), self._having(sides[False]))

    def _own_column(self, typed: Filter, column: Field) -> Matches:
        """An empty cell is a plain no, in a file that could not be read too."""
        test = bool if typed.name in _ABOUT_A_FIELD else cache(value_test(column, typed))
        cells = own_columns.cells(self._db, column.id).items()
        settled = {one: any(map(test, cell.values)) for one, cell in cells if cell.status is not Status.POSSIBLE}
        return Matches({one for one, yes in settled.items() if yes}, {one for one, yes in settled.items() if not yes})


_FOUND, _NOT_FOUND = Status.FOUND.value, Status.NOT_FOUND.value


def _judge(typed: Filter, field: Field) -> Callable[[str], bool | None]:
    """For the stored values of a found clause. Where it gives none, as when redacted, nobody knows."""
    if typed.name == "has":
        return lambda _: True
    if field.value_type is ValueType.FLAG:
        raise QueryError(f"{field.label} has no value. Write has:{field.id} or -has:{field.id}")
    test = value_test(field, typed)

    @cache
    def judge(stored: str) -> bool | None:
        values = decode_values(stored)
        return any(map(test, values)) if values else None

    return judge

"""Which contracts meet a condition.

There are three answers. A contract with unread pages may hold a word that was not found, and a possible clause may
be there or not, so each is unsure: it meets neither a condition nor its opposite.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from sqlite_utils import Database

from lexdesk.core.fields import Field, Group
from lexdesk.search.field_names import field_of
from lexdesk.search.field_tests import FieldTests
from lexdesk.search.phrases import expression
from lexdesk.search.query import All, Either, Filter, Leaf, Node, Not, QueryError
from lexdesk.search.values import words_test
from lexdesk.store import queries, search_index
from lexdesk.store.encoding import decode_path

MOST_LEAVES = 60


class Matches(NamedTuple):
    """Contract ids. Those in neither set are unsure."""

    yes: set[int]
    no: set[int]

    def of(self, contract_id: int) -> bool | None:
        return True if contract_id in self.yes else False if contract_id in self.no else None


class Matcher:
    """For one search or one playbook, inside one transaction. `FieldTests` says what `is_strict` changes."""

    def __init__(
        self,
        db: Database,
        fields: Sequence[Field],
        ids: Collection[int] | None = None,
        *,
        is_strict: bool = False,
        own_names: Sequence[str] | None = None,
    ) -> None:
        self._db, self._fields, self._is_strict = db, fields, is_strict
        self.contents = queries.content_ids(db, ids)
        self.tests = FieldTests(db, None if ids is None else self.contents, is_strict, own_names)
        self.known: dict[tuple[Leaf, bool], Matches] = {}  # by leaf, and whether it is negated

    @cached_property
    def incomplete(self) -> set[int]:
        rows = self._db.execute("SELECT id FROM contents WHERE unread_pages OR message != ''")
        return self._having({None, *(row[0] for row in rows)})

    @cached_property
    def everything(self) -> set[int]:
        return set(self.contents)

    def matches(self, node: Node | None, is_negated: bool = False) -> Matches:
        if node is None:
            return Matches(self.everything, set())
        if isinstance(node, Not):
            yes, no = self.matches(node.part, not is_negated)
            return Matches(no, yes)
        if isinstance(node, All | Either):
            yeses, noes = zip(*(self.matches(part, is_negated) for part in node.parts), strict=True)
            if isinstance(node, All):
                return Matches(set.intersection(*yeses), set.union(*noes))
            return Matches(set.union(*yeses), set.intersection(*noes))
        if (node, is_negated) not in self.known:
            if len(self.known) == MOST_LEAVES and not self._is_strict:
                raise QueryError(f"A search can have {MOST_LEAVES} terms at most.")
            self.known[node, is_negated] = self._leaf(node, is_negated)
        return self.known[node, is_negated]

    def unsure(self, matches: Matches) -> set[int]:
        return self.everything - matches.yes - matches.no

    def _having(self, content_ids: set[int] | set[int | None]) -> set[int]:
        return set(compress(self.contents, map(content_ids.__contains__, self.contents.values())))

    def _certainly(self, yes: set[int]) -> Matches:
        return Matches(yes & self.everything, self.everything - yes)

    def _leaf(self, leaf: Leaf, is_negated: bool) -> Matches:
        if not isinstance(leaf, Filter):
            yes = self._having(search_index.matching(self._db, expression(leaf)))
            return Matches(yes, self.everything - yes - self.incomplete)
        if field := field_of(leaf, self._fields):
            return self._field(leaf, field, is_negated)
        if leaf.name == "is":
            raise QueryError("Add is:unsure to a search to list the contracts that it can't decide.")
        test = words_test(leaf, end="")
        if leaf.name == "file":
            rows = self._db.execute("SELECT id, path, members FROM files")
            return self._certainly({one for one, path, members in rows if test(f"{decode_path(path)} {members}")})
        rows = self._db.execute("SELECT content_id, note FROM entries WHERE note != ''")
        return self._certainly(self._having({content for content, note in rows if test(note)}))

    def _field(self, typed: Filter, field: Field, is_negated: bool) -> Matches:
        if field.group is Group.OWN:
            return Matches(*self.tests.own_column(typed, field))
        if field.group is Group.DEADLINES:
            return Matches(*self.tests.deadline(typed, field))
        if typed.name == "verified":
            return self._certainly(self._having(self.tests.verified(field.id)))
        yes, no = self.tests.answers(typed, field, is_negated)
        return Matches(self._having(yes), self._having(no))

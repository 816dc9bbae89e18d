"""How a library's contracts relate, as last read, and in the words that the window uses."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from lexdesk.core import display
from lexdesk.core.answer import Status
from lexdesk.core.fields import FIELDS_BY_ID
from lexdesk.core.records import Cell
from lexdesk.gui.widgets.picker import Choice
from lexdesk.gui.widgets.screen import title_of
from lexdesk.library import Library
from lexdesk.portfolio.families import Family

END = FIELDS_BY_ID["expiration_date"]
_DATED = FIELDS_BY_ID["agreement_date"]
_NO_VALUE = "See clause"


class Ties(NamedTuple):
    """Where one contract stands among the others."""

    words: str
    controlling_id: int | None  # another document, whose end date counts in place of this one's
    other_version: int | None


@dataclass(frozen=True)
class Relations:
    families: list[Family] = field(default_factory=list)
    orphans: list[int] = field(default_factory=list)
    versions: list[tuple[int, ...]] = field(default_factory=list)
    titles: dict[int, str] = field(default_factory=dict)  # of the documents that were read, without their copies
    originals: dict[int, int] = field(default_factory=dict)  # by copy
    ends: dict[int, Cell] = field(default_factory=dict)
    dates: dict[int, Cell] = field(default_factory=dict)

    @classmethod
    def read(cls, library: Library) -> "Relations":
        families, orphans, versions = library.families.all(), library.families.orphans(), library.versions.groups()
        contracts = [contract for contract in library.contracts() if contract.pages]
        titles = {one.id: title_of(one) for one in contracts if one.duplicate_of is None}
        originals = {one.id: one.duplicate_of for one in contracts if one.duplicate_of is not None}
        return cls(families, orphans, versions, titles, originals, library.column(END.id), library.column(_DATED.id))

    def document(self, contract_id: int) -> int:
        return self.originals.get(contract_id, contract_id)

    def title(self, document: int) -> str:
        return self.titles.get(document, "")

    def family_of(self, document: int) -> Family | None:
        return next((family for family in self.families if document in family.ids), None)

    def versions_of(self, document: int) -> tuple[int, ...]:
        return next((group for group in self.versions if document in group), ())

    def end_of(self, document: int) -> str:
        return _value(self.ends.get(document))

    def date_of(self, document: int) -> str:
        return _value(self.dates.get(document)).removesuffix(_NO_VALUE)

    def choices(self, own: int, likely: Iterable[int], why: str) -> list[Choice[int]]:
        """Every other document, the likely ones first."""
        groups = dict.fromkeys(likely, why)
        groups |= {one: "Other contracts" for one in sorted(self.titles, key=self.title) if one not in groups}
        return [Choice(one, self.title(one), group) for one, group in groups.items() if one != own]

    def ties(self, contract_id: int) -> Ties:
        own = self.document(contract_id)
        said, controlling = [], None
        if family := self.family_of(own):
            said.append(self._membership(family, own))
            end = self.end_of(family.controlling_id)
            if end and family.controlling_id != own:
                controlling, date = family.controlling_id, "" if end == _NO_VALUE else f": {end}"
                said.append(f"“{_short(self.title(controlling))}” controls the end date{date}.")
            elif end:
                said.append("This document controls the end date.")
        elif own in self.orphans:
            said.append("This reads as an amendment, but its agreement was not found.")
        others = [one for one in self.versions_of(own) if one != own]
        if len(others) == 1:
            said.append(f"“{_short(self.title(others[0]))}” is another version of it.")
        elif others:
            said.append(f"There are {len(others):,} other versions of it.")
        return Ties(" ".join(said), controlling, next(iter(others), None))

    def _membership(self, family: Family, own: int) -> str:
        for member in family.amendments:
            if member.contract_id == own:
                verb = "Amends" if member.is_confirmed else "Seems to amend"
                return f"{verb} “{_short(self.title(family.agreement_id))}”."
        amendments = display.count_of(len(family.amendments), "amendment")
        is_confirmed = all(member.is_confirmed for member in family.amendments)
        return f"Has {amendments}." if is_confirmed else f"Seems to have {amendments}."


def _value(cell: Cell | None) -> str:
    if cell is None or not cell.status.is_present:
        return ""
    if not cell.values:
        return _NO_VALUE
    return display.qualified(END, cell) + (" (possible)" if cell.status is Status.POSSIBLE else "")


def _short(title: str) -> str:
    return title if len(title) <= 48 else f"{title[:24]}…{title[-23:]}"

"""Us and them: on which side of a contract a right or a duty falls, once the user has named their own company."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from lexdesk.core.companies import company_key

# Each field that says who, and the clause that it is about.
WHO_FIELDS = {
    "convenience_holder": "termination_for_convenience",
    "assignment_restricted_party": "anti_assignment",
    "assignment_exception_party": "",
    "change_of_control_party": "change_of_control",
    "exclusivity_bound_party": "exclusivity",
    "liability_cap_party": "liability_cap",
    "indemnifying_party": "indemnity",
}
BOTH_SIDES, THEIR_SIDE = "Us and them", "Them"


class Side(StrEnum):
    US = "us"
    THEM = "them"


def sides_of(names: Sequence[str], parties: Sequence[str], own_keys: Collection[str]) -> list[Side | None]:
    """Each name's side. None if it is no known party, or if none of the parties is the user's company."""
    party_keys = set(map(company_key, parties))
    others = () if party_keys.isdisjoint(own_keys) else party_keys
    return [Side.US if key in own_keys else Side.THEM if key in others else None for key in map(company_key, names)]


def sides_in_words(names: Sequence[str], parties: Sequence[str], own_keys: Collection[str]) -> str:
    """Such as "Us", "Them" or "Us and them". Empty unless every name has a side."""
    sides = set(sides_of(names, parties, own_keys))
    if not sides or None in sides:
        return ""
    return BOTH_SIDES if len(sides) > 1 else "Us" if Side.US in sides else THEIR_SIDE

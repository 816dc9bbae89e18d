"""A contract without a cap leaves liability unlimited, which a bare "Not found" would hide."""

from collections.abc import Mapping, Sequence

from lexdesk.core.answer import Status
from lexdesk.core.fields import AMENDMENT

CAP, CAP_AMOUNT, CAP_MONTHS = CAP_FIELDS = ("liability_cap", "liability_cap_amount", "liability_cap_months")
UNLIMITED_WORDS = "Unlimited: no cap found"

# How each field reads, by its status, in a contract whose liability is unlimited.
WHEN_UNLIMITED = {
    **{field_id: {Status.NOT_FOUND: UNLIMITED_WORDS} for field_id in CAP_FIELDS},
    "cap_on_liability": {Status.NOT_FOUND: UNLIMITED_WORDS, Status.FOUND: "Yes, but unlimited in amount"},
    "uncapped_liability": {Status.NOT_FOUND: "All of it: no cap found"},
}


def is_unlimited(statuses: Mapping[str, Status], contract_types: Sequence[str]) -> bool:
    """Judged from `CAP_FIELDS`. False if pages were unread, or for an amendment, whose agreement has the cap."""
    is_capped = any(status.is_present for one in CAP_FIELDS if (status := statuses.get(one)))
    return statuses.get(CAP) is Status.NOT_FOUND and not is_capped and AMENDMENT not in contract_types


def unlimited_words(field_id: str, statuses: Mapping[str, Status], contract_types: Sequence[str]) -> str:
    """What a field shows when liability is unlimited. Empty where its usual words are right."""
    words = WHEN_UNLIMITED.get(field_id, {}).get(statuses[field_id], "")
    return words if is_unlimited(statuses, contract_types) else ""

"""A contract without a cap leaves liability unlimited, which a bare "Not found" would hide."""

from collections.abc import Mapping

from lexdesk.core.answer import Status

CAP, CAP_AMOUNT, CAP_MONTHS = CAP_FIELDS = ("liability_cap", "liability_cap_amount", "liability_cap_months")
UNLIMITED_WORDS = "Unlimited: no cap found"

# How each field reads, by its status, in a contract whose liability is unlimited.
WHEN_UNLIMITED = {
    **{field_id: {Status.NOT_FOUND: UNLIMITED_WORDS} for field_id in CAP_FIELDS},
    "cap_on_liability": {Status.NOT_FOUND: UNLIMITED_WORDS, Status.FOUND: "Yes, but unlimited in amount"},
    "uncapped_liability": {Status.NOT_FOUND: "All of it: no cap found"},
}


def is_unlimited(statuses: Mapping[str, Status]) -> bool:
    """From the statuses of `CAP_FIELDS`. With unread pages nobody knows."""
    return statuses.get(CAP) is Status.NOT_FOUND and not any(
        status.is_present for one in CAP_FIELDS if (status := statuses.get(one))
    )


def unlimited_words(field_id: str, statuses: Mapping[str, Status]) -> str:
    """Empty where the field's usual words are right."""
    return WHEN_UNLIMITED.get(field_id, {}).get(statuses[field_id], "") if is_unlimited(statuses) else ""

"""The names by which a query can refer to a field."""

from collections.abc import Sequence
from difflib import get_close_matches

from lexdesk.core.fields import Field, slug
from lexdesk.search.query import Filter, QueryError

ALIASES = {
    "law": "governing_law",
    "party": "parties",
    "title": "document_name",
    "dated": "agreement_date",
    "effective": "effective_date",
    "expires": "expiration_date",
    "deadline": "next_notice_deadline",
    "renewal": "renewal_term",
    "notice": "notice_period_to_terminate_renewal",
}
ABOUT_A_FIELD = ("has", "verified")
_ABOUT_THE_FILE = ("file", "note", "is")


def filter_names(fields: Sequence[Field]) -> dict[str, Field | None]:
    """All that may stand before a colon, each with its field if it names one."""
    by_id = {field.id: field for field in fields}
    aliases = {alias: by_id.get(field_id) for alias, field_id in ALIASES.items()}
    return {**by_id, **aliases, **dict.fromkeys((*ABOUT_A_FIELD, *_ABOUT_THE_FILE))}


def field_of(typed: Filter, fields: Sequence[Field]) -> Field | None:
    """The field that a filter is about, named by its id, its label or an alias, or by the beginning of just one."""
    if typed.name in _ABOUT_THE_FILE:
        return None
    words = typed.value if typed.name in ABOUT_A_FIELD else typed.name
    by_label, by_id = {slug(field.label): field for field in fields}, {field.id: field for field in fields}
    name, by_name = slug(words), by_id | by_label if " " in words else by_label | by_id
    if field := by_name.get(ALIASES.get(name, name)):
        return field
    begun = {field.id: field for known, field in by_name.items() if known.startswith(name)}
    if len(begun) == 1:
        return begun.popitem()[1]
    nearest = list(begun) or [one for one in by_id if name in one] or get_close_matches(name, by_id, cutoff=0.3)
    examples = ", ".join(f"{typed.name}:{one}" for one in (nearest or list(by_id))[:4])
    raise QueryError(f"“{words}” is not a field. Name a field, such as {examples}")

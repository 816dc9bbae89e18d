"""Which field, if any, already answers a question. Only a wording that means the same counts."""

from collections.abc import Iterable

from lexdesk.core.fields import Field, Group, ValueType
from lexdesk.core.search_terms import terms

_FILLER = frozenset(terms("a an the any this it its contract agreement clause provision"))
_OF_A_CLAUSE = ("{}", "is there {}", "are there {}", "does it have {}", "does it contain {}", "does it include {}")
_OF_A_VALUE = ("{}", "what is {}", "what's {}", "what are {}")
_WORDINGS = {
    "parties": ("who are the parties", "who are the parties to it"),
    "agreement_date": ("when is it dated", "what is the date of it"),
    "governing_law": ("which law governs", "what law governs", "which law applies", "what law applies"),
    "effective_date": ("when does it start", "when does it begin", "when does it commence", "what is the start date"),
    "expiration_date": ("when does it end", "when does it expire", "what is the end date", "what is the expiry date"),
    "renewal_term": ("how long is the renewal term", "how long is each renewal"),
    "auto_renewal": ("does it renew automatically", "does it automatically renew", "does it auto-renew"),
    "notice_period_to_terminate_renewal": ("how much notice is needed to stop renewal",),
    "termination_for_convenience": (
        "can it be terminated for convenience",
        "can it be terminated without cause",
        "can a party terminate for convenience",
    ),
    "convenience_holder": ("who can terminate for convenience", "who can terminate without cause"),
    "anti_assignment": ("is assignment restricted",),
    "cap_on_liability": ("is liability limited", "is there a limitation of liability"),
    "payment_terms": ("when is payment due", "when are invoices due", "how long do we have to pay"),
    "insurance": ("is insurance required",),
    "indemnity": ("is there an indemnification",),
}


def field_for(question: str, fields: Iterable[Field]) -> Field | None:
    asked = _gist(question)
    return next((field for field in fields if field.has_clauses and asked in map(_gist, _wordings(field))), None)


def _wordings(field: Field) -> list[str]:
    if field.group is Group.TAUGHT:
        return [field.question]
    forms = _OF_A_CLAUSE if field.value_type is ValueType.FLAG else _OF_A_VALUE
    return [field.question, *(form.format(field.label) for form in forms), *_WORDINGS.get(field.id, ())]


def _gist(text: str) -> list[str]:
    return [word for word in terms(text) if word not in _FILLER]

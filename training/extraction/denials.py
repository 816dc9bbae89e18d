"""Turns a clause into its denial. Two sentences that differ by a "not" teach negation better than any others."""

import re
from random import Random

from lexdesk.extraction.labels import AUTO_RENEWAL, Clause
from training.extraction.examples import Example

# Rights and duties. The denial of a restriction or of an exception is another clause, and not none.
_DENIABLE = {
    AUTO_RENEWAL,
    Clause.RENEWAL,
    Clause.RENEWAL_OPTION,
    "termination_for_convenience",
    "indemnity",
    "audit_rights",
    "insurance",
    "source_code_escrow",
    "liquidated_damages",
    "minimum_commitment",
    "revenue_profit_sharing",
    "post_termination_services",
}
_MODAL = re.compile(r"\b(?:may|can|shall|will|must|agrees to|is entitled to|has the right to)\b")
_ALREADY_NEGATIVE = re.compile(r"(?i)\b(?:not?|never|neither|nor|unless|only|except|but|until|have|be)\b|n't|;")
_EVERYONE = re.compile(r"(?:Either|Each|Any) ")
_PLURAL = re.compile(r"(?i)\b(?:we|you|i|\w+s) $")
_OF_A_RIGHT: tuple[str, ...] = ("may not", "has no right to", "is not entitled to", "shall have no right to", "cannot")
_OF_A_DUTY: tuple[str, ...] = (
    "has no obligation to",
    "is not required to",
    "shall not be obliged to",
    "need not",
    "is under no duty to",
)
_OF_A_RENEWAL: tuple[str, ...] = ("shall not", "will not", "does not")
_RATE = 1.4  # beside the clause's own, whose variants are drawn too


def denial_of(example: Example, random: Random) -> Example | None:
    text, modals = example.text, list(_MODAL.finditer(example.text))
    is_plain = len(modals) == 1 and not _ALREADY_NEGATIVE.search(text) and not example.context.endswith(":")
    if not is_plain or not example.clauses or not example.clauses.keys() <= _DENIABLE:
        return None
    [modal] = modals
    is_a_right = modal[0] in ("may", "can", "is entitled to", "has the right to")
    if is_a_right and _EVERYONE.match(text):
        denied = _EVERYONE.sub("Neither ", text, count=1)
    else:
        wordings = _OF_A_RIGHT if is_a_right else _OF_A_RENEWAL if AUTO_RENEWAL in example.clauses else _OF_A_DUTY
        if _PLURAL.search(text, 0, modal.start()):
            wordings = tuple(one for one in wordings if not one.startswith(("has", "is", "does")))
        denied = text[: modal.start()] + random.choice(wordings) + text[modal.end() :]
    return Example(example.context, denied, trust=example.trust, rate=example.rate * _RATE)

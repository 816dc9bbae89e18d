"""What the cross-encoder overlooks. Where one of these applies, a person must read the clause."""

import re

from lexdesk.core.places import find_places

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_COMPARES = re.compile(
    r"(?i)\b(?:(?:more|less|fewer|longer|shorter|higher|lower|greater|later|earlier) than|at (?:least|most)|over|under"
    r"|above|below|exceeds?|before|after) \W?(?:\d|one|two|three|four|five|six|seven|eight|nine|ten|twe|thirty"
    r"|a (?:year|month|week))"
)
# A small word that the question turns on, and the words of which a clause then needs one.
_QUALIFIERS = {
    r"only|solely": r"only|sole|solely|exclusive\w*|except|other than|unless",
    r"even": r"even|notwithstanding|regardless|whether or not|except|provided|however",
    r"mutual|both (?:sides|parties)|each (?:side|party)": r"mutual\w*|both|each|either|neither|no party|parties",
    r"for (?:any|no) reason|without (?:a )?(?:cause|reason)": r"reason|without cause|convenience|any time|at.will",
    r"at.will": r"at.will|any time",
}
_ASKS_FOR_A_RIGHT = re.compile(r"(?i)\b(?:can|may)\b(?!.*\bbe\b)")
_DUTY = re.compile(r"(?i)\b(?:shall|must|will|agrees? to)\b")
_STANCE = re.compile(r"(?i)\b(?:shall|will|may|must|can|cannot|agrees?|not|no|non|nothing|neither|never|only|free)\b")
_MORE_THAN_A_DUTY = re.compile(
    r"(?i)\b(?:may|can|rights?|entitled|permit\w*|allow\w*|free|option|eligible|access|grants?|available|subject to"
    r"|increase\w*|no|not|nothing|neither|only|except|other than|unless)\b"
)


def is_in_blind_spot(question: str, clause: str) -> bool:
    return _lacks_particulars(question, clause) or _lacks_qualifier(question, clause) or _is_mere_duty(question, clause)


def takes_no_stance(clause: str) -> bool:
    """It reads a list's item, parted from its "You must not:", as a permission."""
    return not _STANCE.search(clause)


def _lacks_particulars(question: str, clause: str) -> bool:
    """It takes one figure or place for another, and does no arithmetic."""
    places = {place.name for place in find_places(question.title())}
    return (
        bool(_COMPARES.search(question))
        or not set(_FIGURE.findall(question)) <= set(_FIGURE.findall(clause))
        or (bool(places) and not places <= {place.name for place in find_places(clause)})
    )


def _lacks_qualifier(question: str, clause: str) -> bool:
    return any(
        re.search(rf"(?i)\b(?:{asked})\b", question) and not re.search(rf"(?i)\b(?:{needed})\b", clause)
        for asked, needed in _QUALIFIERS.items()
    )


def _is_mere_duty(question: str, clause: str) -> bool:
    """It says yes to "Can we keep the keys?" on reading "Tenant shall return the keys"."""
    return bool(_ASKS_FOR_A_RIGHT.search(question) and _DUTY.search(clause) and not _MORE_THAN_A_DUTY.search(clause))

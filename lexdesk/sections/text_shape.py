"""What the words of a line or paragraph look like."""

import re

from lexdesk.core.numbers import UNDER_HUNDRED

_MINOR = (
    "a an and as at by etc for from in into not of on or per re the to under upon v vs with without after against "
    "between its than be is no"
)
_MINOR_WORDS = frozenset(_MINOR.split())
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_VERB = re.compile(r"\b(?:shall|will|means?|hereby|agrees?|may not|must|has|have|are|is)\b", re.IGNORECASE)
_CONJUNCTION = re.compile(r"[;,] (?:and|or|and/or|but|plus)[,:]?$", re.IGNORECASE)
_ABBREVIATION = re.compile(r"\b(?:Inc|Ltd|Co|Corp|No|Mr|Ms|Dr|St|[A-Z]\.[A-Z])\.$")
_ANNOUNCES = re.compile(rf"(?:\b{UNDER_HUNDRED}|\b(?:sub-?)?(?:[Ss]ection|[Cc]lause|[Pp]aragraph|Article)s?|§)$")
_RULE = re.compile(r"[-_=*—–~ .]{3,}")
CLOSED = (".", ":", ";", "and")  # the endings after which a paragraph may well stop
LEADERS = re.compile(r"(?:\. ?){4,} ?(?:\d{1,3}|[ivx]+|[A-Z]-\d+)$")
ATTACHMENT = re.compile(
    r"(?P<word>(?i:exhibit|schedule|annex(?:ure)?|appendix|attachment|addendum|rider))(?![Ss]\b)"
    r"(?: ?(?:No\. ?|#)?[“\"]?(?P<label>(?!TO\b|OF\b)(?:[A-Z]{1,2}|[IVX]+|\d{1,3})(?:[-.]?\d{1,2}|[-.][A-Z]){0,5}"
    r"(?:\(\w{1,4}\)| \([a-z]\)){0,5})(?![A-Za-z])[”\"]?|$|(?= TO\b))"
)
FORM_LABEL = re.compile(
    r"(?i:/s/|(?:by|name|title|its|date|dated|signature|signed|per|witness|attest|print(?:ed)? name) ?(?::|_|/s/|$))"
)
SIGNING = re.compile(
    r"/s/|\b(?:By|BY|Signature|Per) ?[:_]|DocuSigned by|(?:^|___ (?:\w+ )?)(?:Authori[sz]ed )?Signat(?:ure|ory)\b"
)


def ending(text: str) -> str:
    """How a line ends: its punctuation, "and" for the conjunction in a list, or the kind of its last word."""
    bare = text.rstrip("\"”’')]") or text
    if bare[-1] == ".":
        return "abbreviation" if _ABBREVIATION.search(bare[-6:]) else "."
    if text[-1] in ":;,":
        return text[-1]
    last = text[text.rfind(" ") + 1 :]
    if last.lower() in _MINOR_WORDS:
        return "and" if _CONJUNCTION.search(text[-10:]) else "minor"
    if text[-1].isalpha():
        return "lower" if last.islower() else "capital"
    return "digit" if text[-1].isdigit() else ":" if text.endswith((":-", ":–")) else "mark"


def announces_number(text: str) -> bool:
    """Ends in "Section" or "thirty", so that the "8.2" or "(30)" which opens the next line is no clause number."""
    return _ANNOUNCES.search(text[-16:]) is not None


def ends_in_minor_word(text: str) -> bool:
    last = text.rpartition(" ")[2]
    return (last in _MINOR_WORDS and last != "etc") or last == "The"


def is_rule(text: str) -> bool:
    """A row of dashes or stars, as typed under a heading or between parts."""
    return _RULE.fullmatch(text) is not None


def is_label(text: str) -> bool:
    """Nothing but "Exhibit B" or the like."""
    return ATTACHMENT.fullmatch(text.rstrip(":.")) is not None


def has_verb(text: str) -> bool:
    return _VERB.search(text) is not None


def is_title_case(text: str) -> bool:
    """True of capitals too."""
    words = _WORD.findall(text)
    if not words or words[0].islower():
        return False
    return len([word for word in filter(str.islower, words) if word not in _MINOR_WORDS]) <= len(words) // 5

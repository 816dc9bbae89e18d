"""What a person typed, checked and sorted by the kind of answer that it wants."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import ValueType
from lexdesk.core.search_terms import FUNCTION_WORDS, terms
from lexdesk.store.typed import one_line
from lexdesk.store.word_vectors import word_vectors

LONGEST_QUESTION = 300
_SHORT_WORD = 3  # letters; such a word may belong to any language


class QuestionKind(Enum):
    YES_OR_NO = auto()  # or a statement to check
    HOW_MUCH = auto()
    HOW_LONG = auto()
    WHEN = auto()
    WHO = auto()
    OPEN = auto()  # the clause itself is the answer


_OPENING = r"^(?:(?:by|for|within|after|until|at|to|on|in|from|under|with|up to) )?"
_KINDS = {
    QuestionKind.HOW_LONG: r"how (?:long|soon|quickly|fast|far in advance|much (?:\w+ ){0,2}?(?:notice|time|warning)"
    r"|many (?:\w+ )?(?:days|weeks|months|years))|what(?: is|'s) the (?:\w+ ){0,3}(?:period|duration)",
    QuestionKind.HOW_MUCH: r"how (?:much|high|big|large)|what (?:percentage|rate|amount|sum)"
    r"|what(?: is|'s) the (?:\w+ ){0,3}(?:amount|price|fee|rent|salary|rate|deposit)(?= of| for|\W*$)",
    QuestionKind.WHEN: r"when(?= (?:is|are|was|were|do|does|did|must|can|may|will|shall|should)\b)|(?:what|which) date",
    QuestionKind.WHO: r"whom?|which (?:party|side)",
    QuestionKind.OPEN: r"what|which|whose|how|why|where(?= (?:is|are|do|does|must|can|may|will|shall|should)\b)"
    r"|(?:does|is) .*\b(?:mention|anything (?:about|on))",
}
_VALUE_TYPES = {
    QuestionKind.YES_OR_NO: ValueType.FLAG,
    QuestionKind.HOW_MUCH: ValueType.SUM,
    QuestionKind.HOW_LONG: ValueType.DURATION,
    QuestionKind.WHEN: ValueType.DATE,
    QuestionKind.WHO: ValueType.TEXT,
    QuestionKind.OPEN: ValueType.TEXT,
}


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    kind: QuestionKind

    @property
    def value_type(self) -> ValueType:
        return _VALUE_TYPES[self.kind]


def understood(typed: str) -> Question:
    """Raises a LexDeskError that says what to type instead."""
    text = one_line(typed)
    words = terms(text)
    if not words:
        raise LexDeskError("Type a question, such as “Can they raise their prices?”")
    if len(text) > LONGEST_QUESTION:
        raise LexDeskError(f"A question can have {LONGEST_QUESTION} characters at most. Ask about one point at a time.")
    if re.search(r"\?\s+\w", text):
        raise LexDeskError("Ask one question at a time.")
    if not _is_english(words):
        raise LexDeskError("LexDesk answers only questions in English, and does not know these words.")
    if FUNCTION_WORDS.issuperset(words):
        raise LexDeskError("Say what the question is about, as in “Can they raise their prices?”")
    return Question(text, kind_of(text))


def kind_of(text: str) -> QuestionKind:
    plain = text.lower().replace("’", "'")
    for kind, pattern in _KINDS.items():
        if re.match(rf"{_OPENING}(?:{pattern})\b", plain):
            return kind
    is_bare_subject = FUNCTION_WORDS.isdisjoint(set(terms(text)) - {"of", "and", "to", "for", "on"})
    return (
        QuestionKind.OPEN
        if is_bare_subject and len(text.split()) <= 3 and not text.endswith(".")
        else QuestionKind.YES_OR_NO
    )


def _is_english(words: list[str]) -> bool:
    telling = [word for word in words if not word.isdigit() and (len(word) > _SHORT_WORD or not word.isascii())]
    known = sum(word in word_vectors() for word in telling)
    small = sum(word in FUNCTION_WORDS for word in words if word not in telling and len(word) > 1)
    return not telling or known + small > len(telling) - known

"""The value that a question asks for, out of the sentence that answers it."""

import re
from typing import NamedTuple

from lexdesk.core.dates import find_dates
from lexdesk.core.durations import find_durations
from lexdesk.core.search_terms import FUNCTION_WORDS, term, terms
from lexdesk.core.sums import find_sums
from lexdesk.questions.question import Question, QuestionKind

_PERCENTAGE = re.compile(
    r"(?:\d+(?:[.,]\d+)?|\.\d+) ?(?:%|per ?cent\b)\)?(?: (?:per|a|each) (?:month|year|annum|day))?"
)
_PER = re.compile(r"\)? (?:per|a|an|each) (?:calendar |square )?\w+")
_LEADS_TO_A_TIME = re.compile(r"(?i)\b(?:within|at least|no[t]? (?:later|less|more) than|on or before|net) $")
_COUNTED_FROM = re.compile(r"['’]?s? (?:after|before|from|of|following|prior to)(?: [\w'’-]+){1,12}(?=[,.;:]| \(|$)")
_ROLE = r"(?:(?:[Ee]ach|[Ee]ither) [Pp]arty|[Yy]ou|[Ww]e|[A-Z][\w&-]+(?: [A-Z][\w&-]+){0,2})"
_ACTS = re.compile(
    rf"(?:^(?:The )?|, (?:the )?)(?P<name>{_ROLE}) (?:shall|will|must|may|agrees to)(?: promptly)? "
    r"(?:be (?:solely )?(?=responsible|liable))?(?P<verb>\w+)"
)
_IS_DONE_BY = re.compile(rf"\b(?:shall|will|must) be (?P<verb>\w+)(?: solely)? by (?:the )?(?P<name>{_ROLE})")


class Mention(NamedTuple):
    value: str  # as a field stores it; empty where that would misstate the words
    words: str  # as the clause has it, where that says more than the value


def mentions(question: Question, sentence: str) -> list[Mention]:
    """Each distinct one that could be the answer."""
    match question.kind:
        case QuestionKind.HOW_MUCH:
            found = _sums(sentence)
        case QuestionKind.HOW_LONG:
            found = _lengths(sentence)
        case QuestionKind.WHEN:
            found = _times(sentence)
        case QuestionKind.WHO:
            found = _parties(question, sentence)
        case _:
            found = []
    return list(dict.fromkeys(found))


def _sums(sentence: str) -> list[Mention]:
    found = [Mention("", match[0].replace(")", "")) for match in _PERCENTAGE.finditer(sentence)]
    for one in find_sums(sentence):
        per = _PER.match(sentence, one.end)
        value = "" if one.amount is None else f"{one.currency} {one.amount}"
        words = sentence[one.start : per.end() if per else one.end]
        found.append(Mention(value, words if per or not value else ""))
    return found


def _lengths(sentence: str) -> list[Mention]:
    return [
        Mention(one.readings[0].iso, "")
        if len(one.readings) == 1 and not one.in_business_days
        else Mention("", sentence[one.start : one.end])
        for one in find_durations(sentence)
    ]


def _times(sentence: str) -> list[Mention]:
    """A date, or a time that is counted from an event."""
    found = [
        Mention(one.readings[0].isoformat(), "")
        if len(one.readings) == 1
        else Mention("", sentence[one.start : one.end])
        for one in find_dates(sentence)
    ]
    for one in find_durations(sentence):
        before, after = _LEADS_TO_A_TIME.search(sentence, 0, one.start), _COUNTED_FROM.match(sentence, one.end)
        found.append(Mention("", sentence[before.start() if before else one.start : after.end() if after else one.end]))
    return found


def _parties(question: Question, sentence: str) -> list[Mention]:
    """Only one that does the very thing asked: in "X assigns the work to Y", X is not who owns it."""
    deed = next((word for word in terms(question.text) if word not in {*FUNCTION_WORDS, "party", "side"}), "")
    if re.match(r"No\b|Neither|Nothing", sentence) or re.search(r"(?i)\bwhom\b", question.text):
        return []
    doers = (match for pattern in (_ACTS, _IS_DONE_BY) for match in pattern.finditer(sentence))
    return [Mention(match["name"], "") for match in doers if term(match["verb"]) == deed]

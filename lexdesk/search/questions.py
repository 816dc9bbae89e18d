"""Telling a question in plain words from a list of words to find."""

from lexdesk.core.search_terms import terms

_OPENERS = frozenset(
    terms("who whom whose what when where which why how can could does do is are must should has have")
)
# Words that say nothing of a passage's subject: they are neither highlighted nor ranked by.
FUNCTION_WORDS = _OPENERS | frozenset(
    terms(
        "a an the of to in on at by for from with as and or not no nor be been was were had did it its this that these "
        "those there their they them we us our you your i me my he she his her any all such if than then so may shall "
        "will would"
    )
)
_SENTENCE_LENGTH = 6


def is_question(words: str, has_question_mark: bool) -> bool:
    typed = terms(words)
    if FUNCTION_WORDS.issuperset(typed):
        return False
    if has_question_mark or (len(typed) > 2 and typed[0] in _OPENERS):
        return True
    return len(typed) >= _SENTENCE_LENGTH and not FUNCTION_WORDS.isdisjoint(typed)

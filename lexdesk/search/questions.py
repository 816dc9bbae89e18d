"""Telling a question in plain words from a list of words to find."""

from lexdesk.core.search_terms import FUNCTION_WORDS, QUESTION_OPENERS, terms

_SENTENCE_LENGTH = 6


def is_question(words: str, has_question_mark: bool) -> bool:
    typed = terms(words)
    if FUNCTION_WORDS.issuperset(typed):
        return False
    if has_question_mark or (len(typed) > 2 and typed[0] in QUESTION_OPENERS):
        return True
    return len(typed) >= _SENTENCE_LENGTH and not FUNCTION_WORDS.isdisjoint(typed)

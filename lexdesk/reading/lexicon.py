"""The words that English contracts use, to tell a misreading from a word."""

from functools import cache

from lexdesk.core.paths import RESOURCES

WORD_LIST = RESOURCES / "words.txt"


@cache
def known_words() -> frozenset[str]:
    """In lower case, letters only."""
    return frozenset(WORD_LIST.read_text(encoding="ascii").split())


def is_known(word: str) -> bool:
    return word.lower() in known_words()

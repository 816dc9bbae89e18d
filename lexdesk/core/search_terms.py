"""Words as search sees them: without case, accents, inflections or regional spelling.

Only inflections are removed. A general stemmer also merges "exclusive" with "exclusion" and "several" with
"severance", which a lawyer means to keep apart.
"""

import re
import unicodedata
from functools import lru_cache

# "8.2" and "1,000" are one word each. A possessive ending belongs to its word.
WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*(?:['’][sS]\b)?")

_DROPPED = re.compile(r"['’]s$|[^\w.]|_")
_SPELLINGS = (
    (re.compile(r"(?<=licen|defen|offen)c"), "s"),
    (re.compile(r"(?<=\w{3}[iy])z"), "s"),
    (re.compile(r"(fav|lab|hon|endeav|behavi|col|harb)our"), r"\1or"),
    (re.compile(r"(judg|acknowledg)ement"), r"\1ment"),
)
_IRREGULAR = {
    "paid": "pay",
    "sold": "sell",
    "held": "hold",
    "withheld": "withhold",
    "made": "make",
    "gave": "give",
    "given": "give",
    "took": "take",
    "taken": "take",
    "undertaken": "undertake",
    "kept": "keep",
    "sent": "send",
    "bought": "buy",
    "brought": "bring",
    "sought": "seek",
    "borne": "bear",
    "arose": "arise",
    "arisen": "arise",
    "withdrawn": "withdraw",
    "agreed": "agree",
    "guaranteed": "guarantee",
    "owed": "owe",
    "owing": "owe",
    "sued": "sue",
    "suing": "sue",
    "indices": "index",
    "appendices": "appendix",
}
# These only look inflected: goods are not good, and securities are not security.
_OWN_WORDS = frozenset({"goods", "news", "securities", "proceeds", "united"})
_VOWEL = re.compile("[aeiouy]")
_SHORT_SYLLABLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")
_DOUBLED = re.compile(r"(?<=\w\w)([bdgmnprt])\1$|(?<=\w{3})(l)l$")


def folded(word: str) -> str:
    """The word in lower case and one spelling, without accents; its ending is kept."""
    word = _DROPPED.sub("", unicodedata.normalize("NFKD", word).casefold())
    for pattern, replacement in _SPELLINGS:
        word = pattern.sub(replacement, word)
    return word


@lru_cache(maxsize=100_000)
def term(word: str) -> str:
    """What the word is filed under: "Terminates", "terminated" and "terminating" give the same term."""
    word = folded(word) or "0"
    if word in _OWN_WORDS:
        return word
    word = _IRREGULAR.get(word, word)
    if len(word) <= 3 or not word.isalpha():
        return word
    word = _without_tense(_singular(word))
    # "note" must stay apart from "not", so a short word keeps its silent e.
    if word.endswith("e") and len(word) > 3 and not word.endswith("ee") and not _SHORT_SYLLABLE.fullmatch(word[:-1]):
        word = word[:-1]
    return _DOUBLED.sub(r"\1\2", word)


def terms(text: str) -> list[str]:
    """One term for each match of `WORD`."""
    return list(map(term, WORD.findall(text)))


def _singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("xes"):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "is")) else word


def _without_tense(word: str) -> str:
    if word.endswith("ied") and len(word) > 4:
        return word[:-3] + "y"
    stem = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if stem == word or word.endswith("eed") or len(stem) < 2 or not _VOWEL.search(stem):
        return word
    return stem + "e" if _SHORT_SYLLABLE.fullmatch(stem) else stem


QUESTION_OPENERS = frozenset(
    terms("who whom whose what when where which why how can could does do is are must should has have")
)
# Words that say nothing of a passage's subject: they are neither highlighted nor ranked by.
FUNCTION_WORDS = QUESTION_OPENERS | frozenset(
    terms(
        "a an the of to in on at by for from with as and or not no nor be been was were had did it its this that these "
        "those there their they them we us our you your i me my he she his her any all such if than then so may shall "
        "will would"
    )
)

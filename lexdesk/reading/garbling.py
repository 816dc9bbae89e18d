"""Text layers that do not say what the page shows: broken ligatures are mended, and the rest is left to OCR."""

import re
from collections import Counter, defaultdict
from itertools import chain, groupby
from operator import attrgetter

from lexdesk.reading.lexicon import is_known
from lexdesk.reading.page_text import Run

_LIGATURES = ("ti", "fi", "tt", "ff", "ft", "fl", "tf", "ffi", "tti", "ffl")
_ODD = r"[^a-z\s\-–—'’/.,_]"
_ODD_INSIDE_WORD = re.compile(rf"{_ODD}(?<=[a-z].)(?:(?=[a-z])|(?<=[\ufffdƟƩŌƞƫ]))")
_UNMAPPED = re.compile(r"[\ufffd\ue000-\uf8ff\x80-\x9f]")
_LOST_LIGATURE = re.compile(
    r"(?:termina|informa|obliga|condi|\bsec) ?[^t\s]?ons?\b|\bpar ?[^ts\s]?es\b|\bno ?[^t\s]?ce\b|"
    r"\bcon ?[^f\s]?den(?:ti|\W?)al|\be ?[^f\s]?ective\b|\bwri ?[^t\s]?en\b"
)
_ACCENTED = re.compile(r"[À-ɏ]")
_NEEDS_NO_SPELLING = re.compile(r"[^A-Za-z!#&+<=>?@\\^`{|}~\"]+")
_COMMONEST_LETTERS = "etaoinsr"


def mend_ligatures(runs: list[Run], text: str) -> list[Run]:
    """A font that gives "TerminaOon" has a wrong code for its "ti" glyph. Which glyph it is shows in known words."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for found in _ODD_INSIDE_WORD.finditer(text):
        word = text[text.rfind(" ", 0, found.start()) + 1 :][:40].partition(" ")[0]
        if not is_known(_letters(word)):
            votes[found[0]].update(ligature for ligature in _LIGATURES if _spells(word, found[0], ligature))
    codes = {odd: counts for odd, counts in votes.items() if counts}
    for odd, counts in codes.items():
        ligatures = [ligature for ligature, _ in counts.most_common()]
        runs = [
            [word._replace(text=_mended(word.text, odd, ligatures)) if odd in word.text else word for word in run]
            for run in runs
        ]
    return runs


def is_garbled(runs: list[Run]) -> bool:
    """Each font is judged alone: headings or filled-in values may be the only text in a broken one."""
    by_font: dict[str, list[str]] = defaultdict(list)
    for font, own in groupby(chain.from_iterable(runs), attrgetter("font")):
        by_font[font] += [word.text for word in own]
    return any(_is_gibberish(" ".join(words)) for words in by_font.values())


def _letters(word: str) -> str:
    return word.strip("\"'“”‘’()[].,;:")


def _spells(word: str, odd: str, ligature: str) -> bool:
    parts = re.split(r"[-/’']", _letters(_replaced(word, odd, ligature)))
    return any(len(part) > 4 and is_known(part) for part in parts if part not in word)


def _replaced(word: str, odd: str, ligature: str) -> str:
    return re.sub(rf"(?<=[A-Za-z]){re.escape(odd)}(?=[a-z])|(?<=[a-z]{{2}}){re.escape(odd)}\b", ligature, word)


def _mended(word: str, odd: str, ligatures: list[str]) -> str:
    """The code may also stand for itself, as in "Order", so a word changes only if that makes more sense of it."""
    bare = _letters(word)
    if is_known(bare) or not any(map(str.islower, bare)):
        return word
    for ligature in (*ligatures, *_LIGATURES):
        for mended in (_replaced(word, odd, ligature), word.replace(odd, ligature)):
            if mended != word and is_known(_letters(mended)):
                return mended
    if odd.isascii():
        return word if odd.isalpha() and bare[0].isupper() else _replaced(word, odd, ligatures[0])  # "McCoy"
    return word.replace(odd, ligatures[0])


def _is_gibberish(text: str) -> bool:
    if _UNMAPPED.search(text) and _has_unmapped_words(text):
        return True
    lowered = text.lower()
    if len(text) > 80 and ("ti" not in text or "fi" not in text) and _has_lost_ligatures(lowered):
        return True
    common = sum(map(lowered.count, _COMMONEST_LETTERS))
    if common > 0.3 * len(text):
        return False
    if len(_ACCENTED.findall(text)) > max(0.5 * len(text), 20):
        return True
    # These letters are about 60% of any language in Latin script, and under 35% of text in scrambled codes.
    spelt = _NEEDS_NO_SPELLING.sub("", text)
    return len(spelt) >= 30 and len(set(spelt)) >= 14 and common < 0.36 * len(spelt) and not _has_known_words(text)


def _has_unmapped_words(text: str) -> bool:
    """One unmapped glyph standing alone is a bullet."""
    in_words = sum(len(_UNMAPPED.findall(word)) for word in text.split() if len(word) > 1)
    return in_words >= 2


def _has_lost_ligatures(lowered: str) -> bool:
    return any(not is_known(found) for found in _LOST_LIGATURE.findall(lowered))


def _has_known_words(text: str) -> bool:
    words = re.findall(r"[A-Za-z]{4,}", text)
    return sum(map(is_known, words)) > 0.25 * len(words)

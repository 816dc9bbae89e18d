"""Decodes the network's output (CTC) into the likeliest spelling of a word that it is unsure of."""

import re
from collections import defaultdict
from functools import lru_cache
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from lexdesk.reading.lexicon import is_known

Chances = NDArray[np.float32]  # a row for each step along a line, and a column for each character

_BEAM, _OUTPUTS_A_STEP = 16, 5
_LEAST_CHANCE = 0.002
# How much likelier a well-formed word is than one that is not. A name is often no known word, so it counts for less.
_WORD_ODDS, _NAME_ODDS = 300, 30
_AROUND_WORDS = "()[]“”‘’\"'.,;: "
_PUNCTUATED = re.compile(r"""[(\[]?["“‘]?(.+?)(?:['’][sS]?|\(s\))?[.,;]?["”’]?[)\]]?[.,;:]?""")
_NUMBER = re.compile(r"[$£€§]?\d+(?:[.,:/-]\d+)*(?:%|st|nd|rd|th|(?:\((?:[a-z]|[ivx]+|\d+)\))+)?")
_NUMERAL = re.compile(r"(?=.)x{0,3}(?:ix|iv|v?i{0,3})|[a-z]|(?:[a-z]\.)+[a-z]")
_SIGNS = re.compile(r"[&$§|—–-]|\*+|/s/")


@lru_cache(maxsize=20_000)
def is_well_formed(text: str) -> bool:
    """Known words, numbers or clause labels, in one case or capitalised, with ordinary punctuation around them."""
    found = _PUNCTUATED.fullmatch(text)
    if not found:
        return False
    core = found[1]
    if _NUMBER.fullmatch(core) or _SIGNS.fullmatch(core):
        return True
    if _NUMERAL.fullmatch(core.lower()) and (core.islower() or core.isupper()):
        return core != text or core == "a" or core.isupper()
    return all(_is_word(part) for part in re.split("[-/—]", core.removesuffix("-")))


def _is_word(part: str) -> bool:
    return part.isdecimal() or (is_known(part) and (part.isupper() or part[1:].islower()))


def best_spelling(chances: Chances, alphabet: list[str]) -> tuple[str, float]:
    """The spelling, which may be of several words, and the chance that its letters and digits are right."""
    weighed: dict[str, float] = defaultdict(float)
    for text, chance in _spellings(chances, alphabet).items():
        words = text.split()
        odds = _NAME_ODDS if _looks_like_a_name(text) else _WORD_ODDS
        weighed[" ".join(words)] += chance if words and all(map(is_well_formed, words)) else chance / odds
    best = max(weighed, key=weighed.__getitem__)
    alike = sum(chance for text, chance in weighed.items() if _letters(text) == _letters(best))
    share = alike / sum(weighed.values())
    return best, share if all(map(is_well_formed, best.split())) else share**2


def _letters(text: str) -> str:
    return text.strip(_AROUND_WORDS).replace("’", "'").lower()


def _looks_like_a_name(text: str) -> bool:
    core = text.strip(_AROUND_WORDS)
    return core.isalpha() and (core.istitle() or core.isupper())


def _spellings(chances: Chances, alphabet: list[str]) -> dict[str, float]:
    """A beam search over the network's outputs, in which a character may last several steps."""
    steps, codes = np.nonzero(chances >= np.sort(chances)[:, -_OUTPUTS_A_STEP, None].clip(_LEAST_CHANCE))
    options: dict[int, list[tuple[str, float]]] = defaultdict(list)
    for step, code, chance in zip(steps.tolist(), codes.tolist(), chances[steps, codes].tolist(), strict=True):
        options[step].append((alphabet[code], chance))
    beam = [(("", ""), 1.0)]  # the text so far with its last output, and their chance
    for outputs in options.values():
        grown: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in beam:
            for output, chance in outputs:
                grown[text if output == last else text + output, output] += so_far * chance
        beam = sorted(grown.items(), key=itemgetter(1), reverse=True)[:_BEAM]
        beam = [(state, chance / beam[0][1]) for state, chance in beam if chance > 1e-4 * beam[0][1]]
    spellings: dict[str, float] = defaultdict(float)
    for (text, _), chance in beam:
        spellings[text] += chance
    return spellings

"""Decodes the network's output (CTC) into the likeliest spelling of a word that it is unsure of."""

import re
from collections import defaultdict
from functools import lru_cache
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from lexdesk.reading.lexicon import is_known

Probabilities = NDArray[np.float32]  # a row for each step along a line, and a column for each character

_BEAM, _OUTPUTS_A_STEP = 16, 5
_LEAST_PROBABILITY = 0.002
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


def best_spelling(probabilities: Probabilities, alphabet: list[str]) -> tuple[str, float]:
    """The spelling, which may be of several words, and the probability that its letters and digits are right."""
    weighed: dict[str, float] = defaultdict(float)
    for text, probability in _spellings(probabilities, alphabet).items():
        words = text.split()
        odds = _NAME_ODDS if _looks_like_a_name(text) else _WORD_ODDS
        weighed[" ".join(words)] += probability if words and all(map(is_well_formed, words)) else probability / odds
    best = max(weighed, key=weighed.__getitem__)
    alike = sum(probability for text, probability in weighed.items() if _letters(text) == _letters(best))
    share = alike / sum(weighed.values())
    return best, share if all(map(is_well_formed, best.split())) else share**2


def _letters(text: str) -> str:
    return text.strip(_AROUND_WORDS).replace("’", "'").lower()


def _looks_like_a_name(text: str) -> bool:
    core = text.strip(_AROUND_WORDS)
    return core.isalpha() and (core.istitle() or core.isupper())


def _spellings(probabilities: Probabilities, alphabet: list[str]) -> dict[str, float]:
    """A beam search over the network's outputs, in which a character may last several steps."""
    steps, codes = np.nonzero(
        probabilities >= np.sort(probabilities)[:, -_OUTPUTS_A_STEP, None].clip(_LEAST_PROBABILITY)
    )
    options: dict[int, list[tuple[str, float]]] = defaultdict(list)
    for step, code, probability in zip(
        steps.tolist(), codes.tolist(), probabilities[steps, codes].tolist(), strict=True
    ):
        options[step].append((alphabet[code], probability))
    beam = [(("", ""), 1.0)]  # the text so far with its last output, and their probability
    for outputs in options.values():
        grown: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in beam:
            for output, probability in outputs:
                grown[text if output == last else text + output, output] += so_far * probability
        beam = sorted(grown.items(), key=itemgetter(1), reverse=True)[:_BEAM]
        beam = [(state, probability / beam[0][1]) for state, probability in beam if probability > 1e-4 * beam[0][1]]
    spellings: dict[str, float] = defaultdict(float)
    for (text, _), probability in beam:
        spellings[text] += probability
    return spellings

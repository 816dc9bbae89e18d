"""The network's habitual misreadings, where the context leaves one right answer."""

import re
from string import ascii_lowercase, ascii_uppercase

from lexdesk.reading.lexicon import is_known
from lexdesk.reading.ocr.words import ScanLine

_AS_DIGITS = str.maketrans("lI|]Oo", "111100")
_AS_NUMERAL = str.maketrans("l1|!", "IIII")
_NUMBER_WITH_LETTERS = re.compile(r"(?=.*\d)[($]?[\dlI|Oo]+(?:[.,/][\dlI|Oo]+)*[.,;)]*")
_SPOILED_CAPITAL_NUMERAL = re.compile(r"(?=.*[IVX]|l)[IVXl1|!]{1,5}[.:,]?")
_SPOILED_SMALL_NUMERAL = re.compile(r"\((?=.*[ivx])[ivxl1I]{2,5}\)[.,;]?")
BEFORE_NUMERALS = {"article", "section", "part", "schedule", "exhibit", "annex", "appendix"}
_AFTER_I = {"agree", "am", "have", "will", "shall", "hereby", "understand", "acknowledge", "certify", "may", "do"}
_NUMBERED = {"year", "month", "phase", "tier", "milestone"}
_MONTHS = "January February March April June July August September October November December"
_IN_A_WORD = [
    (re.compile(r"^[{\[](?=\w{1,4}\))"), "("),
    (re.compile(r"^(\(\w{1,4})[}\]]"), r"\1)"),
    (re.compile(r"\(\((\w{1,4}\))$"), r"(\1"),
    (re.compile(r"^(\(\w{1,4}\))[)_—-]+$"), r"\1"),
    (re.compile(r"^\(c?[©¢]c?\)?|^\(cc?¢\)"), "(c)"),
    (re.compile(r"[‘“\"']{2,}(?=\w)"), "“"),
    (re.compile(r"(?<=[\w.,])[’”\"']{2,}"), "”"),
    (re.compile(r"^(\(?“[^”\"]*\w[.,]?)[’'](?=\)?[.,;:]?$)"), r"\1”"),
    (re.compile(r"^(\(?)[‘'*](?=\w[^“]*[”\"])"), r"\1“"),
    (re.compile(r"(?<=[^\W_])[’'](?=\)[.,;:]?$)"), "”"),
    (re.compile(r"^([0-3]?\d,)(?=(?:19|20)\d\d\W*$)"), r"\1 "),
    (re.compile(r"^(the|to|of|and|or|any|shall)[-.,:](?=[A-Za-z]{3,}\W*$)"), r"\1 "),  # a speck in the space
    (re.compile(r"(?<=[\w)]),\.$"), "."),
    (re.compile(r"^[_~|]+(?=[^\W_]|[(“\",])|(?<=[^\W_]|[.,;:)])[_~|]+$"), ""),
]
# What was read, and what it may have been.
_LOOK_ALIKES = {
    **{"1": "li", "I": "l", "!": "l", "]": "l", "}": "l", "|": "l", "0": "oO", "rn": "m", "m": ["rn"], "é": "e"},
    **{"i": "lt", "l": "Iit", "t": "lf", "f": "t", "c": "e", "e": "c", "b": "h"},
    **{"q": "g", "a": "g", "v": "y", "n": "p"},  # an underline hides the tail
}
_LONG_WORD = 9  # letters; it is seldom one letter from another word by chance
_OFTEN_GLUED = ("of", "if", "to", "in", "is", "a", "an", "as", "at", "or", "and", "the", "it", "be", "by", "for")


def mend_line(line: ScanLine) -> None:
    for index, word in enumerate(line):
        before = line[index - 1].text.lower() if index else ""
        after = line[index + 1].text.lower() if index + 1 < len(line) else ""
        word.text = _mended(word.text, before, after, word.confidence)


def _mended(text: str, before: str, after: str, confidence: float) -> str:
    if confidence >= 90 and text.isalpha() and is_known(text) and len(text) > 2:
        return text
    if text in ("|", "l", "]", "1", "!") and (after in _AFTER_I or (before in BEFORE_NUMERALS and text != "1")):
        return "I"
    if text in ("|", "l", "]") and (after.rstrip(".,;") in ("year", "month", "day", "of") or before in _NUMBERED):
        return "1"
    if re.fullmatch(r"[0-3]?\d,(\d{4}\W*)?", after) and not is_known(text):
        return _as_month(text)
    if re.fullmatch(r"§\.?", text) and not after[:1].isdecimal() and confidence < 90:
        return "5" + text[1:]
    if _SPOILED_CAPITAL_NUMERAL.fullmatch(text) and (before in BEFORE_NUMERALS or _opens_clause(text, before)):
        return text.translate(_AS_NUMERAL)
    for pattern, replacement in _IN_A_WORD:
        text = pattern.sub(replacement, text)
    if before == "one" and re.fullmatch(r"\([lI|!i]\)", text):
        return "(1)"
    if _SPOILED_SMALL_NUMERAL.fullmatch(text):
        return re.sub("(?<!x)l|[1I]", "i", text)
    if not before and re.fullmatch(r"\d\d?([.,]\d\d?)+[.,]?", text) and after.strip('“"')[:1].isalpha():
        return text.replace(",", ".")
    if _NUMBER_WITH_LETTERS.fullmatch(text):
        return text.translate(_AS_DIGITS)
    if text.lower().rstrip(".,") == "ist":
        return "1" + text[1:]
    return _respelt(text) if confidence < (90 if len(text) < 6 else 96.5) else text


def _as_month(text: str) -> str:
    """If just one month differs from it by one letter."""
    months = [month for month in _MONTHS.split() if len(month) == len(text) and sum(map(str.__ne__, month, text)) == 1]
    return months[0] if len(months) == 1 else text


def _opens_clause(text: str, before: str) -> bool:
    return not before and len(text) > 2 and text.endswith(".") and not text.islower()


def _respelt(text: str) -> str:
    """Only an unknown word that one look-alike, or one missing space, makes known. A short name is left as read."""
    match = re.fullmatch(r"([(“\"]*)([\w|!\]]*[^\W\d_]{2}[\w|!\]}]*?)([.,;:)”\"]*)", text)
    if not match or is_known(word := match[2]) or _may_be_a_name(word):
        return text
    swapped = {
        word[:start] + meant + word[start + len(written) :]
        for written, meanings in _LOOK_ALIKES.items()
        for start in range(len(word))
        if word.startswith(written, start)
        for meant in meanings
    }
    if len(word) >= _LONG_WORD and word.isalpha() and not any(map(is_known, swapped)):
        letters = ascii_uppercase if word.isupper() else ascii_lowercase
        swapped = {word[:at] + letter + word[at + 1 :] for at in range(len(word) - 1) for letter in letters}
    readings = {each for each in swapped if is_known(each) and (each[1:].islower() or each.isupper())}
    readings = readings or {
        f"{word[: len(first)]} {rest}"
        for first in _OFTEN_GLUED
        if word.lower().startswith(first) and _stands_after(first, rest := word[len(first) :])
    }
    return match[1] + readings.pop() + match[3] if len(readings) == 1 else text


def _may_be_a_name(word: str) -> bool:
    return word.isalpha() and word[0].isupper() and word[0] != "I" and len(word) < (_LONG_WORD if word.isupper() else 6)


def _stands_after(first: str, rest: str) -> bool:
    """Some small words also start many longer ones, as in "inconclusive"."""
    is_prefix = first in ("a", "an", "be", "for", "in", "is")
    return rest in (*_OFTEN_GLUED, "any", "this", "such", "use") or (not is_prefix and len(rest) > 3 and is_known(rest))

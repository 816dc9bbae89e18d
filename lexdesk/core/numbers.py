"""Numbers as contracts spell them out: "one hundred and twenty", "twenty-first", "xiv"."""

import re

_ONES = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_FIRSTS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_TENTHS = _TENS.replace("ty", "tieth")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")
ONE_TO_TWENTY = (*_ONES.split(), "twenty")
_VALUES = {
    **{word: value for names in (_ONES, _FIRSTS) for value, word in enumerate(names.split(), 1)},
    **{word: 10 * value for names in (_TENS, _TENTHS) for value, word in enumerate(names.split(), 2)},
}


def _any_of(words: list[str]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + ")"


_JOIN = r"[ \-‐‑–]{0,3}"
_TEN = _any_of(_TENS.split())
UNDER_HUNDRED = rf"(?:{_TEN}(?:{_JOIN}{_any_of(_ONES.split()[:9])})?|{_any_of(_ONES.split())})"
CARDINAL = (
    rf"(?:{_any_of([*_ONES.split()[:9], 'a'])}{_JOIN}hundred(?:{_JOIN}(?:and{_JOIN})?{UNDER_HUNDRED})?|{UNDER_HUNDRED})"
)
ORDINAL = rf"(?:{_TEN}{_JOIN}{_any_of(_FIRSTS.split()[:9])}|{_any_of(_FIRSTS.split() + _TENTHS.split())})"
_WORD = re.compile(_any_of([*_VALUES, "hundred", "thousand"]))


def number(text: str) -> int:
    """The value of the digits in `text`, or else of its number words."""
    if digits := re.search(r"\d+", text):
        return int(digits[0])
    thousands = rest = 0
    for word in _WORD.findall(text.lower()):
        if word == "thousand":
            thousands, rest = 1000 * rest, 0
        elif word == "hundred":
            rest = 100 * (rest or 1)
        else:
            rest += _VALUES[word]
    return thousands + rest


def roman(value: int) -> str:
    """The Roman numeral in lower case, for 1 to 399."""
    return "c" * (value // 100) + _ROMAN_TENS[value // 10 % 10] + _ROMAN_UNITS[value % 10]

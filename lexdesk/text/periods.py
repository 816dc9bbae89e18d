"""Lengths of time that are put without a count and a unit: "annually", "the third anniversary", "net 30"."""

import re

from lexdesk.core.durations import Duration, DurationMention, find_durations
from lexdesk.core.numbers import CARDINAL, ORDINAL, number

_NTH = rf"(?P<count>{ORDINAL}|\d{{1,3}} ?(?:st|nd|rd|th))(?: ?\([^()]{{1,8}}\))?"
_COUNTED = {
    re.compile(rf"(?i)\b{_NTH}[ -](?:(?:year|annual) )?anniversary|\banniversary"): "Y",
    re.compile(rf"(?i)\b{_NTH} (?:(?:full|calendar|consecutive) ){{0,2}}month\b"): "M",
    re.compile(rf"(?i)\b{_NTH} (?:(?:full|contract|lease|agreement) ){{0,2}}year\b"): "Y",
    re.compile(rf"(?i)\b{_NTH}(?: (?:calendar )?day\b| of\b|$)"): "D",
}
_INSTALMENTS = re.compile(rf"(?i)\b({CARDINAL}|\d{{1,3}})\)?(?: \(\w+\))? (?:monthly|(annual|yearly))")
_NET = re.compile(r"(?i)\b(?:net|n/)[ -]?(\d{1,3})\b")
_BARE_COUNT = re.compile(rf"(?i)\W*({CARDINAL}|\d{{1,3}})(?: ?\(\d{{1,3}}\)?)?\W*")
_FREQUENCIES = {
    re.compile(r"(?i)fortnight"): Duration(14, "D"),
    re.compile(r"(?i)bienni"): Duration(2, "Y"),
    re.compile(r"(?i)trienni"): Duration(3, "Y"),
    re.compile(r"(?i)half[- ]year|semi-?annual|six[- ]month"): Duration(6, "M"),
    re.compile(r"(?i)quarter"): Duration(3, "M"),
    re.compile(r"(?i)(?<!bi)(?<!bi-)(?:annual|year(?!s\b)|annum|^(?:contract|lease) years$)"): Duration(1, "Y"),
    re.compile(r"(?i)(?<!bi)(?<!bi-)month(?!s\b)"): Duration(1, "M"),
    re.compile(r"(?i)(?<!bi)(?<!bi-)week(?!s\b)"): Duration(1, "W"),
}


def period_in(words: str, unit: str = "") -> DurationMention | None:
    """The length in words that are known to give one. `unit` is used for a bare number."""
    if found := find_durations(words):
        return found[0]
    for pattern, counted in _COUNTED.items():
        if match := pattern.search(words):
            return DurationMention(*match.span(), (Duration(number(match["count"] or "1"), counted),))
    if match := _INSTALMENTS.search(words):
        return DurationMention(*match.span(), (Duration(number(match[1]), "Y" if match[2] else "M"),))
    if match := _NET.search(words):
        return DurationMention(*match.span(), (Duration(int(match[1]), "D"),))
    if unit and (match := _BARE_COUNT.fullmatch(words)):
        return DurationMention(*match.span(), (Duration(number(match[1]), unit),))
    for pattern, length in _FREQUENCIES.items():
        if match := pattern.search(words):
            return DurationMention(*match.span(), (length,))
    return None

"""The ways in which people write a field's test, brought to the one that the parser reads: `name:<="60 days"`."""

import re
from collections.abc import Mapping

from lexdesk.core.fields import Field, ValueType
from lexdesk.core.places import place_named
from lexdesk.core.sums import parse_sum

_QUOTED = r'["“”„][^"“”„]*["“”„]?'
_SIGNS = {"≤": "<=", "=<": "<=", "≥": ">=", "=>": ">=", "=": "", "==": "", "!=": "", "≠": ""}
_SIGN = r"[<>!=]=|=[<>]|[<>=≤≥≠]"
_NAME = r"[A-Za-z_]\w*"
_PIECE = re.compile(
    rf"{_QUOTED}|(?<![^\s()])(?P<word>(?i:and|or|not))\b"
    rf"(?=[\s(]+(?:(?i:not)\s+)?[-(]*(?P<ahead>{_NAME})(?::| ?(?:{_SIGN})))"
    rf"|\b(?P<name>{_NAME})(?:(?::\s*|\s*)(?P<sign>{_SIGN})\s*|:(?P<gap> ?))"
)
_LIST = re.compile(rf"\(((?:{_QUOTED}|[^()\"“”„:])*)\)")
_IN_APOSTROPHES = re.compile(r"['‘]([^'‘’]+)['’](?![^\s)])")
_WORDS = re.compile(r'[^\s"“”„():]+')
_LENGTH = re.compile(r"(?i)\d+(?:\.\d+)? (?:calendar |business |working )?(?:day|week|month|year|wk|mo|yr|[dwmy])s?")
_MOST_WORDS = 5


def tidied(text: str, filters: Mapping[str, Field | None]) -> str:
    """`filters` has each name that may stand before a colon, with its field if it has one."""
    done, at = "", 0
    while match := _PIECE.search(text, at):
        done, at, name = done + text[at : match.start()], match.end(), (match["name"] or "").lower()
        if match["word"] and match["ahead"].lower() in filters:
            done += match["word"].upper()
        elif name not in filters:
            done += match[0]
        elif match["gap"] and (field := filters[name]) and field.id == name and field.value_type is ValueType.FLAG:
            is_answered = re.match(r"(?i)(?:yes|no|true|false)(?![^\s)])", text[at:])
            done += f"{name}:" if is_answered or "_" in name else f"{match['name']} "  # "Insurance: the Supplier ..."
        else:
            sign = match["sign"] or ""
            head = f"{'NOT ' * (sign in ('!=', '≠'))}{name}:{_SIGNS.get(sign, sign)}"
            test, length = _test(head, filters[name], text[at:])
            done, at = done + test, at + length
    return done + text[at:]


def _test(head: str, field: Field | None, rest: str) -> tuple[str, int]:
    """With the number of characters of `rest` that it stands for."""
    if listed := _LIST.match(rest):
        values = [
            value.strip(" \"“”„'") for value in re.findall(rf"\s*({_QUOTED}|.+?)\s*(?:,|\b(?i:or)\b|$)", listed[1])
        ]
        return "(" + (" " if head.startswith("NOT") else " OR ").join(
            f'{head}"{one}"' for one in values
        ) + ")", listed.end()
    if quoted := _IN_APOSTROPHES.match(rest):
        return f'{head}"{quoted[1]}"', quoted.end()
    ends = [word.end() for word in _WORDS.finditer(re.split(r'["“”„()]|\s\S*:', rest, maxsplit=1)[0])]
    for end in reversed(ends[1:_MOST_WORDS]):
        if field and _is_one_value(field, " ".join(rest[:end].split())):
            return f'{head}"{rest[:end]}"', end
    return head, 0


def _is_one_value(field: Field, words: str) -> bool:
    if field.value_type is ValueType.PLACES:
        return all(map(place_named, words.split(",")))
    if field.value_type is ValueType.DURATION:
        return _LENGTH.fullmatch(words.rpartition("..")[2]) is not None
    if field.value_type is ValueType.SUM:
        try:
            return all(map(parse_sum, words.split("..")))
        except ValueError:
            return False
    return words.casefold() in map(str.casefold, field.choices)

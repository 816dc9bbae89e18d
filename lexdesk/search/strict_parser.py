"""Parsing for a condition that nobody watches as it runs, such as a playbook's."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from lexdesk.core.fields import Field
from lexdesk.core.places import place_named
from lexdesk.search.loose_spellings import tidied
from lexdesk.search.parser import BARE, IN_CAPITALS, LONGEST_QUERY, QUOTED, QUOTES, SMALL_OPERATORS, Parser
from lexdesk.search.query import Filter, Node, Phrase, QueryError

_MEANT_AS_A_FIELD = re.compile(r"\b[A-Za-z]\w*(?=:| ?[<>=≤≥!])|\b[A-Za-z]+_\w+")
_STRAY_SIGN = re.compile(r"[|!]+|(?<![^\s(])(?:&+|[-−–](?!\S))")


def parse_strictly(text: str, filter_names: Mapping[str, Field | None]) -> Node:
    """All that `parse` would guess at or hint at is a QueryError."""
    if len(text) > LONGEST_QUERY:
        raise QueryError(f"A condition can be {LONGEST_QUERY:,} characters long at most.")
    text = tidied(text, filter_names)
    unquoted = re.sub(QUOTED, '""', text)
    if sum(map(text.count, QUOTES)) % 2 or unquoted.count("(") != unquoted.count(")"):
        raise QueryError("A quotation mark or a bracket is not closed.")
    for name in _MEANT_AS_A_FIELD.findall(re.sub(rf"(?<=:){BARE}", "", unquoted)):
        if name.lower() not in filter_names:
            close = get_close_matches(name.lower(), filter_names, 3, 0.5)
            raise QueryError(f"“{name}” is not a field." + f" Did you mean {' or '.join(close)}?" * bool(close))
        if not re.search(rf"\b{name}:", unquoted):
            raise QueryError(f"Write has:{name}, or {name}: and a value.")
    if stray := _STRAY_SIGN.search(unquoted):
        raise QueryError(f"“{stray[0].strip()}” means nothing there. Join tests with AND, OR and NOT.")
    if "?" in unquoted:
        raise QueryError("A question can't be a condition. Save it as a field, and write has: before its name.")
    parser = Parser(text, filter_names)
    if any(isinstance(one, Phrase) and not one.is_quoted and one.words in SMALL_OPERATORS for one in parser.tokens):
        raise QueryError(IN_CAPITALS)
    for first, joint, last in zip(parser.tokens, parser.tokens[1:], parser.tokens[2:], strict=False):
        is_law = isinstance(first, Filter) and first.name in ("law", "governing_law") and joint == "OR"
        if is_law and isinstance(last, Phrase) and (place := place_named(" ".join(last.words))):
            raise QueryError(f'Write law:"{place}". Without law: it is met wherever the contract mentions {place}.')
    condition = parser.everything()
    if parser.hints or condition is None:
        raise QueryError(" ".join(parser.hints) or "There is nothing in it to look for.")
    return condition

"""The names that a contract gives its parties: "Supplier", "Acme", "the Parties"."""

import re

from lexdesk.answers.values.parts import INSTRUMENT, Parts
from lexdesk.answers.values.party_cues import ROLE
from lexdesk.answers.values.wording import Range, Wording

_QUOTED = re.compile(r"(?<![\w.,])(?:\"|'')(?P<name>[^\"()\s][^\"()]{0,45}?)[,.]?(?:\"|''|(?=\)))")
_UNQUOTED = re.compile(
    r"(?i:hereinafter|hereafter),?(?: (?:referred to|called|known|designated))?(?: as)?(?: the)? "
    r"([A-Z][\w&-]*(?: [A-Z][\w&-]*){0,2})|\((?:the )?([A-Z][\w&-]*(?: [A-Z][\w&-]*){0,2})\)(?! [A-Z])"
)
_NOT_A_PARTY = re.compile(
    rf"(?i)(?:{INSTRUMENT}|term|part(?:y|ies)|act|shares|stock|services|products?|sec|notes|affiliates)$|\bdate\b"
)
_TRADING_NAME = re.compile(
    r"(?i:,? (?:d[/.]?b[/.]?a|[fa]/?k/?a|doing business as|trading as)[/.]?)(?: [A-Z\d][\w&'.-]*){1,5}(?:, Inc\.)?"
)
_ALL_PARTIES = re.compile(r"\"part(?:y|ies)[,.]?\"|as the parties")
_ROLE_LABEL = re.compile(rf"({ROLE}) ?: $")


def defined_names(wording: Wording, name: Range, end: int) -> list[Range]:
    """Those given between a party's name and `end`, the main one first."""
    places = [Range(*match.span("name")) for match in _QUOTED.finditer(wording.text, name.end, end)]
    if not places:
        places = [Range(*match.span(match.lastindex or 0)) for match in _UNQUOTED.finditer(wording.text, name.end, end)]
    if label := _ROLE_LABEL.search(wording.lower, max(name.start - 25, 0), name.start):
        places.append(Range(*label.span(1)))
    return [place for place in places if not _NOT_A_PARTY.search(wording[place])]


def with_trading_name(wording: Wording, name: Range) -> Range | None:
    match = _TRADING_NAME.match(wording.text, name.end)
    return match and Range(name.start, match.end())


def roles_in_opening(wording: Wording, parts: Parts) -> list[Range]:
    """A form defines its parties even where their names are left blank."""
    places = (Range(*match.span("name")) for match in _QUOTED.finditer(wording.text, *parts.preamble))
    return [place for place in places if re.fullmatch(rf"{ROLE}|you", wording.lower[place.start : place.end])]


def collective_name(wording: Wording, parts: Parts) -> Range | None:
    """The words that make them "the Parties"."""
    match = _ALL_PARTIES.search(wording.lower, *parts.preamble)
    return match and (brackets_around(wording, Range(*match.span())) or wording.sentence_at(match.start()))


def brackets_around(wording: Wording, place: Range) -> Range | None:
    start, end = wording.sentence_at(place.start)
    opened, closed = wording.text.rfind("(", start, place.start), wording.text.find(")", place.end, end)
    return Range(opened, closed + 1) if opened > wording.text.rfind(")", start, place.start) and closed > 0 else None

"""Typewriter underlining: a row of dashes under a heading, which would otherwise be read in mid-sentence."""

import re

from lexdesk.core.document import Style
from lexdesk.reading.page_text import Area, Run, Word

_DASHES = re.compile(r"[-=]+")


def without_typed_rules(lines: list[Run]) -> list[Run]:
    kept: list[Run] = []
    for line in lines:
        if not _is_rule(line):
            kept.append(line)
        elif kept and -line[0].size < line[0].y0 - kept[-1][0].y1 < 0.7 * line[0].size:
            kept[-1] = [_underlined(word, line) for word in kept[-1]]
    return kept


def typed_rules(runs: list[Run]) -> list[Area]:
    """Those long enough to sign on."""
    dashes = (word for run in runs if run[0].text[0] == "-" and _is_rule(run) for word in run if len(word.text) > 12)
    return [Area(one.x0, (one.y0 + one.y1) / 2, one.x1, (one.y0 + one.y1) / 2) for one in dashes]


def _is_rule(line: Run) -> bool:
    if line[0].text[:1] not in "-=":
        return False
    return all(_DASHES.fullmatch(word.text) for word in line) and any(len(word.text) >= 3 for word in line)


def _underlined(word: Word, rule: Run) -> Word:
    """Its box takes in the dashes, or the row they leave would look like the space between two paragraphs."""
    if any(dashes.x0 <= (word.x0 + word.x1) / 2 <= dashes.x1 for dashes in rule):
        return word._replace(style=word.style | Style.UNDERLINE, y1=rule[0].y1)
    return word

"""Choices made without tick boxes, by a typed round button or by circling words. They are given boxes."""

import re
from itertools import pairwise

from lexdesk.core.tick_marks import TICKED, UNTICKED
from lexdesk.reading.lines import rows_of
from lexdesk.reading.page_text import Area, Run, Word

ASKS_TO_CIRCLE = re.compile(r"(?i)\(circle|\bcircle (?:one|as|the|which|your|an?|appropriate)\b|please circle")
_EMPTY, _FILLED = "○◯⚪〇", "◉⦿●⬤🔘"
_BUTTON = re.compile(f"[{_EMPTY}]")
_BETWEEN_OPTIONS = ("/", "or", "|")
_LONGEST_OPTION = 6  # words


def with_typed_buttons(runs: list[Run], text: str) -> list[Run]:
    """Lists have such bullets too, but never a filled one in line with empty ones."""
    if not _BUTTON.search(text):
        return runs
    buttons = [word for run in runs for word in run if word.text[0] in _EMPTY + _FILLED]
    boxes: dict[Word, str] = {}
    for chosen in (word for word in buttons if word.text[0] in _FILLED):
        column = [one for one in buttons if abs(one.x0 - chosen.x0) < 2]
        for own in (column, [one for one in buttons if abs(one.y0 - chosen.y0) < 2]):
            if 2 * sum(one.text[0] in _FILLED for one in own) <= len(own):
                boxes |= {one: TICKED if one.text[0] in _FILLED else UNTICKED for one in own}
    return [[part for word in run for part in (_boxed(word, boxes[word]) if word in boxes else [word])] for run in runs]


def _boxed(word: Word, box: str) -> Run:
    if len(word.text) == 1:
        return [word._replace(text=box)]
    edge = min(word.x0 + 0.8 * word.size, word.x1)
    return [word._replace(text=box, x1=edge), word._replace(text=word.text[1:], x0=edge)]


def with_circled_choices(runs: list[Run], loops: list[Area]) -> list[Run]:
    """Only on a page that asks for it, since words are also circled to stress them."""
    marked: dict[Word, str] = {}
    for row in rows_of(runs):
        words = sorted((word for run in row for word in run), key=lambda word: word.x0)
        if not any(_is_circled(word, loops) for word in words):
            continue
        options = _options(words)
        chosen = [_is_circled(option[len(option) // 2], loops) for option in options]
        if any(chosen) and not all(chosen) and all(len(option) <= _LONGEST_OPTION for option in options):
            marked |= {
                one[0]: TICKED if is_chosen else UNTICKED for one, is_chosen in zip(options, chosen, strict=True)
            }
    return [[part for word in run for part in _after_box(word, marked.get(word))] for run in runs]


def _after_box(word: Word, box: str | None) -> Run:
    return [word._replace(text=box, x0=word.x0 - 2, x1=word.x0 - 1), word] if box else [word]


def _is_circled(word: Word, loops: list[Area]) -> bool:
    x, y = (word.x0 + word.x1) / 2, (word.y0 + word.y1) / 2
    return any(loop.x0 < x < loop.x1 and loop.y0 < y < loop.y1 for loop in loops)


def _options(words: Run) -> list[Run]:
    """After the question, parted by strokes or gaps."""
    asks = (at + 1 for at, word in enumerate(words[:-2]) if word.text.endswith((":", "?", "one)")))
    words = words[max(asks, default=0) :]
    options = [[words[0]]]
    for before, word in pairwise(words):
        if before.text in _BETWEEN_OPTIONS or word.x0 - before.x1 > word.size:
            options.append([])
        options[-1].append(word)
    options = [[word for word in option if word.text not in _BETWEEN_OPTIONS] for option in options]
    return [option for option in options if option and not ASKS_TO_CIRCLE.match(option[0].text)]

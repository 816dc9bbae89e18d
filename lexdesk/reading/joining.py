"""Pieces of one line joined into words: changes of style in mid-word, footnote marks, values typed over blanks."""

import re
from collections.abc import Callable
from itertools import pairwise
from operator import attrgetter

from lexdesk.core.document import Style
from lexdesk.reading.lexicon import is_known
from lexdesk.reading.page_text import Run, Word

_FOOTNOTE_MARK = re.compile(r"(?:[\[(]?\d{1,3}[\])]?,?){1,4}|\(?(?:[a-z]|[ivx]{2,4})\)?")
_TAKES_EXPONENT = re.compile(r"(?:(?<![A-Za-z])(?:[ckm]?m|ft|yd)|[x×]10)$")
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BLANK = re.compile(r"(.*?)(_{2,}|\.{6,}|…{3,})(.*)")
_BLANKS = ("__", "......", "………")
_SHIFTED = int(Style.SUPERSCRIPT | Style.SUBSCRIPT)
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_SLASHES = ("/", "⁄", "∕")


def _touch(left: Word, right: Word) -> bool:
    return -0.4 < (right.x0 - left.x1) / max(min(left.size, right.size), 1) < 0.05


def _touch_as_one_word(left: Word, right: Word) -> bool:
    """Separately placed runs may touch and still be two words, as a clause's number and its heading often do."""
    return _touch(left, right) and (
        right.text[0] in ",.;:)]”’%"
        or left.text[-1:] in ("", *"([“$")
        or (left.text.isdecimal() and right.text[0].isdecimal())
        or (is_known(word := (left.text + right.text).strip("“”(),.;:")) and not word.isupper())
    )


def join_runs(runs: list[Run], are_one_word: Callable[[Word, Word], bool] = _touch) -> Run:
    """Runs of one line, given left to right. A piece without text, left by struck letters, bridges its neighbours."""
    joined = list(runs[0])
    for index in range(1, len(runs)):
        run, last = runs[index], joined[-1]
        first = run[0]
        touching = are_one_word(last, first)
        if first.size < 0.9 * last.size and first.x0 - last.x1 < 0.6 * last.size:
            after = run[1] if len(run) > 1 else runs[index + 1][0] if index + 1 < len(runs) else None
            first, touching = _as_script(first, joined, after, touching)
        elif last.size < 0.9 * first.size and _is_raised(last, first) and not first.text.startswith(_SLASHES):
            joined[-1] = last._replace(style=last.style | Style.SUPERSCRIPT)
            touching = touching and not first.text[:1].isalnum()
        if touching:
            joined[-1] = _glued(last, first)
        else:
            joined.append(first)
        joined += run[1:]
    return joined


def join_row(runs: list[Run]) -> Run:
    """Runs that share a row, in any order. They may lie over one another."""
    if len(runs) == 1:
        return runs[0]
    runs = sorted(runs, key=lambda run: run[0].x0)
    if any(right[0].x0 < left[-1].x1 - 0.4 * right[0].size for left, right in pairwise(runs)):
        return _interleaved(runs)
    return [word for word in join_runs(runs, _touch_as_one_word) if word.text]


def _is_raised(small: Word, base: Word) -> bool:
    return base.baseline - small.baseline > 0.15 * base.size


def _as_script(small: Word, before: Run, after: Word | None, touching: bool) -> tuple[Word, bool]:
    """A small piece after a larger one, and whether it belongs to that word."""
    base = before[-1]
    if small.baseline - base.baseline > 0.08 * base.size:
        return small._replace(style=small.style | Style.SUBSCRIPT), touching
    if not _is_raised(small, base):
        return small, touching
    small = small._replace(style=small.style | Style.SUPERSCRIPT)
    if after and after.text.startswith(_SLASHES):
        return small._replace(size=base.size, y0=base.y0, y1=base.y1), False  # the top of a fraction
    if small.text.isdecimal() and _TAKES_EXPONENT.search("".join(word.text for word in before[-2:])[-12:]):
        return small._replace(text=small.text.translate(_RAISED_DIGITS)), True
    if _FOOTNOTE_MARK.fullmatch(small.text):
        return small._replace(text=""), True  # kept in any form, it would turn "30 days" into 301 days or into 1
    return small, touching or _touch(base, small) or (base.text[-1:].isdecimal() and small.text in _ORDINAL_ENDINGS)


def _glued(left: Word, right: Word) -> Word:
    """The longer piece gives the style, so a bold term stays bold inside plain quotation marks."""
    longer = sum(map(str.isalnum, right.text)) > sum(map(str.isalnum, left.text)) and not right.style & _SHIFTED
    model = right if longer or not left.text else left
    if not (left.style | right.style) & _SHIFTED and left.size > model.size and left.text:
        model = model._replace(size=left.size, y0=left.y0, y1=left.y1)  # small capitals
    return model._replace(text=left.text + right.text, x0=left.x0, x1=max(left.x1, right.x1))


def _interleaved(runs: list[Run]) -> Run:
    """A value takes the place of the blank it is typed on. A word printed twice in one place is kept once."""
    pieces = [(piece, index) for index, run in enumerate(runs) for word in run for piece in _split_at_blanks(word)]
    kept = [
        piece
        for piece, index in pieces
        if not piece.text.startswith(_BLANKS)
        or not any(other != index and _fills(value, piece) for value, other in pieces)
    ]
    words: Run = []
    for word in sorted(kept, key=lambda word: word.x1 if word.text[0] != "%" and _is_closing(word.text) else word.x0):
        last = words[-1] if words else None
        if last and last.text == word.text and abs(word.x0 - last.x0) < 0.15 * word.size:
            continue
        if last and _run_together(last, word):
            words[-1] = _glued(last, word)
        else:
            words.append(word)
    return sorted(words, key=attrgetter("x0"))


def _fills(value: Word, blank: Word) -> bool:
    return not value.text.startswith(_BLANKS) and min(value.x1, blank.x1) - max(value.x0, blank.x0) > 0.3 * value.size


def _run_together(left: Word, right: Word) -> bool:
    is_year = left.text in ("19", "20") and re.fullmatch(r"\d\d", right.text) and right.x0 - left.x1 < left.size
    abuts = abs(right.x0 - left.x1) < 0.02 * left.size and "__" in left.text + right.text
    return bool(is_year or abuts or left.text in ("$", "£", "€", "(") or _is_closing(right.text))


def _is_closing(text: str) -> bool:
    return text[0] in ",.;:)%" and not text.startswith(_BLANKS)


def _split_at_blanks(word: Word) -> Run:
    """The word "20__," as "20", "__" and ",". Its letters are taken to be equally wide."""
    pieces, x0, rest = [], word.x0, word.text
    step = (word.x1 - word.x0) / len(rest)
    while rest:
        found = _BLANK.fullmatch(rest)
        before, blank, rest = found.groups() if found else (rest, "", "")
        for text in filter(None, (before, blank)):
            pieces.append(word._replace(text=text, x0=x0, x1=x0 + step * len(text)))
            x0 += step * len(text)
    return pieces

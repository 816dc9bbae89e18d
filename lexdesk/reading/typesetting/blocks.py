"""What every converter hands to the typesetter: passages of simple HTML, tables and pictures."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape, unescape
from typing import NamedTuple

from lexdesk.core.document import Caution
from lexdesk.reading.cautions import REDACTION_MARK

NARROWEST_PICTURE = 72  # points; less is a bullet, an icon or a seal
PAGE_NUMBER, PAGE_COUNT = "\ue000", "\ue001"  # stand in headers and footers until the numbers are known
_EMOJI = re.compile("[\U0001f000-\U0001faff]")  # MuPDF writes these with the codes of Greek letters
_LONG_WORD = 60
_LONG_BLANK = re.compile(r"([_.…*=-])\1{36,}")
_UNPRINTED = re.compile("[\0-\x08\x0b-\x1f\u00ad\ufeff\ufffc]")
_SPLIT_REDACTION = re.compile(rf"{re.escape(REDACTION_MARK)}((?:<[^>]*>)*){re.escape(REDACTION_MARK)}")
_LONGER_THAN_ANY_LINE = re.compile(r"([^ \n]{200})")
# Chinese and Japanese have no spaces, and must be free to break.
_BREAKABLE_WORD = re.compile(r"(?<!\S)(?=\S*?(?:[-/|…‐-—]|[^\w\s&;]\S))[!-\u2dff]+(?![^ \n\u00a0])")


class Passage(NamedTuple):
    """Paragraphs of running text."""

    html: str


class HtmlCell(NamedTuple):
    html: str
    width: float = 1.0  # relative to the others in its row


class HtmlTable(NamedTuple):
    rows: list[list[HtmlCell]]


class Picture(NamedTuple):
    """Its size is in points."""

    content: bytes
    width: float
    height: float


class Unread(NamedTuple):
    """Something that a person would see here, and that can't be shown. `what` starts a sentence."""

    what: str


class PageBreak:
    pass


Block = Passage | HtmlTable | Picture | Unread | PageBreak


@dataclass
class Part:
    """Pages of one size. `furniture` has the header and footer for "default" pages, and for "first" or "even" ones."""

    blocks: list[Block] = field(default_factory=list)
    width: float = 612
    height: float = 792
    margin: float = 72
    furniture: dict[str, tuple[str, str]] = field(default_factory=dict)


class Draft(NamedTuple):
    """A whole file, ready to be typeset."""

    parts: list[Part]
    cautions: tuple[Caution, ...] = ()


def span(text: str, size: float, tags: Iterable[str] = ()) -> str:
    """Text in one style. A row of dots or underscores is cut to what fits in a table's cell."""
    html = as_html(_LONG_BLANK.sub(lambda blank: blank[0][:36], _UNPRINTED.sub("", text))).replace("\n", "<br>")
    for tag in filter(None, tags):
        html = f"<{tag}>{html}</{tag}>"
    return f'<span style="font-size: {size:g}pt">{html}</span>'


def joined_redactions(html: str) -> str:
    """One mark for a bar that covers text in several styles."""
    while REDACTION_MARK in html and _SPLIT_REDACTION.search(html):
        html = _SPLIT_REDACTION.sub(rf"{REDACTION_MARK}\1", html)
    return html


def breakable(text: str) -> str:
    """A line of words with no-break spaces between them all would not fit on the page."""
    return text.replace("\u00a0", " ")


def as_html(text: str) -> str:
    """Lines break only at spaces. A word of over 200 characters is parted, as MuPDF takes quadratic time over it."""
    text = _EMOJI.sub("", text)
    text = escape(_LONGER_THAN_ANY_LINE.sub(r"\1 ", text) if len(text) > 200 else text, quote=False)
    return _BREAKABLE_WORD.sub(_kept_whole, text)


def _kept_whole(word: re.Match[str]) -> str:
    """A long web address is made smaller, or its whole page would be."""
    if len(word[0]) > _LONG_WORD and "/" in word[0]:
        return f'<nobr style="font-size: {100 * _LONG_WORD // len(word[0])}%">{word[0]}</nobr>'
    return f"<nobr>{word[0]}</nobr>"


def as_text(html: str) -> str:
    return unescape(re.sub("<[^>]*>", "", re.sub("</p>|<br>", "\n", html)))

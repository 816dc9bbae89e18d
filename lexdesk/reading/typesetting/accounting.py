"""Checks that every word handed to the typesetter came back from its pages."""

import re
import unicodedata
from collections import Counter, defaultdict

from lexdesk.core.document import Caution
from lexdesk.reading.cautions import unread
from lexdesk.reading.page_text import PageText
from lexdesk.reading.typesetting.blocks import as_text
from lexdesk.reading.typesetting.flow import SetText

_RAISED = re.compile("<sup>.*?</sup>")  # footnote marks are left out on purpose
_UNCOUNTED = re.compile("[⁰¹²³⁴-⁹\u200b-\u200f\u2060\ufeff]")
_TOKEN = re.compile(r"[A-Za-z]+|[0-9]+|\w(?<!_)")  # letter by letter in scripts whose lines break anywhere


def lost_words(texts: list[SetText], pages: list[PageText]) -> tuple[Caution, ...]:
    """Each text takes its words from those read on its pages, so that a repeated word can't hide a loss."""
    read: dict[int, Counter[str]] = defaultdict(Counter)
    for page in pages:
        read[page.page.number] = _tokens(" ".join([word.text for run in page.runs for word in run]))
    where: set[int] = set()
    for text in sorted(texts, key=lambda text: (text.last_page > text.first_page, text.first_page)):
        wanted = _tokens(as_text(_RAISED.sub(" ", text.html)))
        numbers = range(text.first_page, text.last_page + 1)
        for number in numbers:
            found = wanted & read[number]
            wanted.subtract(found)
            read[number].subtract(found)
        if wanted.total():
            where.update(numbers)
    return (unread("Some of the text", *sorted(where)),) if where else ()


def _tokens(text: str) -> Counter[str]:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞™℠ªº]", " ", _UNCOUNTED.sub("", text)))
    return Counter([token for token in _TOKEN.findall(text) if token not in ("x", "X")])  # [x] is read as a tick

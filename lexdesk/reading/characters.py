"""Characters as a person would type them, whichever look-alike a font or word processor used."""

import re
import unicodedata
from functools import cache

from lexdesk.reading.page_text import Word

_PLAIN = str.maketrans(
    {"\u00ad": "-", "\u2010": "-", "\u2011": "-", "\u2044": "/", "\u2215": "/"}  # a soft hyphen in a PDF is painted
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}  # ligatures
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | dict.fromkeys(map(chr, (*range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000)), " ")
)
_TYPED_FOOTNOTE_MARK = re.compile(r"(?:(?<=[\d%.,;:)”])(?<![x×]10)|(?<=[a-z]{3}))[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?![/⁰¹²³⁴⁵⁶⁷⁸⁹])")
_UNUSUAL = re.compile(r"[^ -~“”‘’–—§]")
_SYMBOL_AREA = range(0xF020, 0xF100)  # where symbol fonts keep their glyphs
_TICK_BOXES = dict.fromkeys(b"\xa8opqr", "☐") | dict.fromkeys(b"\xfe\xfdx", "☒") | {0xFC: "✓"}
_TICKS = dict.fromkeys("3456", "✓") | dict.fromkeys("78", "✗")


def is_plain(text: str, font: str) -> bool:
    return (text.isascii() or not _UNUSUAL.search(text)) and not _is_pictorial(font)


def plain_word(word: Word) -> list[Word]:
    """Usually one word, but none if it was all invisible, and several if it held unusual spaces."""
    if word.text and is_plain(word.text, word.font):
        return [word]
    text = unicodedata.normalize("NFC", word.text).translate(_PLAIN)
    text = _TYPED_FOOTNOTE_MARK.sub("", symbol_text(text, word.font))
    step = (word.x1 - word.x0) / max(len(text), 1)
    return [
        word._replace(text=found[0], x0=word.x0 + step * found.start(), x1=word.x0 + step * found.end())
        for found in re.finditer(r"\S+", text)
    ]


@cache
def _is_pictorial(font: str) -> bool:
    return "ding" in font.lower() or font.lower().startswith("zadb")


def symbol_text(text: str, font: str) -> str:
    """Bullets and tick boxes in place of the private codes that symbol fonts use."""
    if _is_pictorial(font):  # a glued word has only one of its fonts
        return _picture(text[0], font.lower()) + text[1:] if text else text
    if len(text) == 1 and ord(text) in (0xB7, 0xF0A7, 0xF0B7, 0xF0D8):
        return "•"
    return "".join(chr(ord(char) & 255) if ord(char) in _SYMBOL_AREA else char for char in text)


def _picture(char: str, font: str) -> str:
    code = ord(char)
    if code > 255 and code not in _SYMBOL_AREA and char != "\ufffd":
        return char
    if code & 255 == 32:
        return " "
    return _TICK_BOXES.get(code & 255, "•") if "wing" in font else _TICKS.get(char, "•")

"""Headings, on a line of their own or run in before the first sentence."""

import re
from itertools import takewhile

from lexdesk.core.document import Document, Span
from lexdesk.sections.paragraphs import Paragraph
from lexdesk.sections.rows import EMPHASIS
from lexdesk.sections.wording import FORM_LABEL, ending, has_verb, is_title_case

_LONGEST = 16  # words
_PUNCTUATION = " .:-–—_"
_RUN_IN = re.compile(r"(.{2,130}?)(?:(?<!\b[A-Z])(?<!\bNo)(?<!\bInc)(?<!\bLtd)\.(?= |[A-Z(])|:| [-–—]+ |—)")
_TYPED_UNDERLINE = re.compile(r" ?[-=_]{3,}")
_DEFINED_TERM = re.compile(r"(?:(?:The terms?|An?|The) )?[“\"‘']([^”\"]{1,70}?)[,.]?(?:[”\"]|[’'](?= ))")
_DEFINES = re.compile(r"(?<=[”\"]):|\b(?:means?|meanings?|refers? to|is defined|includes?)\b")
_NOT_A_HEADING = re.compile(
    r"(?i:now,? therefore|in witness|whereas\b.|attn|attention|tel\b|fax|e-?mail|phone|dear |mr\.|ms\.|and$|between$)"
    r"|.*(?:\b(?:Inc|INC|LLC|Ltd|LTD|L\.P|Corp|CORP)\b|\d{4}|@|\$)"
)


def find_heading(document: Document, paragraph: Paragraph) -> None:
    text = _TYPED_UNDERLINE.sub("", paragraph.wording[:400]).lstrip(_PUNCTUATION).rstrip()
    if not text:
        paragraph.is_only_heading = paragraph.number is not None
    elif (term := _DEFINED_TERM.match(text)) and _DEFINES.search(text, term.end(), term.end() + 80):
        paragraph.heading, paragraph.defines = term[1].strip(), True
    elif text[0].islower() or text[0] in "([*" or FORM_LABEL.match(text):
        return
    elif run_in := _run_in(document, paragraph, text):
        paragraph.heading = run_in
    elif _stands_alone(paragraph, text):
        paragraph.heading, paragraph.is_only_heading = text.rstrip(_PUNCTUATION), True


def _stands_alone(paragraph: Paragraph, text: str) -> bool:
    row, count = paragraph.lines[-1].row, text.count(" ") + 1
    if count > _LONGEST or row.cells > 1 or ending(text) in (";", ",", "and", "minor") or _NOT_A_HEADING.match(text):
        return False
    if has_verb(text) and (count > 7 or not is_title_case(text)):
        return False
    if paragraph.number and paragraph.number.printed:
        return is_title_case(text) or bool(row.whole_style) or (count <= 6 and text[-1].isalpha())
    marked = bool(row.whole_style) or text.isupper() or paragraph.first.is_centred
    if paragraph.number or not text[0].isalpha():
        return False
    return (is_title_case(text) and (marked or len(paragraph.lines) == 1)) or (marked and text[-1].isalpha())


def _run_in(document: Document, paragraph: Paragraph, text: str) -> str:
    emphasised = _emphasised_opening(document, paragraph)
    match = _RUN_IN.match(text)
    if match and len(text) > match.end() + 1:
        phrase, rest = match[1].strip(_PUNCTUATION), text[match.end() :]
        count = phrase.count(" ") + 1
        if count > _LONGEST or _NOT_A_HEADING.match(phrase) or (is_title_case(rest) and len(rest) < 50):
            return ""
        if emphasised and abs(len(emphasised) - len(phrase)) <= 2:
            return phrase
        if is_title_case(phrase) and not (has_verb(phrase) and count > 5):
            return phrase if paragraph.number or count <= 6 else ""
        if paragraph.number and count <= 5 and not has_verb(phrase) and text[match.end() - 1] == ".":
            return phrase
    follows = text[len(emphasised) :].lstrip()[:1]
    opens_sentence = follows.isupper() and text.startswith(emphasised) and is_title_case(emphasised)
    return emphasised if paragraph.number and opens_sentence and not _NOT_A_HEADING.match(emphasised) else ""


def _emphasised_opening(document: Document, paragraph: Paragraph) -> str:
    """The bold, italic or underlined words that open a paragraph which then goes on without them."""
    style = paragraph.first.row.opening_style
    span = paragraph.spans[0]
    start = span.start + len(paragraph.text) - len(paragraph.wording)
    if not style or start >= span.end:
        return ""
    words = document.words_in(Span(start, span.end))[: _LONGEST + 1]
    styles = (words["style"] & EMPHASIS.value).tolist()
    count = len(list(takewhile(lambda other: other & style == style, styles)))
    if not 0 < count < len(styles):
        return ""
    return document.text_of([Span(start, int(words["end"][count - 1]))]).strip(_PUNCTUATION)

"""Headings, on a line of their own or run in before the first sentence."""

import re
from itertools import takewhile

from lexdesk.core.document import Document, Span
from lexdesk.sections.paragraphs import Paragraph
from lexdesk.sections.rows import EMPHASIS
from lexdesk.sections.text_shape import FORM_LABEL, ending, ends_in_minor_word, has_verb, is_label, is_title_case

_LONGEST = 16  # words
_PUNCTUATION = " .:-–—_"
_RUN_IN = re.compile(r"(.{2,130}?)(?:(?<![ .][A-Z])(?<!\bNo)(?<!\bInc)(?<!\bLtd)\.(?= |(?!COM\b)[A-Z(])|:| [-–—]+ |—)")
_TYPED_UNDERLINE = re.compile(r" ?[-=_]{3,}")
_DEFINED_TERM = re.compile(r"(?:(?:The terms?|An?|The) )?[“\"‘']([^”\"]{1,70}?)[,.]?(?:[”\"]|[’'](?= ))")
_DEFINES = re.compile(r"(?<=[”\"]):|\b(?:means?|meanings?|refers? to|is defined|definition|includes?)\b")
_UNQUOTED_TERM = re.compile(r"([A-Z](?:(?! - )[\w ’'/()-]){1,50}?):? (?:shall )?(?:means?\b|ha(?:s|ve) the meaning)")
_SENTENCE_OPENING = re.compile(
    r"(?i:now,? therefore|in witness|whereas\b.|and$|between$|in (?:the )?(?:case|event|consideration) of (?:an?|the) )"
    r"|(?:Notwithstanding|Subject to|The provisions of) |(?:Section|Article|Clause)s? [\dIVX]+\b.* of the .*Agreement"
)
_ADDRESS_LINE = re.compile(
    r"(?i:attn|attention|(?:tel|telephone|phone|fax|facsimile|mobile|e-?mail)\b|dear |(?:mr|ms|dr)\b|re$|see |if to "
    r"|(?:with )?(?:an? )?cop(?:y|ies) to|to (?:the )?\w+:)|.*(?:\d{4}|@)"
)
_COMPANY_OR_SUM = re.compile(r"\b(?:Inc|INC|LLC|LLP|Ltd|LTD|L\.P|Corp|CORP|GmbH)\b|\$")
_BRAND_NAME = re.compile(r"[a-z]{1,3}[A-Z]\w")  # "eBay"
_LONG_WORD = re.compile(r"[^\W\d_]{3}")
_YEAR = re.compile(r", \d{4}")
_LEAST_SENTENCE = 12  # words


def find_headings(document: Document, paragraphs: list[Paragraph]) -> None:
    for paragraph in paragraphs:
        _find_heading(document, paragraph)
    following = None
    for position in reversed(range(len(paragraphs))):
        paragraph = paragraphs[position]
        is_idle = paragraph.is_only_heading and not paragraph.number and not _heads(paragraph, following)
        if is_idle and not (position and _awaits_name(paragraphs[position - 1])):
            paragraph.heading, paragraph.is_only_heading = "", False
        following = paragraph


def _heads(heading: Paragraph, following: Paragraph | None) -> bool:
    """Whether a short line is a heading. If only short lines follow, it is in an address, a form or a list."""
    if following is None:
        return False
    row, next_row = heading.first.row, following.first.row
    if following.is_prose or has_verb(following.text) or (following.number and not following.number.is_bare):
        return True
    if (
        following.is_only_heading
        or next_row.cells > 1
        or (next_row.word_count > 6 and not is_title_case(next_row.text))
    ):
        return _is_marked(heading) or (next_row.cells == 1 and next_row.word_count >= _LEAST_SENTENCE)
    if row.whole_style and not next_row.whole_style:  # as a cover sheet's label stands over its value
        return True
    return bool(following.heading or following.number)


def _awaits_name(paragraph: Paragraph) -> bool:
    return is_label(paragraph.text) or (paragraph.number is not None and not paragraph.wording.strip(_PUNCTUATION))


def _is_marked(paragraph: Paragraph) -> bool:
    return bool(paragraph.lines[-1].row.whole_style) or paragraph.text.isupper() or paragraph.first.is_centred


def _is_ruled_out(paragraph: Paragraph, phrase: str) -> bool:
    if _SENTENCE_OPENING.match(phrase) or _COMPANY_OR_SUM.search(phrase) or ends_in_minor_word(phrase):
        return True
    is_clause = paragraph.number and paragraph.number.printed and not paragraph.number.is_bare
    return not is_clause and _ADDRESS_LINE.match(phrase) is not None


def _find_heading(document: Document, paragraph: Paragraph) -> None:
    text = _TYPED_UNDERLINE.sub("", paragraph.wording[:400]).lstrip(_PUNCTUATION).rstrip()
    if not text:
        paragraph.is_only_heading = paragraph.number is not None
    elif (term := _DEFINED_TERM.match(text)) and _DEFINES.search(text, term.end(), term.end() + 80):
        paragraph.heading, paragraph.defines = term[1].strip(), True
    elif (term := _UNQUOTED_TERM.match(text)) and is_title_case(term[1]) and not has_verb(term[1]):
        paragraph.heading, paragraph.defines = term[1], True
    elif (text[0].islower() and not _BRAND_NAME.match(text)) or text[0] in "([*" or FORM_LABEL.match(paragraph.text):
        return
    elif run_in := _run_in(document, paragraph, text):
        paragraph.heading = run_in
    elif _stands_alone(paragraph, text):
        paragraph.heading, paragraph.is_only_heading = text.rstrip(_PUNCTUATION), True


def _stands_alone(paragraph: Paragraph, text: str) -> bool:
    row, count = paragraph.lines[-1].row, text.count(" ") + 1
    if count > _LONGEST or row.cells > 1 or ending(text) in (";", ",", "and", "minor"):
        return False
    leads_in = text.endswith(":") and not text.isupper() and (ends_in_minor_word(text[:-1]) or has_verb(text))
    if leads_in or _is_ruled_out(paragraph, text) or not (paragraph.number or _LONG_WORD.search(text)):
        return False
    if (has_verb(text) and (count > 7 or not is_title_case(text))) or (count > 7 and _YEAR.search(text)):
        return False
    if paragraph.number and paragraph.number.printed:
        return is_title_case(text) or bool(row.whole_style) or (count <= 6 and text[-1].isalpha())
    marked = _is_marked(paragraph)
    if paragraph.number or not text[0].isalpha():
        return False
    return (is_title_case(text) and (marked or len(paragraph.lines) == 1)) or (marked and text[-1].isalpha())


def _run_in(document: Document, paragraph: Paragraph, text: str) -> str:
    if text[:8].lower().startswith(("whereas ", "whereas,")):
        return ""
    emphasised = _emphasised_opening(document, paragraph)
    match = _RUN_IN.match(text)
    if match and len(text) > match.end() + 1:
        phrase, rest = match[1].strip(_PUNCTUATION), text[match.end() :]
        count = phrase.count(" ") + 1
        if count > _LONGEST or _is_ruled_out(paragraph, phrase) or (is_title_case(rest) and len(rest) < 50):
            return ""
        if emphasised and abs(len(emphasised) - len(phrase)) <= 2:
            return phrase
        if is_title_case(phrase) and not (has_verb(phrase) and count > 5):
            return phrase if paragraph.number or count <= 6 else ""
        stop = text[match.end() - 1]
        numbered = paragraph.number and (
            stop == "." or (paragraph.number.printed and stop == ":" and rest[1].isupper())
        )
        if numbered and count <= 5 and not has_verb(phrase):
            return phrase
    follows = text[len(emphasised) :].lstrip()[:1]
    opens_sentence = follows.isupper() and text.startswith(emphasised) and is_title_case(emphasised)
    return emphasised if paragraph.number and opens_sentence and not _is_ruled_out(paragraph, emphasised) else ""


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

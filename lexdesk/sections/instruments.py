"""Where a further, separately made agreement begins in a file. In doubt, the pages stay together."""

import re
from itertools import groupby, takewhile

from lexdesk.core.document import Document
from lexdesk.core.outline import Outline, SectionKind
from lexdesk.sections.text_shape import ATTACHMENT, SIGNING, has_verb
from lexdesk.sections.titles import names_an_instrument

_OPENING = re.compile(
    r"(?i)(?:this|the following|agreement|dated)\b.{0,250}?\b(?:made|entered|dated|effective|executed|between)\b"
    r"|.{0,200}\b(?:is|are) (?:made|entered into)\b|(?:by and )?between\b|parties\W*$"
    r"|.{0,80}agreement\b.{0,40}\b(?:dated|effective|between)\b|party a\b|reference is (?:hereby )?made"
)
_PARTIES = re.compile(r"(?i)\b(?:between|among|parties|party b)\b|\bby\b.{3,300}\band\b")
_BELONGS = re.compile(r"(?i)\b(?:consists of|attached|appendix|forms? (?:a )?part of|pursuant to)\b")
_MADE = re.compile(r"(?i)\b(?:made|entered)\b")
_ORDER = re.compile(r"(?i)\b(?:order|quote|quotation|proposal|cover (?:page|sheet)|key terms)\b")
_LONGEST_ORDER = 2_000  # words
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_BLANK = re.compile(r"_{3,}|\[\s*(?:[•●*]|insert|name|date|_)?[^\]]{0,30}\]", re.IGNORECASE)
_SIGNED = re.compile(r"(?i)in witness|/s/")
_CALLED_ATTACHED = r"attached|annexed|appended|in the form|form of|incorporat|(?:exhibit|schedule|appendix|annex) \w"
_NOT_ITS_OWN = re.compile(
    r"(?i)\b(?:form of|sample|template|specimen|terms (?:and|&) conditions|addendum|rider)\b|^\d+\."
)
_LEGEND = re.compile(r"(?i)omitted|redacted|confidential treatment")
_FILING_LABEL = re.compile(r"(?i)(?:exhibit|ex-) ?(?:(?:10|99)\b|\(\w\) ?\()")  # of a securities filing
_TITLE_WITHIN, _OPENING_WITHIN = 8, 12  # paragraphs
_LEAST_WORDS, _COVER_WORDS = 50, 25  # of an agreement, and at most on an exhibit's cover
_NEARBY = 120  # characters


def first_pages(document: Document, outline: Outline) -> set[int]:
    """Each has a title and opening words of its own, follows signatures, and is no one's exhibit."""
    sections = [section for section in outline.sections if not section.kind.is_aside]
    pages = [
        (page, [(section.kind, document.text_of(section.spans)) for section in group])
        for page, group in groupby(sections, lambda section: document.page_at(section.spans[0].start))
    ]
    found: set[int] = set()
    before: list[tuple[SectionKind, str]] = []
    for index, (page, paragraphs) in enumerate(pages):
        ahead = [text for _, texts in pages[index : index + 2] for _, text in texts]
        follows_a_cover = bool(index) and _is_exhibit_cover(pages[index - 1][1])
        if not follows_a_cover and _begins_another(paragraphs, ahead, before):
            found.add(page)
            before = []
        before += paragraphs
    return found


def _begins_another(
    page: list[tuple[SectionKind, str]], ahead: list[str], before: list[tuple[SectionKind, str]]
) -> bool:
    top = [text for _, text in page[:_TITLE_WITHIN]]
    at = next((index for index, text in enumerate(top) if names_an_instrument(text)), None)
    if (
        at is None
        or any(len(text.split()) > 25 and not _LEGEND.search(text) for text in top[:at])
        or _NOT_ITS_OWN.search(top[at])
    ):
        return False
    heading = takewhile(lambda paragraph: len(paragraph[1].split()) <= 25 and paragraph[1][:2] != "1.", page)
    if any(_is_exhibit_label(*paragraph) for paragraph in heading):
        return False
    following = ahead[at + 1 : at + 1 + _OPENING_WITHIN]
    start = next((index for index, text in enumerate(following) if _OPENING.match(text)), None)
    if start is None or not _is_complete(before):
        return False
    opening = " ".join(following[start : start + 4])[:600]
    if not _PARTIES.search(opening) or (_BELONGS.search(opening) and not _MADE.search(opening)):
        return False
    earlier = " ".join(text for _, text in before if not _FILING_LABEL.match(text))
    is_own_title = any(text.lower() == top[at].lower() for _, text in before[:_OPENING_WITHIN])
    is_order = any(not has_verb(text) and _ORDER.search(text) for _, text in before[:_OPENING_WITHIN])
    if is_order and not is_own_title and len(earlier.split()) < _LONGEST_ORDER:  # and these are its terms
        return False
    if opening[:300] in earlier:  # a counterpart, or a cover sheet's agreement
        return False
    is_blank_form = bool(_BLANK.search(opening)) and not _YEAR.search(opening)
    return is_own_title or not _is_called_attached(top[at], earlier, is_blank_form)


def _is_complete(paragraphs: list[tuple[SectionKind, str]]) -> bool:
    """It has wording, and after that somewhere to sign."""
    words = 0
    for kind, text in paragraphs:
        if words >= _LEAST_WORDS and (kind is SectionKind.SIGNATURE or SIGNING.match(text) or _SIGNED.search(text)):
            return True
        words += len(text.split()) * (len(text) > 60)
    return False


def _is_exhibit_label(kind: SectionKind, text: str) -> bool:
    return (kind is SectionKind.EXHIBIT or bool(ATTACHMENT.match(text))) and not _FILING_LABEL.match(text)


def _is_exhibit_cover(page: list[tuple[SectionKind, str]]) -> bool:
    is_labelled = any(_is_exhibit_label(*paragraph) for paragraph in page[:2])
    return is_labelled and sum(len(text.split()) for _, text in page) < _COVER_WORDS


def _is_called_attached(title: str, earlier: str, is_blank_form: bool) -> bool:
    """Any mention will do for a blank form. "The Services Agreement" may stand for a longer title."""
    name = r"\W+".join(re.findall(r"[^\W\d]+", title)[-2:])
    return any(
        is_blank_form
        or re.search(_CALLED_ATTACHED, earlier[max(found.start() - _NEARBY, 0) : found.end() + _NEARBY], re.IGNORECASE)
        for found in re.finditer(name, earlier, re.IGNORECASE)
    )

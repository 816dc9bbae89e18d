"""Where a further, separately made agreement begins in a file. In doubt, the pages stay together."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from lexdesk.core.companies import company_key, comparable, has_legal_form
from lexdesk.core.document import Document
from lexdesk.core.outline import Outline, SectionKind
from lexdesk.sections.signatures.vocabulary import ROLES
from lexdesk.sections.text_shape import ATTACHMENT, SIGNING, has_verb
from lexdesk.sections.titles import INSTRUMENT_WORD, names_an_instrument

_OPENING = re.compile(
    r"(?i)(?:this|the following|agreement|dated)\b.{0,250}?\b(?:made|entered|dated|effective|executed|between)\b"
    r"|.{0,200}\b(?:is|are) (?:made|entered into)\b|(?:by and )?between\b|(?:the )?parties\W*$"
    r"|.{0,80}agreement\b.{0,40}\b(?:dated|effective|between)\b|party a\b|reference is (?:hereby )?made"
)
_PARTIES = re.compile(r"(?i)\b(?:between|among|parties|party b)\b|\bby\b.{3,300}\band\b")
_DEFINITION = re.compile(r"\([^()“\"«]{0,50}[“\"«‘][A-Z][^()]{1,80}\)")
_DEFINED_ROLE = re.compile(rf"(?i)[(“\"«‘](?:the )?(?:{ROLES})[)”\"»’]")
_ROLE_LABEL = re.compile(rf"\b(?=[A-Z])(?i:({ROLES})):")
_BETWEEN = re.compile(r"^[^.]{0,100}\b[Bb]etween\b")
_PART_OF = re.compile(r"(?i)\b(?:consists of|attached|appendix|(?:forms?|is|made) (?:a |an integral )?part of)\b")
_BELONGS = re.compile(rf"{_PART_OF.pattern}|\bpursuant to\b")
_CAPITALISED = re.compile(r"[A-ZÀ-Ž][\w&'’.-]*(?:,? (?:& )?[A-ZÀ-Ž][\w&'’./-]*)+")
_MADE = re.compile(r"(?i)\b(?:made|entered)\b")
_SALUTATION = re.compile(r"(?i)(?:dear [^:,]{2,40}|(?:ladies and )?gentlemen)[:,]?$")
_COUNTERSIGNED = re.compile(
    r"(?i)\b(?:accepted|agreed|acknowledged|confirmed),? (?:to )?(?:and|&) (?:accepted|agreed|acknowledged|confirmed)\b"
    r"|^(?:accepted|agreed)(?: to)?(?: by| as of|:)|\bcountersign|\bsign(?:ing)?\b.{0,60}\breturn(?:ing)?\b"
)
_ORDER = re.compile(r"(?i)\b(?:order|quote|quotation|proposal|cover (?:page|sheet)|key terms)\b")
_LONGEST_ORDER = 2_000  # words
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_BLANK = re.compile(r"_{3,}|\[\s*(?:[•●*]|insert|name|date|_)?[^\]]{0,30}\]", re.IGNORECASE)
_SIGNED = re.compile(r"(?i)in witness|/s/|\b(?:by|per): ?_{5}")
_TO_SIGN = re.compile(r"(?i)\b(?:signature|signed|signatory)\b")
_CALLED_ATTACHED = r"attached|annexed|appended|in the form|form of|incorporat|(?:exhibit|schedule|appendix|annex) \w"
_NOT_ITS_OWN = re.compile(
    r"(?i)\b(?:form of|sample|template|specimen|terms (?:and|&) conditions|addendum|rider)\b|^\d+\."
)
_CONTINUED = re.compile(r"(?i)\b(?:continued|cont['’]?d)\W*$")
_LEGEND = re.compile(r"(?i)omitted|redacted|confidential treatment")
# A securities filing numbers its documents so, and its register stamps each with a serial number and a file name.
_FILING_LABEL = re.compile(r"(?i)(?:exhibit|ex-) ?(?:(?:10|99)\b|\(\w\) ?\()")
_FILING_NUMBER = re.compile(r"(?i)exhibit ?((?:10|99)\.\d+|\(\w\) ?\(\w+\))")
_FILING_STAMP = re.compile(r"EX-\S+ \d+ \S+\.(?:html?|txt)\b")
_TITLE_WITHIN, _OPENING_WITHIN, _SALUTATION_WITHIN, _SIGNED_WITHIN = 8, 24, 14, 8  # paragraphs
_PAGES_AHEAD = 4  # a cover and a table of contents may come before the opening words
_LEAST_WORDS, _LEAST_UNSIGNED = 50, 500  # words of an agreement
_COVER_WORDS = _HEADING_WORDS = 25  # at most
_NEARBY, _ALIKE_FOR, _RUN_IN_TITLE, _PARTIES_WITHIN = 120, 30, 40, 700  # characters


class _Paragraph(NamedTuple):
    kind: SectionKind
    text: str
    number: str

    @property
    def is_short(self) -> bool:
        return self.text.count(" ") < _HEADING_WORDS

    @property
    def is_exhibit_label(self) -> bool:
        is_label = self.kind is SectionKind.EXHIBIT or bool(ATTACHMENT.match(self.text))
        return is_label and not _FILING_LABEL.match(self.text)


_Page = list[_Paragraph]


def first_pages(document: Document, outline: Outline) -> set[int]:
    """The pages on which a further agreement opens, after signatures, without being an exhibit."""
    numbers, pages, headers = [], [], []
    for number, group in groupby(outline.sections, lambda section: document.page_at(section.spans[0].start)):
        page = [_Paragraph(section.kind, document.text_of(section.spans), section.number) for section in group]
        if wording := [paragraph for paragraph in page if not paragraph.kind.is_aside]:
            numbers.append(number)
            pages.append(wording)
            headers.append([paragraph for paragraph in page if paragraph.kind is SectionKind.HEADER])
    found: set[int] = set()
    before: _Page = []
    for index, page in enumerate(pages):
        # A title that is repeated on the following pages is taken for a header on its first page too.
        met = {one.text[:_ALIKE_FOR] for one in [*headers[index - 1], *before[:_TITLE_WITHIN]]}
        new_headers = [one for one in headers[index] if one.text[:_ALIKE_FOR] not in met]
        if before and _begins_another(new_headers, pages[index:], before, pages[index - 1]):
            found.add(numbers[index])
            before = []
        before += page
    return found


def _begins_another(headers: _Page, pages: list[_Page], before: _Page, last_page: _Page) -> bool:
    page = pages[0]
    if stamp := next(filter(None, (_FILING_STAMP.match(one.text) for one in [*headers, *page[:2]])), None):
        return not before[0].text.startswith(stamp[0])
    heading = takewhile(lambda one: one.is_short and not one.text.startswith("1."), page)
    if _is_exhibit_cover(last_page) or any(one.is_exhibit_label for one in [*headers, *heading]):
        return False
    if _is_letter_agreement(pages):
        return _is_complete(before)
    if _is_between_others(pages, before, last_page):
        return True
    top = [*(one for one in headers if names_an_instrument(one.text)), *page]
    at = next((index for index, one in enumerate(top[:_TITLE_WITHIN]) if names_an_instrument(one.text)), None)
    if at is None or any(not one.is_short and not _LEGEND.search(one.text) for one in top[:at]):
        return False
    if not _starts_at_one(page):
        return False
    if _is_filed_apart(top[:at], before):
        return _is_complete(before)
    if _NOT_ITS_OWN.search(top[at].text) or any(_CONTINUED.search(one.text) for one in [*headers, *top[: at + 2]]):
        return False
    opening = _opening([*top[at + 1 :], *(one for later in pages[1:_PAGES_AHEAD] for one in later)])
    if not opening and any(map(_is_for_signing, last_page[-_SIGNED_WITHIN:])):
        opening = _naming_of_parties(top[at + 1 : at + 1 + _TITLE_WITHIN])
    return bool(opening) and _is_complete(before) and not _belongs_to(before, top[at].text, opening)


def _is_between_others(pages: list[_Page], before: _Page, last_page: _Page) -> bool:
    """However it is worded, a signed paper whose companies the earlier agreement never names is no part of that one."""
    page = pages[0]
    tops = (one.text if one.is_short else one.text[:_RUN_IN_TITLE] for one in page[:3])
    titles = [text for text in tops if INSTRUMENT_WORD.search(text) and not has_verb(text)]
    follows_signing = any(map(_is_for_signing, last_page[-_SIGNED_WITHIN:]))
    if not titles or not follows_signing or any(map(_is_for_signing, page[:3])) or not _starts_at_one(page):
        return False
    opening = "\n".join(one.text for one in page)[:_PARTIES_WITHIN]
    if _NOT_ITS_OWN.search(titles[0]) or _BLANK.search(opening) or _PART_OF.search(opening):
        return False
    companies, earlier = list(_companies(opening)), comparable(" ".join(one.text for one in before))
    are_strangers = bool(companies) and not any(company_key(name) in earlier for name in companies)
    is_signed = any(_is_for_signing(one) for later in pages for one in later)
    return are_strangers and is_signed and _is_complete(before) and not _belongs_to(before, titles[0], opening)


def _companies(text: str) -> Iterator[str]:
    for run in _CAPITALISED.findall(text):
        words = run.split()
        names = (" ".join(words[:end]) for end in range(2, len(words) + 1))
        yield from [name for name in names if has_legal_form(name) and name.lower() != "the company"][:1]


def _is_filed_apart(above_title: _Page, before: _Page) -> bool:
    """Whether "Exhibit 10.1" numbers a separate filing. An agreement names an Exhibit 10.1 of its own."""
    labels = [found[1] for one in above_title if (found := _FILING_NUMBER.fullmatch(one.text))]
    return bool(labels) and not any(labels[0] in one.text for one in before)


def _opening(following: _Page) -> str:
    """The words after a title that make an agreement and name its parties, if there are any before the clauses."""
    prose = 0
    for index, paragraph in enumerate(following[:_OPENING_WITHIN]):
        if paragraph.is_exhibit_label or prose > 2:
            break
        words = " ".join(one.text for one in following[index : index + 8])[:900]
        defines_parties = len(_DEFINITION.findall(words)) > 1
        if _OPENING.match(paragraph.text):
            is_opening = defines_parties or bool(_PARTIES.search(words))
        else:
            is_first_prose = not (prose or paragraph.is_short or paragraph.number)
            is_opening = is_first_prose and len(_DEFINITION.findall(paragraph.text)) > 1
        if is_opening:
            first_words = words[: min(max(len(paragraph.text), 200), 600)]
            return "" if _BELONGS.search(first_words) and not _MADE.search(first_words) else words
        prose += not paragraph.is_short and not _LEGEND.search(paragraph.text)
    return ""


def _naming_of_parties(following: _Page) -> str:
    """Without set words, parties are known by being defined, or listed by their roles, just under the title."""
    words = " ".join(one.text for one in following)[:600]
    roles = {role.lower() for role in _ROLE_LABEL.findall(words)}
    is_named = len(_DEFINED_ROLE.findall(words)) > 1 or len(roles) > 1 or _BETWEEN.search(words)
    return words if is_named and not _BELONGS.search(words) and not _BLANK.search(words) else ""


def _starts_at_one(page: _Page) -> bool:
    """Its numbering does not go on from the page before."""
    first = next((one.number for one in page if one.number and one.kind is not SectionKind.EXHIBIT), "1")
    return re.fullmatch(r"(?:\w+ )?\(?(?:1(?:\.0?[01])?|[AaIi]|(?i:one))\)?", first) is not None


def _is_letter_agreement(pages: list[_Page]) -> bool:
    """It opens with a salutation, and the one who receives it is to sign too."""
    top = takewhile(lambda one: one.is_short or not has_verb(one.text), pages[0][:_SALUTATION_WITHIN])
    if not any(_SALUTATION.match(one.text) for one in top):
        return False
    later = (one for page in pages[1:] for one in page)
    letter = [*pages[0], *takewhile(lambda one: not (one.is_exhibit_label or _SALUTATION.match(one.text)), later)]
    return any(_COUNTERSIGNED.search(one.text) for one in letter)


def _belongs_to(before: _Page, title: str, opening: str) -> bool:
    earlier = " ".join(one.text for one in before if not _FILING_LABEL.match(one.text))
    titles = [one.text for one in before[:12] if not has_verb(one.text)]
    is_own_title = title.lower() in map(str.lower, titles)
    if not is_own_title and any(map(_ORDER.search, titles)) and earlier.count(" ") < _LONGEST_ORDER:
        return True  # an order, and these are its terms
    if opening[:300] in earlier:  # a counterpart, or a cover sheet's agreement
        return True
    is_blank_form = bool(_BLANK.search(opening[:600])) and not _YEAR.search(opening[:600])
    return not is_own_title and _is_called_attached(title, titles, earlier, is_blank_form)


def _is_complete(paragraphs: _Page) -> bool:
    """Whether the pages are a whole agreement: wording and then signatures, or all but the last page of one."""
    words = 0
    for one in paragraphs:
        if words >= _LEAST_WORDS and _is_for_signing(one):
            return True
        words += len(one.text.split()) * (len(one.text) > 60)
    return words >= _LEAST_UNSIGNED and bool(_opening(paragraphs))


def _is_for_signing(paragraph: _Paragraph) -> bool:
    kind, text, _ = paragraph
    if kind is SectionKind.SIGNATURE or SIGNING.match(text) or _SIGNED.search(text):
        return True
    return paragraph.is_short and not has_verb(text) and bool(_TO_SIGN.search(text))


def _is_exhibit_cover(page: _Page) -> bool:
    return any(one.is_exhibit_label for one in page[:2]) and sum(len(one.text.split()) for one in page) < _COVER_WORDS


def _is_called_attached(title: str, own_titles: list[str], earlier: str, is_blank_form: bool) -> bool:
    """Whether the earlier agreement calls this one an attachment. For a blank form any mention counts."""
    words = re.findall(r"[^\W\d]+", title)
    name = r"\W*".join(words[-2:])
    if re.search(rf"(?i)\bthis (?:[\w-]+[ -]){{0,4}}{name}", earlier) or re.search(f"(?i){name}", " ".join(own_titles)):
        name = r"\W*".join(words)  # by the short name, the earlier one means itself
    mentions = (found.span() for found in re.finditer(name, earlier, re.IGNORECASE))
    return any(
        is_blank_form or re.search(_CALLED_ATTACHED, earlier[max(start - _NEARBY, 0) : end + _NEARBY], re.IGNORECASE)
        for start, end in mentions
        if start > _NEARBY and not re.search(r"(?i)\bthis (?:[\w-]+[ -]){0,4}$", earlier[start - 60 : start])
    )

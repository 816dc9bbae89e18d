"""The titles of the agreement, of its exhibits and of further agreements in the same file."""

import re

from lexdesk.core.outline import SectionKind
from lexdesk.sections.paragraphs import Paragraph
from lexdesk.sections.text_shape import ATTACHMENT, ending, has_verb, is_label, is_title_case

INSTRUMENT_WORD = re.compile(
    r"\b(?:agreement|contract|amendment|addendum|lease|sublease|licen[cs]e|memorandum|deed|guarant[yie]+|terms|order|"
    r"statement of work|undertaking|indenture|note|plan|letter|policy|assignment|nda|convention|instrument)\b",
    re.IGNORECASE,
)
_LEGEND = re.compile(
    r"(?i)confidential treatment|omitted|redacted|filed separately|publicly disclosed|signature page"
    r"|^(?:exhibit|ex-) ?\d+\.\d"
)
_OPENING_WORDS = re.compile(
    r"(?i)(?:this|the following)\b.{0,200}?\b(?:made|entered|dated|effective|executed|between)\b"
)
_REFERENCE = re.compile(r"(?i)(?:agreement|contract|order) (?:number|no\.?|#):|^[“\"]\w+[”\"]$")
_TITLE_WITHIN = 25  # paragraphs
_MUCH_LARGER = 1.3
_TIGHT = 0.4  # ems


def is_legend(paragraph: Paragraph) -> bool:
    return _LEGEND.search(paragraph.text, endpos=400) is not None


def opens_agreement(paragraph: Paragraph) -> bool:
    return _OPENING_WORDS.match(paragraph.text) is not None


def is_title(paragraph: Paragraph) -> bool:
    return not paragraph.number and names_an_instrument(paragraph.text)


def names_an_instrument(text: str) -> bool:
    if len(text) > 160 or not INSTRUMENT_WORD.search(text) or _LEGEND.search(text):
        return False
    if has_verb(text) or _REFERENCE.match(text):
        return False
    *qualifiers, last = text.split()
    return is_title_case(text) or (
        0 < len(qualifiers) < 5 and not text.islower() and bool(INSTRUMENT_WORD.fullmatch(last))
    )


def mark_title(paragraphs: list[Paragraph]) -> None:
    """The title is the first likely line, unless a much larger one follows, as it may after a corner label."""
    title = None
    for paragraph in paragraphs[:_TITLE_WITHIN]:
        if paragraph.is_prose and (paragraph.number or title):
            break
        if is_title(paragraph) and (title is None or _size(paragraph) > _MUCH_LARGER * _size(title)):
            title = paragraph
    if title:
        _join_title(paragraphs, paragraphs.index(title))


def _join_title(paragraphs: list[Paragraph], position: int) -> None:
    """Makes one paragraph of a title that is set on several lines."""
    start, end = position, position + 1
    if start and _is_one_title(paragraphs[start - 1], paragraphs[start]):
        start -= 1
    if end < len(paragraphs) and _is_one_title(paragraphs[position], paragraphs[end]):
        first, second = paragraphs[position], paragraphs[end]
        end += is_title(second) or ending(first.text) == "minor"
    title, *rest = paragraphs[start:end]
    for paragraph in rest:
        title.absorb(paragraph)
    title.mark(SectionKind.TITLE, title.text)
    paragraphs[start:end] = [title]


def _is_one_title(above: Paragraph, below: Paragraph) -> bool:
    is_tight = below.first.gap is not None and below.first.gap < _TIGHT and abs(_size(above) - _size(below)) < 0.5
    is_other = is_label(above.text) or above.text.endswith(".") or is_legend(above) or above.number or below.number
    return is_tight and above.text.isupper() and below.text.isupper() and not is_other


def _size(paragraph: Paragraph) -> float:
    return max(line.row.size for line in paragraph.lines)


def mark_exhibits(paragraphs: list[Paragraph]) -> None:
    matches = [ATTACHMENT.match(p.text) if p.is_plain else None for p in paragraphs]
    begun, last_label = False, ""
    for position, (paragraph, match) in enumerate(zip(paragraphs, matches, strict=True)):
        begun = begun or (paragraph.is_prose and not is_legend(paragraph))
        if not match or not begun:  # a label over the first words is the filing's, not an attachment's
            continue
        name = paragraph.text[match.end() :].strip(" .:-–—")
        if (
            len(name) > 200
            or has_verb(name)
            or not (not name or name[0].isupper() or name.startswith(("to ", "[", "(")))
        ):
            continue
        label = f"{match['word'].title()} {match['label'] or ''}".strip()
        nearby = (other for other in (position - 1, position + 1) if 0 <= other < len(matches) and matches[other])
        in_list = any(paragraphs[max(other, position)].first.gap is not None for other in nearby)
        in_list = (in_list and bool(name)) or len(ATTACHMENT.findall(name)) > 1
        first = paragraph.first
        set_off = first.gap is None or first.is_centred or (not name and (first.gap > 1.5 or paragraph.text.isupper()))
        if in_list or not set_off or label == last_label:
            paragraph.mark(SectionKind.PARAGRAPH)
            continue
        following = paragraphs[min(position + 1, len(paragraphs) - 1)]
        if not name and following.is_only_heading and not following.number and not ATTACHMENT.match(following.text):
            name = following.heading
            following.mark(following.kind)
        paragraph.mark(SectionKind.EXHIBIT, name)
        paragraph.label = last_label = label


def mark_attached_agreements(paragraphs: list[Paragraph]) -> None:
    """A title with opening words of its own, after the first agreement was signed or within an exhibit."""
    begun = ended = False  # a signed cover sheet with no clauses is not an agreement of its own
    for position, paragraph in enumerate(paragraphs):
        begun = begun or (paragraph.is_prose and bool(paragraph.number or paragraph.heading))
        ended = ended or (begun and paragraph.kind in (SectionKind.SIGNATURE, SectionKind.EXHIBIT))
        if ended and paragraph.is_plain and is_title(paragraph):
            ahead = paragraphs[position + 1 : position + 4]
            opening = next((p for p in ahead if p.is_prose or is_title(p) or not p.is_plain), None)
            if opening and opening.is_plain and opens_agreement(opening):
                paragraph.mark(SectionKind.ATTACHED_AGREEMENT, paragraph.text)
                ended = False

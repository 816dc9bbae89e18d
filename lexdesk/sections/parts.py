"""The parts of a contract that are not clauses: title, preamble, contents, signatures, tables and attachments."""

import re
from itertools import groupby, pairwise

from lexdesk.core.outline import SectionKind
from lexdesk.sections.paragraphs import Paragraph
from lexdesk.sections.wording import ATTACHMENT, FORM_LABEL, LEADERS, has_verb, is_title_case

_INSTRUMENT = re.compile(
    r"\b(?:agreement|contract|amendment|addendum|lease|licen[cs]e|memorandum|deed|guarant[yie]+|terms|order|"
    r"statement of work|undertaking|indenture|note|plan|letter|policy|assignment|nda)\b",
    re.IGNORECASE,
)
_LEGEND = re.compile(r"(?i)confidential treatment|omitted|redacted|\*\*|filed separately|^(?:exhibit|ex-) ?\d+\.\d")
_OPENING_WORDS = re.compile(
    r"(?i)(?:this|the following)\b.{0,200}?\b(?:is |are )?(?:made|entered|dated|effective|executed|between)\b"
)
_CONTENTS = re.compile(r"(?i)(?:table of )?contents\b.{0,20}$|index$")
_PAGE_AT_END = re.compile(r"[A-Za-z).\]] ?\d{1,3}$")
_TESTIMONIUM = re.compile(
    r"(?i)in witness (?:where|there)of|as witness\b|(?:signed|executed)(?: and delivered)? (?:by|for|as a deed)\b"
    r"|(?:accepted|agreed) (?:to )?and (?:agreed|accepted)|(?:very truly|sincerely|yours) ?\w*,$"
)
_SIGNING = re.compile(r"/s/|\b(?:By|BY|Signature|Per) ?[:_]")
_RECITAL = re.compile(r"(?i)whereas|recitals?\b|background\b|preamble|w ?i ?t ?n ?e ?s ?s ?e ?t ?h|now,? therefore")
_PROSE_WORDS = 25
_TITLE_WITHIN = 25  # paragraphs


def mark_parts(paragraphs: list[Paragraph]) -> None:
    _mark_title(paragraphs)
    _mark_contents(paragraphs)
    _mark_exhibits(paragraphs)
    _mark_signatures(paragraphs)
    _mark_attached_agreements(paragraphs)
    _mark_tables(paragraphs)
    _mark_preamble(paragraphs)


def _is_plain(paragraph: Paragraph) -> bool:
    return paragraph.kind is SectionKind.PARAGRAPH


def _is_prose(paragraph: Paragraph) -> bool:
    lines = paragraph.lines
    words = sum(line.row.word_count for line in lines if line.row.cells == 1)
    return words >= max(_PROSE_WORDS, 6 * len(lines)) and has_verb(paragraph.text)


def _mark(paragraph: Paragraph, kind: SectionKind, heading: str = "") -> None:
    paragraph.kind, paragraph.number, paragraph.heading, paragraph.is_only_heading = kind, None, heading, False


def _is_title(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if len(text) > 160 or paragraph.number or not _INSTRUMENT.search(text) or _LEGEND.search(text):
        return False
    return is_title_case(text) and not has_verb(text)


def _mark_title(paragraphs: list[Paragraph]) -> None:
    for paragraph in paragraphs[:_TITLE_WITHIN]:
        if _is_title(paragraph):
            _mark(paragraph, SectionKind.TITLE, paragraph.text)
            return
        if paragraph.number and _is_prose(paragraph):
            return


def _mark_contents(paragraphs: list[Paragraph]) -> None:
    """A stretch without prose in which many lines end in a page number, or which is headed as the contents."""
    for is_prose, group in groupby(paragraphs, lambda p: _is_prose(p) and not _entries(p)):
        run = [] if is_prose else list(group)
        entries = [position for position, paragraph in enumerate(run) if _entries(paragraph)]
        headed = next((position for position, paragraph in enumerate(run) if _CONTENTS.match(paragraph.text)), None)
        if sum(_entries(run[position]) for position in entries) >= 5 and (headed is not None or _ascends(run)):
            start, end = entries[0] if headed is None else headed, entries[-1] + 1
            while start and headed is None and run[start - 1].number:
                start -= 1
        elif headed is not None and sum(p.number is not None for p in run[headed:]) >= 5:
            start, end = headed, _end_of_unpaged_contents(run, headed)
        else:
            continue
        for paragraph in filter(_is_plain, run[start:end]):
            _mark(paragraph, SectionKind.CONTENTS)


def _entries(paragraph: Paragraph) -> int:
    rows = [line.row for line in paragraph.lines if line.row.text[-1].isdigit()]
    return sum(bool(LEADERS.search(row.text) or (row.cells > 1 and _PAGE_AT_END.search(row.wording))) for row in rows)


def _ascends(run: list[Paragraph]) -> bool:
    """Page numbers never fall, as the figures in a table's last column do."""
    pages = [int(match[0]) for p in run if _entries(p) and (match := re.search(r"\d+$", p.text))]
    return len(set(pages)) > 2 and sum(a <= b <= a + 15 for a, b in pairwise(pages)) >= 0.85 * (len(pages) - 1)


def _end_of_unpaged_contents(run: list[Paragraph], start: int) -> int:
    """The body begins where the first entry's number comes round again."""
    numbered = [(position, p.number.counts) for position, p in enumerate(run) if position > start and p.number]
    again = next((position for position, counts in numbered[1:] if counts == numbered[0][1]), len(run))
    return max(position for position, _ in numbered if position < again) + 1


def _mark_exhibits(paragraphs: list[Paragraph]) -> None:
    matches = [ATTACHMENT.match(p.text) if _is_plain(p) else None for p in paragraphs]
    begun, last_label = False, ""
    for position, (paragraph, match) in enumerate(zip(paragraphs, matches, strict=True)):
        begun = begun or (_is_prose(paragraph) and not _LEGEND.search(paragraph.text))
        if not match or not begun:
            continue
        rest = paragraph.text[match.end() :].strip(" .:-–—")
        if len(rest) > 200 or (rest and (has_verb(rest) or not (rest[0].isupper() or rest[:3] in ("to ", "for")))):
            continue
        opens_page = paragraph.first.gap is None
        nearby = [other for other in (position - 1, position + 1) if 0 <= other < len(matches) and matches[other]]
        listed = any(paragraphs[max(other, position)].first.gap is not None for other in nearby)
        listed = listed or len(ATTACHMENT.findall(rest)) > 1
        set_off = opens_page or paragraph.first.is_centred or (not rest and paragraph.text.isupper())
        label = f"{match['word'].title()} {match['label'] or ''}".strip()
        if listed or not set_off or label == last_label:
            paragraph.heading, paragraph.is_only_heading = "", False
            continue
        following = paragraphs[position + 1] if position + 1 < len(paragraphs) else None
        if not rest and following and following.is_only_heading and not following.number:
            rest, following.heading, following.is_only_heading = following.heading, "", False
        _mark(paragraph, SectionKind.EXHIBIT, rest)
        paragraph.label = last_label = label


def _mark_signatures(paragraphs: list[Paragraph]) -> None:
    """A block is the short paragraphs around a signature line, with the sentence that introduces them."""

    def may_belong(paragraph: Paragraph) -> bool:
        if not _is_plain(paragraph) or (paragraph.number and paragraph.number.printed):
            return False
        return bool(_TESTIMONIUM.match(paragraph.text)) or not (_is_prose(paragraph) or _is_title(paragraph))

    for belongs, group in groupby(paragraphs, may_belong):
        run = list(group)
        signed = [i for i, p in enumerate(run) if belongs and (_SIGNING.search(p.text) or _TESTIMONIUM.match(p.text))]
        if not signed:
            continue
        start = signed[0]
        while start > max(signed[0] - 3, 0) and not _TESTIMONIUM.match(run[start].text):
            if has_verb(run[start - 1].text) and not _TESTIMONIUM.match(run[start - 1].text):
                break
            start -= 1
        end = signed[-1] + 1
        while end < len(run) and (run[end].first.gap is not None or FORM_LABEL.match(run[end].text)):
            end += 1
        for paragraph in run[start:end]:
            _mark(paragraph, SectionKind.SIGNATURE)


def _mark_attached_agreements(paragraphs: list[Paragraph]) -> None:
    """A title with opening words of its own, after the first agreement was signed or within an exhibit."""
    ended = False
    for position, paragraph in enumerate(paragraphs):
        ended = ended or paragraph.kind in (SectionKind.SIGNATURE, SectionKind.EXHIBIT)
        if ended and _is_plain(paragraph) and _is_title(paragraph):
            ahead = paragraphs[position + 1 : position + 4]
            opening = next((p for p in ahead if _is_prose(p) or _is_title(p) or not _is_plain(p)), None)
            if opening and _is_plain(opening) and _OPENING_WORDS.match(opening.text):
                _mark(paragraph, SectionKind.ATTACHED_AGREEMENT, paragraph.text)
                ended = False


def _mark_tables(paragraphs: list[Paragraph]) -> None:
    def is_tabular(paragraph: Paragraph) -> bool:
        split = sum(line.row.cells > 1 for line in paragraph.lines)
        return _is_plain(paragraph) and 2 * split >= len(paragraph.lines) and not _is_prose(paragraph)

    for tabular, group in groupby(paragraphs, is_tabular):
        run = list(group)
        if tabular and sum(line.row.cells > 1 for paragraph in run for line in paragraph.lines) >= 3:
            for paragraph in run:
                if not (paragraph.number and has_verb(paragraph.text)):
                    _mark(paragraph, SectionKind.TABLE)


def _begins_terms(paragraph: Paragraph) -> bool:
    """As against the cover page, filing labels and legends."""
    if paragraph.number or _RECITAL.match(paragraph.text):
        return True
    return _is_prose(paragraph) and not _LEGEND.search(paragraph.text)


def _mark_preamble(paragraphs: list[Paragraph]) -> None:
    """What stands between a title and the first clause: the parties and the recitals."""
    inside, reciting = True, False
    opening = next((i for i, p in enumerate(paragraphs) if _is_plain(p) and _begins_terms(p)), 0)
    if opening and paragraphs[opening - 1].is_only_heading and not _OPENING_WORDS.match(paragraphs[opening].text):
        opening -= 1
    for paragraph in filter(_is_plain, paragraphs[:opening]):
        _mark(paragraph, SectionKind.PREAMBLE)
    for paragraph in paragraphs[opening:]:
        if paragraph.kind in (SectionKind.ATTACHED_AGREEMENT, SectionKind.EXHIBIT):
            inside, reciting = paragraph.kind is SectionKind.ATTACHED_AGREEMENT, False
        if not inside or not _is_plain(paragraph):
            continue
        if _RECITAL.match(paragraph.wording):
            reciting = True
        elif paragraph.number and paragraph.number.printed:
            inside = paragraph.number.counts[0].series in ("A.", "(A)", "(1)", "(a)") and not paragraph.heading
        elif paragraph.heading and not paragraph.is_only_heading:
            inside = not reciting
        if inside and (reciting or not paragraph.heading or _OPENING_WORDS.match(paragraph.text)):
            paragraph.kind = SectionKind.PREAMBLE
            inside = not re.match(r"(?i)now,? (?:therefore|it is)", paragraph.text)

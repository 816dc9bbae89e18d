"""The title: the heading that names the contract, over however many lines, or else what it calls itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexdesk.answers.values.findings import Finding, log_odds, probability, to_answer
from lexdesk.answers.values.names import has_legal_form, is_public_body
from lexdesk.answers.values.parts import INSTRUMENT, Parts
from lexdesk.answers.values.wording import Range, Wording, squeezed
from lexdesk.core.answer import Answer
from lexdesk.core.dates import find_dates
from lexdesk.core.document import Style
from lexdesk.core.outline import SectionKind

FIELD = "document_name"
_KIND = re.compile(rf"\b(?:{INSTRUMENT}|terms|conditions|letter|understanding)\b")
_WEAK_KIND = re.compile(
    r"\b(?:statement|plan|policy|order|note|consent|release|waiver|assignment|schedule|form|proposal|quote|appendix"
    r"|certificate)\b"
)
_LEGEND = re.compile(
    r"^\W*(?:exhibit|ex-|annex|attachment|schedule|appendix|page|source:|dated?\b|effective|version|rev\b|ref\b|d/?b/?a\b"
    r"|table of contents|form(?: of)?\W*$)|execution (?:copy|version)|conformed|redacted|omitted|omissions|commission"
    r"|confidential (?:treatment|portion|information (?:has|con))|\blogo\b|www\.|@\w+\.|\$|^\W*\d+\W*$|:\s*\S"
    r"|^\W*(?:(?:strictly|private|and|&|highly|confidential|draft|final|version|copy|original|proprietary|executed"
    r"|privileged)\W*)+$|^\W*(?:(?:by and )?(?:between|among)|and\W*$|by\b"
    r"|(?:contract|agreement|project|file) (?:no|number|#|id)\b)"
    r"|entire agreement|governing law|^(?:\d{1,2}\. |(?:term|termination) of (?:this|the) agreement$)"
)
_LEAD = re.compile(
    r"(?:(?:(?:exhibit|ex-|annex|attachment) ?[\w.()-]*\d[\w.()-]*|re:|subject:|execution (?:copy|version)|form of "
    r"|\[form\]|[a-z]{1,5}-\d+-[\w-]+ )[\s:–—-]*)+"
)
_TAIL = re.compile(
    r"[ ,]+(?:(?:by and )?(?:between|among(?:st)?)\b|dated\b|\((?:the |this |herein)?\"|is (?:made|entered)|made\b"
    r"|entered\b|effective\b)|\t"
)
_LINK = r"(?:to|for|of|and|&|on|under|regarding|relating to|the)"
_SELF = re.compile(
    r"\b(?:This|THIS|These|THESE) (?:is (?:an? |the ))?"
    rf"((?:(?:[A-Z\d][\w'&/.-]*,?|\([A-Z][\w ]*\)|{_LINK}|[-–#]) ){{0,16}}?(?i:{INSTRUMENT}|terms)"
    r"(?: (?:No\. ?|NO\. ?|#)?\d{1,2}\b)?"
    rf"(?: (?i:{_LINK}) (?:(?:[A-Z][\w'&/-]*,?|{_LINK}) ){{0,10}}[A-Z][\w'-]*| (?i:{INSTRUMENT})\b){{0,2}})\b"
)
_PROSE = re.compile(r"(?i)\b(?:this|these|is|are|has|have|shall|will|been|whereas|hereby|please)\b")
_IN_BRACKETS = re.compile(r"\([^()\"]{3,40}\)")
_MOST_LINES = 4


@dataclass(frozen=True, slots=True)
class _Title:
    place: Range
    odds: float


def document_name(wording: Wording, parts: Parts) -> Answer:
    named = _self_reference(wording, parts)
    titles = list(_headings(wording, parts, squeezed(wording[named]) if named else ""))
    if named:
        titles.append(_Title(named, 1.0 if " " in wording[named] else -0.5))
    titles.sort(key=lambda title: (-title.odds, title.place))
    if not titles:
        return to_answer(wording, None, 0, [wording.evidence(*one) for one in wording.likeliest(FIELD, 5, 0.01)])
    best, *others = titles
    confidence = min(probability(best.odds), 0.97)
    others = [title for title in others if wording[title.place].lower() != wording[best.place].lower()]
    evidence = [wording.evidence(title.place, min(probability(title.odds), confidence) / 6) for title in others[:5]]
    finding = Finding((wording[best.place],), (best.place,))
    return to_answer(wording, finding, confidence, [wording.evidence(best.place, confidence), *evidence])


def _self_reference(wording: Wording, parts: Parts) -> Range | None:
    within = parts.opening or parts.front
    match = _SELF.search(wording.text, within.start, min(within.end, within.start + 1500))
    if not match:
        return None
    tail = _TAIL.search(wording.lower, *match.span(1))
    return Range(match.start(1), tail.start() if tail else match.end(1))


def _headings(wording: Wording, parts: Parts, own_name: str) -> Iterator[_Title]:
    introduces_itself = parts.opening and (own_name or parts.opening.start > parts.start + 200)
    opening = parts.opening.start if parts.opening and introduces_itself else parts.start + 2500
    lines = [
        Range(*line.span())
        for line in re.compile(r"[^\n]+").finditer(
            wording.layout, parts.start, wording.line_at(min(opening, len(wording.text) - 1)).end
        )
        if line.start() < parts.start + 3000 or line.start() > opening - 1500
    ]
    rank = 0
    for index, line in enumerate(lines):
        core = _trimmed(wording, line)
        text = wording.lower[core.start : core.end]
        is_kind = bool(_KIND.search(text))
        if not (is_kind or _WEAK_KIND.search(text)) or not _reads_as_heading(wording, core) or _LEGEND.search(text):
            continue
        place = _extended(wording, lines, index, core)
        name = squeezed(wording[place])
        odds = (
            (2.0 if is_kind else 0.0) - 0.7 * min(rank, 4) + 0.3 * (log_odds(wording.score_at(FIELD, core.start)) + 2)
        )
        odds += 1.0 * (wording.section_at(core.start).kind is SectionKind.TITLE)
        if len(own_name) > 10:
            odds += 2.5 if name == own_name else 1.5 if own_name in name else 0.0
        odds -= 2.0 * (" " not in wording[place]) + 1.5 * (core.end < line.end and core.start >= opening)
        odds -= 3.0 * bool(re.match(r"exhibit \d{1,2} [-–]", wording.lower[line.start : line.end]))  # in a list
        rank += is_kind
        yield _Title(place, odds)


def _trimmed(wording: Wording, line: Range) -> Range:
    lead = _LEAD.match(wording.lower, *line)
    start = lead.end() if lead else line.start
    cells = [Range(*cell.span()) for cell in re.compile(r"[^\t]+").finditer(wording.layout, start, line.end)]
    start, end = next((cell for cell in cells if _KIND.search(wording.lower, *cell)), Range(start, line.end))
    kind = _KIND.search(wording.lower, start, end)
    if kind and (tail := _TAIL.search(wording.lower, kind.end(), end)):
        end = tail.start()
    return Range(start, start + len(wording.text[start:end].rstrip(" .:;*_")))


def _reads_as_heading(wording: Wording, place: Range) -> bool:
    text = wording[place]
    words = re.findall(r"[^\W\d_][\w'-]{3,}", text)
    is_capitalised = 3 * sum(word[0].isupper() for word in words) >= 2 * len(words)
    is_set_apart = wording.section_at(place.start).kind is SectionKind.TITLE or re.search(rf"{INSTRUMENT}$", text)
    stands_alone = len(words) < 7 and text[:1].isupper() and bool(is_set_apart)
    return bool(words) and not _PROSE.search(text) and len(text) < 150 and (is_capitalised or stands_alone)


def _extended(wording: Wording, lines: list[Range], index: int, core: Range) -> Range:
    start, end = core
    look = _look(wording, core)
    for line in reversed(lines[max(index - _MOST_LINES + 1, 0) : index]):
        text = wording.lower[line.start : line.end]
        runs_on = re.search(rf"(?:\b{_LINK}|[,&-])$", text) or re.match(rf"{_LINK}\b(?<!the)", wording.after(start, 12))
        is_whole = (
            _KIND.search(text)
            and not re.search(r"amendment|addendum", text)
            and not re.fullmatch(INSTRUMENT, wording.lower[start:end])
        )
        if (
            line.end + 1 != start
            or (text.endswith(".") and not has_legal_form(text))
            or not _may_join(wording, line, core)
            or not (runs_on or (_look(wording, line) == look and not is_whole and not _is_name(wording, line)))
        ):
            break
        start = line.start
    for line in lines[index + 1 : index + _MOST_LINES]:
        part = _trimmed(wording, line)
        text = wording.lower[part.start : part.end]
        runs_on = re.search(rf"(?:\b{_LINK}|[,&-])$", wording.lower[start:end]) or re.match(
            r"(?:to|for|of|and|&)\b", text
        )
        completes = (
            _KIND.search(text)
            and _look(wording, part) == look
            and squeezed(text) not in squeezed(wording.lower[start:end])
            and len(text) < 50
            and not re.search(r"agreement$", wording.lower[start:end])
        )
        completes = completes or (
            _IN_BRACKETS.fullmatch(text) and not re.search(r"confid|translat|amend|rev|\d{4}", text)
        )
        is_link = re.fullmatch(r"to|for|of|to the", text)
        if (
            part.start != end + 1
            or not (is_link or text.startswith("(version") or _may_join(wording, part, core))
            or not (runs_on or completes)
        ):
            break
        end = part.end
    trailing = re.search(rf"(?: {_LINK}|[ ,&-])+$", wording.lower[start:end])
    return Range(start, end - len(trailing[0]) if trailing else end)


def _may_join(wording: Wording, line: Range, core: Range) -> bool:
    text = wording.lower[line.start : line.end]
    if wording.page_at(line.start) != wording.page_at(core.start) or "\t" in wording.layout[line.start : line.end]:
        return False
    return bool(re.fullmatch(r"to|for|of|to the", text)) or (
        _reads_as_heading(wording, line) and not _LEGEND.search(text) and not find_dates(text)
    )


def _is_name(wording: Wording, line: Range) -> bool:
    """A party's name over the title is a letterhead."""
    name = wording[line]
    is_introduced = re.search(
        rf"(?:between|among|and|by) (?:the )?{re.escape(name.lower())},? (?:inc|llc|ltd|corp|an? |\()",
        wording.after(line.end, 6000),
    )
    if _KIND.search(name.lower()):
        return False
    is_defined = " " not in name and re.search(rf"[\"(]{re.escape(name.lower())}[\")]", wording.after(line.end, 2000))
    return bool(
        has_legal_form(name) or is_public_body(name) or is_introduced or is_defined or re.search(r"\d{3}", name)
    )


def _look(wording: Wording, place: Range) -> tuple[bool, bool, int]:
    words = wording.document.words_in(wording.spans_of(place)[0])
    return (
        wording[place].isupper(),
        bool(words["style"][0] & Style.BOLD.value),
        round(float(np.median(words["size"])) / 1.5),
    )

"""What a contract's own words point to: the definition of a term, or the section that is cited."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Span
from lexdesk.core.outline import Outline, SectionKind

_QUOTED = re.compile(r"[“\"]([A-Z][^“”\"]{1,60}?)(?:\(s\))?[,.]?[”\"]")
_GAP = r"(?:\s(?:or|and)\s[“\"][^“”\"]{1,60}[”\"])?[^.;“”\"()]{0,60}?"
_MEANS = re.compile(rf"{_GAP}\b(?:means?|refers? to)\b")
_POINTS = re.compile(rf"{_GAP}\b(?:meanings?|is defined)\b|\sincludes\b")
_NAMING = re.compile(r"(?:\(|\b(?:the|an?|as|called|collectively|each|together),?\s)$")
_NUMBER = r"(?:\d+(?:\.\d+)*|[IVXL]+\b)(?:\s?\(\w{1,4}\))*"
_CITATION = re.compile(rf"(?i:\b(?:section|clause|article)s?|§§?)\s*{_NUMBER}(?:,?\s(?:and\s|or\s)?{_NUMBER})*")
_ELSEWHERE = re.compile(r"[^.;]{0,40}?\b(?:of|under|in)\s(?:the|that|such|said)\s[A-Z0-9]|\sof\s(?![Tt]his\b)|thereof")
_CODE = re.compile(r"(?:[A-Z]\.){2,}\s?$|\b(?:Code|Statutes?|Act),?\s$")
_LABEL = re.compile(r"^(?:section|clause|article)|\s")
_WORD = re.compile(r"\w+")
_STOP = re.compile(r"[a-z)]{2}[.;]\s")
_LONGEST_LEAD = 500  # characters
_REACH = 120  # characters
_LONGEST_TERM = 7  # words


class Reference(NamedTuple):
    words: Span  # the term or number as used
    target: tuple[Span, ...]  # the whole clause that it points to


class References:
    """Finds what words refer to. An ambiguous target, such as a number that two sections have, gives nothing."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._text = analysis, analysis.document.text

    def at(self, offset: int) -> Reference | None:
        found = next(self._citations_at(offset), None) or next(self._terms_at(offset), None)
        return None if found is None or found.target[0].start <= offset < found.target[0].end else found

    def _citations_at(self, offset: int) -> Iterator[Reference]:
        text = self._text
        for citation in _CITATION.finditer(text, max(offset - _REACH, 0), offset + _REACH):
            start, end = citation.span()
            if (
                not start <= offset < end
                or _ELSEWHERE.match(text, end)
                or _CODE.search(text, max(start - 12, 0), start)
            ):
                continue
            number = next(one for one in re.compile(_NUMBER).finditer(text, start, end) if offset < one.end())
            cited = _key(number[0])
            while cited not in self._numbered and "(" in cited:  # a list that runs on in one paragraph
                cited = cited.rpartition("(")[0]
            if len(sections := self._numbered.get(cited, [])) == 1 and not self._is_in_attachment(offset):
                yield Reference(Span(*number.span()), whole_section(self._analysis.outline, sections[0]))

    def _terms_at(self, offset: int) -> Iterator[Reference]:
        """The possible terms at a place, the longest first: "Change of Control" before "Control"."""
        words = [word.span() for word in _WORD.finditer(self._text, max(offset - _REACH, 0), offset + _REACH)]
        here = bisect_right(words, (offset + 1,)) - 1
        if here < 0 or offset >= words[here][1]:
            return
        for length in range(_LONGEST_TERM, 0, -1):
            for first in range(max(here - length + 1, 0), min(here, len(words) - length) + 1):
                used = Span(words[first][0], words[first + length - 1][1])
                if definition := self._definition(" ".join(self._text[used.start : used.end].split())):
                    yield Reference(used, self._passage_from(definition))
                    return

    def _passage_from(self, term: Span) -> tuple[Span, ...]:
        """A definition's text, to the end of its section. In a long section it starts at the term's sentence."""
        index = self._analysis.outline.section_at(term.start)
        spans = (term,) if index is None else whole_section(self._analysis.outline, index)
        if term.start - spans[0].start < _LONGEST_LEAD:
            return spans
        start = max([spans[0].start, *(stop.end() for stop in _STOP.finditer(self._text, spans[0].start, term.start))])
        return tuple(Span(max(span.start, start), span.end) for span in spans if start < span.end)

    def _definition(self, term: str) -> Span | None:
        forms = (term, term.removesuffix("s"), f"{term}s", re.sub("ies$", "y", term))
        places = next((self._definitions[form] for form in forms if form in self._definitions), [])
        return places[0] if len(places) == 1 else None

    @cached_property
    def _definitions(self) -> dict[str, list[Span]]:
        """Where each term is defined; failing that, where it is introduced in brackets, or else listed."""
        meant, named, listed = defaultdict(list), defaultdict(list), defaultdict(list)
        for quoted in _QUOTED.finditer(self._text):
            term, (start, end) = " ".join(quoted[1].split()), quoted.span()
            if _MEANS.match(self._text, end):
                meant[term].append(Span(start, end))
            elif _POINTS.match(self._text, end):
                listed[term].append(Span(start, end))
            elif _NAMING.search(self._text, max(start - 16, 0), start):
                named[term].append(Span(start, end))
        return listed | named | meant

    @cached_property
    def _numbered(self) -> dict[str, list[int]]:
        numbered = defaultdict(list)
        for index, section in enumerate(self._analysis.outline.sections):
            if section.number and section.kind in (SectionKind.CLAUSE, SectionKind.SUBCLAUSE):
                numbered[_key(section.reference)].append(index)
        return numbered

    def _is_in_attachment(self, offset: int) -> bool:
        """In an attachment, a cited number may be the attachment's own section or the agreement's."""
        outline = self._analysis.outline
        index = outline.section_at(offset)
        line = () if index is None else (index, *outline.ancestors(index))
        return any(outline.sections[one].kind in (SectionKind.EXHIBIT, SectionKind.ATTACHED_AGREEMENT) for one in line)


def whole_section(outline: Outline, index: int) -> tuple[Span, ...]:
    """The spans of a section and of all that is nested in it."""
    family = [outline.sections[one] for one in outline.family(index)]
    return tuple(span for one in family if one is family[0] or not one.kind.is_furniture for span in one.spans)


def _key(reference: str) -> str:
    return _LABEL.sub("", reference.casefold())

"""Splits an outline's paragraphs into the sentences that the models score."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lexdesk.core.document import Document, Span, narrow
from lexdesk.core.outline import Outline

MAX_CHARACTERS = 1100  # about what the encoder takes in at once
_LEAD_IN_CHARACTERS = 160
_BEFORE_CHARACTERS = 90
_HEADING_CHARACTERS = 60
RUNS_ON = (";", ",", " and", " or", " and/or")  # how an item ends when its list goes on

_FULL_STOP = re.compile(r"""[.!?]["”’')\]]*\s+(?=["“(\[]?[A-Z]|\(\w{1,4}\)\s|\d{1,2}\.\d{1,2}\.?\s+[A-Z])""")
_ABBREVIATION = re.compile(
    r"(?:\b(?i:inc|corp|co|ltd|nos?|mrs?|ms|dr|st|ft|mt|ave|blvd|rd|jr|sr|sec|art|para|vs?|stat|fla|cal|del|pty|pte|pvt"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|dept|esq|attn|ste|e\.g|i\.e|[ap]\.m)"
    r"|(?<!Exhibit )(?<!Schedule )(?<!Appendix )(?<!Annex )\b[A-Z])$"
)
_OPENS_SENTENCE = re.compile(r"(?:The|This|These|In|If|Any|Each|Either|Neither|No|Such|Upon|Notwithstanding) [a-zA-Z]")
_ENUMERATOR = re.compile(r"(?:(?i:article|section|clause)\s+)?(?:[\dIVX]+(?:\.\d+)*|\(?\w{1,4}\)|[A-Za-z](?=\.))\.?")
_PAUSES = (re.compile(r";\s+"), re.compile(r"[,:]\s+"), re.compile(r"\s+"))
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is `Document.text_of(spans)`. `context` is the headings above it, and its lead-in or its cell's label."""

    spans: tuple[Span, ...]
    text: str
    section: int
    context: str = ""
    lead_in: int | None = None  # the index of the sentence that opens its list
    before: str = ""  # the end of the sentence before it, where it has no lead-in and may lean on that one

    @property
    def setting(self) -> str:
        """The context that the models read with the sentence."""
        return f"{self.context} {self.before}".strip()


def split_sentences(document: Document, outline: Outline) -> list[Sentence]:
    """All of the contract's wording in order, without furniture, contents pages, numbers and run-in headings."""
    sentences: list[Sentence] = []
    unfinished: dict[int | None, int] = {}  # by section, its last sentence, if that leads into its children
    for index, section in enumerate(outline.sections):
        if section.kind.is_aside:
            continue
        text = document.text_of(section.spans)
        lead_in = None if section.label else _open_list(sentences, unfinished.get(section.parent))
        opening = "" if lead_in is None else last_words(sentences[lead_in].text, _LEAD_IN_CHARACTERS)
        context = f"{_headings(outline, index)} {f'{section.label}:' if section.label else opening}".strip()
        for start, end in _bounds(text, _body_start(text, section.number, section.heading)):
            if _TWO_LETTERS.search(text, start, end) or any(map(str.isdigit, text[start:end])):
                before = "" if section.label or opening else _before(sentences, index)
                spans = narrow(section.spans, start, end)
                sentences.append(Sentence(spans, text[start:end], index, context, lead_in, before))
        is_unfinished = not text.endswith(".") and len(text) > len(section.heading) + 20
        if is_unfinished and sentences and sentences[-1].section == index:
            unfinished[index] = len(sentences) - 1
    return sentences


def _open_list(sentences: list[Sentence], in_parent: int | None) -> int | None:
    """The lead-in of the paragraph that comes next. Items are not always nested under theirs."""
    if in_parent is not None or not sentences:
        return in_parent
    last = sentences[-1]
    if last.text.endswith(":"):
        return len(sentences) - 1
    return last.lead_in if last.text.endswith(RUNS_ON) else None


def _before(sentences: list[Sentence], section: int) -> str:
    is_joined = sentences and (sentences[-1].section == section or not sentences[-1].text.endswith("."))
    return last_words(sentences[-1].text, _BEFORE_CHARACTERS) if is_joined else ""


def _headings(outline: Outline, index: int) -> str:
    chain = (outline.sections[link].heading for link in (index, *outline.ancestors(index)))
    nearest = [heading[:_HEADING_CHARACTERS] for heading in chain if heading][:2]
    return " ".join(f"{heading}." for heading in reversed(nearest))


def last_words(text: str, characters: int) -> str:
    return text if len(text) <= characters else text[-characters:].partition(" ")[2]


def _body_start(text: str, number: str, heading: str) -> int:
    """Past the number and the heading, unless the paragraph is nothing else."""
    start = 0
    for label in filter(None, (number, heading)):
        if text.startswith(label, start):
            rest = text[start + len(label) :].lstrip(" .:-–—")
            # A defined term can stand as the heading and still be the sentence's subject.
            if rest and (label is number or not rest[0].islower()):
                start = len(text) - len(rest)
    return start


def _bounds(text: str, start: int) -> Iterator[tuple[int, int]]:
    for stop in _FULL_STOP.finditer(text, start):
        before = text[max(start, stop.start() - 12) : stop.start()]
        if _ABBREVIATION.search(before) and not _OPENS_SENTENCE.match(text, stop.end()):
            continue
        if _ENUMERATOR.fullmatch(text, start, stop.start()):
            continue
        yield from _pieces(text, start, stop.start() + len(stop[0].rstrip()))
        start = stop.end()
    yield from _pieces(text, start, len(text))


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cuts a very long sentence at its strongest pauses, so that the models read all of it."""
    while end - start > MAX_CHARACTERS:
        earliest, latest = start + MAX_CHARACTERS // 3, min(start + MAX_CHARACTERS, end - MAX_CHARACTERS // 8)
        pauses = next(filter(None, (list(pause.finditer(text, earliest, latest)) for pause in _PAUSES)), None)
        cut, resume = (
            (pauses[-1].start() + len(pauses[-1][0].rstrip()), pauses[-1].end()) if pauses else (latest, latest)
        )
        yield start, cut
        start = resume
    if start < end:
        yield start, end

"""Passages as a reviewer reads them: which to offer, in what clause, and under what citation."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Answer
from lexdesk.core.dates import find_dates
from lexdesk.core.document import Span
from lexdesk.core.durations import find_durations
from lexdesk.core.fields import Field, ValueType
from lexdesk.core.sums import find_sums

SUPPORTING_SCORE = 0.5
_WORTH_A_LOOK = 0.02
_ALWAYS_OFFERED = 3


class Bearing(StrEnum):
    EVIDENCE = "Evidence"
    FURTHER = "Further evidence"
    NEAR_MISS = "Near miss"


class QuotedPassage(NamedTuple):
    spans: tuple[Span, ...]
    bearing: Bearing


def candidates(answer: Answer) -> list[QuotedPassage]:
    """The passages to offer, the best first. Those with a very low score are left off."""
    is_there = answer.status.is_present
    offered = []
    for rank, evidence in enumerate(answer.evidence):
        if is_there and rank == 0:
            offered.append(QuotedPassage(evidence.spans, Bearing.EVIDENCE))
        elif is_there and evidence.score >= SUPPORTING_SCORE:
            offered.append(QuotedPassage(evidence.spans, Bearing.FURTHER))
        elif evidence.score >= _WORTH_A_LOOK or (not is_there and rank < _ALWAYS_OFFERED):
            offered.append(QuotedPassage(evidence.spans, Bearing.NEAR_MISS))
    return offered


def in_paragraphs(analysis: Analysis, spans: Sequence[Span]) -> str:
    """`Document.text_of(spans)`, character for character, but with a newline between sections."""
    owners = {span: index for index, section in enumerate(analysis.outline.sections) for span in section.spans}
    return "\n".join(analysis.document.text_of(group) for _, group in groupby(spans, owners.get))


def offsets_within(whole: Sequence[Span], parts: Sequence[Span]) -> list[Span]:
    """Where the parts lie in `Document.text_of(whole)`: the reverse of `narrow`."""
    found, offset = [], 0
    for span in whole:
        for part in parts:
            start, end = max(part.start, span.start), min(part.end, span.end)
            if start < end:
                found.append(Span(offset + start - span.start, offset + end - span.start))
        offset += span.end - span.start + 1
    return found


def with_citation(analysis: Analysis, name: str, spans: Sequence[Span]) -> str:
    """Ready to paste into a memo."""
    return f"“{analysis.document.text_of(spans)}” ({name}, {analysis.cite(spans)})"


def value_spelt(field: Field, words: str) -> str | None:
    """The value that the selected words state, if it is unambiguous. It is offered as a correction."""
    if field.value_type is ValueType.DATE:
        values = {day.isoformat() for mention in find_dates(words) for day in mention.readings}
    elif field.value_type is ValueType.DURATION:
        mentions = find_durations(words)
        if any(mention.in_business_days for mention in mentions):
            return None
        values = {length.iso for mention in mentions for length in mention.readings}
    elif field.value_type is ValueType.SUM:
        values = {f"{one.currency} {one.amount}" for one in find_sums(words) if one.amount is not None}
    else:
        values = {words.strip(' ,;:“”"')} if field.value_type is ValueType.TEXT else set()
    return values.pop() if len(values) == 1 else None

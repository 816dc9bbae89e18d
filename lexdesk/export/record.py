"""One line of `extract --json`, which is also a line of a JSON Lines export."""

import json
from collections.abc import Collection, Mapping
from functools import cache, partial
from itertools import accumulate, pairwise
from typing import Any

import msgspec

from lexdesk.core.analysis import Analysis, Outcome
from lexdesk.core.document import Document, Span
from lexdesk.core.outline import Outline
from lexdesk.core.records import Cell
from lexdesk.core.source import split_digest

Record = dict[str, Any]

UNREVIEWED = "unreviewed"


def outcome_record(
    outcome: Outcome, field_ids: Collection[str] | None = None, cells: Mapping[str, Cell] | None = None
) -> Record:
    """`cells` say what a person has reviewed. A file that was not read has no sections and no fields."""
    record: Record = {"path": str(outcome.source), "status": outcome.status.value}
    if outcome.message:
        record["message"] = outcome.message
    if outcome.digest:
        record["sha256"] = split_digest(outcome.digest)[0]
    if pages := outcome.source.pages:
        record["file_pages"] = [pages.first, pages.last]
    analysis = outcome.analysis
    if analysis is None:
        return record | {"pages": 0, "unread_pages": [], "cautions": [], "sections": [], "fields": {}}
    return record | {
        "pages": len(analysis.document.pages),
        "unread_pages": list(analysis.document.unread_pages),
        "cautions": [
            {"kind": caution.kind.value, "message": caution.message, "pages": list(caution.pages)}
            for caution in analysis.cautions
        ],
        "sections": section_records(analysis.document, analysis.outline),
        "fields": field_records(analysis, field_ids, cells),
    }


def section_records(document: Document, outline: Outline) -> list[Record]:
    owners, table = document.box_table([span for section in outline.sections for span in section.spans])
    boxes = list(zip(table[:, 0].astype(int).tolist(), *table[:, 1:].round(1).T.tolist(), strict=True))
    first_spans = list(accumulate((len(section.spans) for section in outline.sections), initial=0))
    return [
        {
            "kind": section.kind,
            "level": section.level,
            "number": section.number,
            "heading": section.heading,
            "reference": section.reference,
            **({"label": section.label} if section.label else {}),
            "text": document.text_of(section.spans),
            "boxes": boxes[first:end],
        }
        for section, (first, end) in zip(
            outline.sections, pairwise(owners.searchsorted(first_spans).tolist()), strict=True
        )
    ]


def field_records(
    analysis: Analysis, field_ids: Collection[str] | None = None, cells: Mapping[str, Cell] | None = None
) -> dict[str, Record]:
    records, passage = {}, cache(partial(_passage, analysis))  # many fields weigh the same sentences
    for field_id, answer in analysis.answers.items():
        if field_ids is not None and field_id not in field_ids:
            continue
        cell = cells.get(field_id) if cells else None
        records[field_id] = {
            "status": answer.status.value,
            "values": list(answer.values),
            "details": dict(answer.details),
            "review": cell.verdict.value if cell and cell.verdict else UNREVIEWED,
            **({"note": cell.note} if cell and cell.note else {}),
            "evidence": [
                {**passage(one.spans, one.section), "score": round(float(one.score), 5)} for one in answer.evidence
            ],
        }
    return records


def column_record(cell: Cell) -> Record:
    """For one of people's own columns, in the form of a field."""
    return {
        "status": cell.status.value,
        "values": list(cell.values),
        "details": {},
        "review": "entered",
        "evidence": [],
    }


def json_line(record: Record) -> bytes:
    """UTF-8, ending in a newline. Unicode's own line separators are escaped, as some readers split at them."""
    try:
        line = msgspec.json.encode(record)
    except UnicodeEncodeError:  # a file's name need not be valid Unicode
        line = json.dumps(record, separators=(",", ":")).encode()
    for separator in "\x85\u2028\u2029":
        if separator.encode()[-1] in line:  # one byte is found many times faster than three
            line = line.replace(separator.encode(), b"\\u%04x" % ord(separator))
    return line + b"\n"


def _passage(analysis: Analysis, spans: tuple[Span, ...], section: int | None) -> Record:
    start = spans[0].start
    section = analysis.outline.section_at(start) if section is None else section
    return {
        "text": analysis.document.text_of(spans),
        "score": 0.0,  # which keeps its place among the keys
        "page": analysis.document.page_at(start),
        "section": analysis.outline.reference_of(section),
        "citation": analysis.cite(spans),
    }

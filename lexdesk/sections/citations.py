"""What a lawyer would cite for each paragraph: "8.2(a)", "Exhibit B, 3", "1.1 “Fees”"."""

from collections.abc import Iterator

from lexdesk.core.outline import SectionKind
from lexdesk.sections.numbering import DIVISIONS, Count
from lexdesk.sections.paragraphs import CLAUSES, PART_HEADS, Paragraph

_LONGEST_CITED_HEADING = 40


def references(paragraphs: list[Paragraph]) -> Iterator[str]:
    ambiguous = _ambiguous(paragraphs)
    for paragraph in paragraphs:
        lineage = paragraph.lineage
        part = next((p.label or p.heading for p in lineage if p.kind in PART_HEADS), "")
        root = next((p for p in lineage if (p.label and p.count) or p.defines), None)
        numbers = _numbers(lineage)
        if numbers and paragraph.kind is SectionKind.PREAMBLE:
            numbers = f"Preamble {numbers}"
        heading = _nearest_heading(lineage if root is None else root.lineage[:-1] if root in ambiguous else [])
        yield ", ".join(filter(None, (part, heading, numbers)))


def _ambiguous(paragraphs: list[Paragraph]) -> set[Paragraph]:
    """Top-level items that their number does not identify: a bare "(a)", or a numbering that restarts."""
    found: set[Paragraph] = set()
    begun: set[str] = set()
    for paragraph in paragraphs:
        if paragraph.kind in PART_HEADS:
            begun.clear()
        elif paragraph.count and paragraph.kind is SectionKind.CLAUSE:
            series = paragraph.count.series
            afresh = paragraph.count.is_first and (series in begun or series.startswith("("))
            if paragraph.follows in found if paragraph.follows else afresh:
                found.add(paragraph)
            begun.add(series)
    return found


def _nearest_heading(lineage: list[Paragraph]) -> str:
    heading = next((p.heading for p in reversed(lineage) if p.kind in CLAUSES and p.heading), "")
    return heading if len(heading) <= _LONGEST_CITED_HEADING else ""


def _numbers(lineage: list[Paragraph]) -> str:
    cited, outer = "", None
    for item in lineage:
        if item.count and item.label:
            cited, outer = _cite_under(cited, outer, item, item.count), item.count
        elif item.defines:
            cited = f"{cited} “{item.heading}”".strip()
    return cited


def _cite_under(cited: str, outer: Count | None, item: Paragraph, count: Count) -> str:
    own, is_dotted = _own_number(item.label, count), len(count.path) > 1
    stands_alone = is_dotted and (item.follows or item.is_continued) and cited[:1].isdigit()
    if not cited or stands_alone or (outer and count.extends(outer)):
        return own
    if count.series in DIVISIONS or is_dotted or (" " in cited and own.isdigit()):
        return f"{cited}, {own}"
    return f"{cited}({own.strip('()')})"


def _own_number(label: str, count: Count) -> str:
    if count.series == "section" or len(count.path) > 1:
        return label.replace(". ", ".").split()[-1].removeprefix("Sec.").lstrip("§").rstrip(")")
    if count.series in DIVISIONS:
        word, _, value = label.partition(" ")
        return f"{word.title()} {value}"
    value = label.strip("( )")
    return f"({value})" if label.endswith(")") and count.series != "1)" else value

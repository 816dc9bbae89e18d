"""Options with tick boxes. One whose box is empty is no part of the deal."""

import re
from itertools import pairwise

from lexdesk.core.document import Document, narrow
from lexdesk.core.outline import SectionKind
from lexdesk.core.tick_marks import BOXES, TICKED, UNTICKED
from lexdesk.sections.paragraphs import Paragraph

_BOX = re.compile(f"[{BOXES}]")
_ASKS_TO_TICK = re.compile(
    r"(?i)\b(?:(?:un)?tick|(?:un)?check|select|pick|cho[os]{2}e|mark)(?:ed|n)?\b|\bbox(?:es)?\b|\(cross[ )]"
)
_OPEN_OPTION = re.compile(rf"(?i){UNTICKED} ?other\W+(?:please )?specify")
_SENTENCE_END = re.compile(r"[.;](?= [A-Z(]|$)")
# Two boxes together stand under "Yes" and "No". A bare tick or cross often takes the place of one.
_YES_AND_NO = re.compile(rf"(?<!\S)(?P<yes>[{BOXES}✓✔]) (?P<no>[{BOXES}✓✔✗✘•xX×])(?!\S)")
_MOST_FOLLOWERS = 8  # paragraphs of one option


def opens_option(text: str) -> bool:
    return text[0] in BOXES


def set_aside_unticked(document: Document, paragraphs: list[Paragraph]) -> None:
    """Cuts unticked options out of their paragraphs. Their kind is settled once the paragraphs are nested."""
    if UNTICKED not in document.text:
        return
    ticked_pages = {document.page_at(box.start()) for box in re.finditer(TICKED, document.text)}
    cut = []
    for position, paragraph in enumerate(paragraphs):
        pair = _YES_AND_NO.search(paragraph.text) if UNTICKED in paragraph.text else None
        if pair and pair["yes"] == UNTICKED != pair["no"]:
            _untick_with_followers(paragraphs, position)
        if pair or UNTICKED not in paragraph.text or not _are_tick_boxes(paragraphs, position, ticked_pages):
            cut.append(paragraph)
            continue
        unticked = _unticked_ranges(paragraph)
        edges = [0, *(edge for pair in unticked for edge in pair), len(paragraph.text)]
        kept = [_trimmed(paragraph.text, *pair) for pair in zip(edges[::2], edges[1::2], strict=True)]
        rest = tuple(span for start, end in kept for span in narrow(paragraph.spans, start, end))
        if not any(map(str.isalnum, document.text_of(rest)[paragraph.number.end if paragraph.number else 0 :])):
            _untick_with_followers(paragraphs, position)
            cut.append(paragraph)
            continue
        parts = [paragraph.part(document, rest, opens=unticked[0][0] > 0)]
        for start, end in unticked:
            parts.append(paragraph.part(document, narrow(paragraph.spans, start, end), opens=False))
            parts[-1].is_unticked = True
        cut += sorted(parts, key=lambda part: part.spans[0])
    paragraphs[:] = cut
    for paragraph in paragraphs:
        if paragraph.is_unticked and not paragraph.number:
            paragraph.mark(SectionKind.UNTICKED)  # so that it heads nothing


def mark_unticked(paragraphs: list[Paragraph]) -> None:
    """Run after nesting, so that an unticked option's sub-clauses are marked with it."""
    for before, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
        if before and before.is_unticked and paragraph.count and TICKED not in paragraph.text:
            paragraph.is_unticked |= any(above.is_unticked for above in paragraph.lineage)
        if paragraph.is_unticked:
            paragraph.kind = SectionKind.UNTICKED


def _are_tick_boxes(paragraphs: list[Paragraph], position: int, ticked_pages: set[int]) -> bool:
    """Whether the squares are tick boxes. With none ticked and no mention of ticking, they are bullets."""
    if _is_stray(paragraphs[position]) or (position and paragraphs[position - 1].text.lower().endswith("yes no")):
        return False
    start = end = position
    while start and _BOX.search(paragraphs[start - 1].text):
        start -= 1
    while end + 1 < len(paragraphs) and _BOX.search(paragraphs[end + 1].text):
        end += 1
    group = paragraphs[start : end + 1]
    if not ticked_pages.isdisjoint(line.row.page for paragraph in group for line in paragraph.lines):
        return True
    if any(_OPEN_OPTION.match(one.text) for one in group):
        return True
    lead_in = (paragraphs[start - 1].text[-200:] if start else "") + group[0].text.partition(UNTICKED)[0]
    are_bullets = all(one.text.count(UNTICKED) == 1 and opens_option(one.text) for one in group)
    return bool(_ASKS_TO_TICK.search(lead_in) or (group[0].cell_label and len(group) < 3)) or not are_bullets


def _is_stray(paragraph: Paragraph) -> bool:
    """One square in mid-sentence is a blank or a letter that was misread."""
    before, _, after = paragraph.wording.partition(UNTICKED)
    is_alone = len(_BOX.findall(paragraph.text)) == 1
    return is_alone and before.rstrip()[-1:].isalnum() and any(map(str.isalnum, after))


def _unticked_ranges(paragraph: Paragraph) -> list[tuple[int, int]]:
    text = paragraph.text
    boxes = [box.start() for box in _BOX.finditer(text)]
    opening = paragraph.number.end if paragraph.number else 0
    before = text[opening : boxes[0]].rstrip()
    if before and boxes[-1] >= len(text.rstrip(" .")) - 1:  # each box follows its option: "Yes ☐ No ☒"
        first = max(text.rfind(mark, 0, len(before) + opening - 1) for mark in ":?") + 1
        if len(boxes) > 1 and not first:  # the first option is as long as the second
            words = len(text[boxes[0] + 1 : boxes[1]].split())
            first = len(" ".join(text[: boxes[0]].split()[:-words]))
        edges = [first, *(box + 1 for box in boxes)]
    else:
        edges = [*boxes, _end_of_last(text, boxes, runs_on=bool(before) and not before.endswith((":", "?", ".", ")")))]
    ranges = [_trimmed(text, start, end) for start, end in pairwise(edges)]
    return [(start, end) for start, end in ranges if UNTICKED in text[start:end]]


def _end_of_last(text: str, boxes: list[int], runs_on: bool) -> int:
    """In mid-sentence the words after the last option belong to all: "for ☒ 12 ☐ 24 months"."""
    last = boxes[-1]
    if len(boxes) < 2:
        stop = _SENTENCE_END.search(text, last) if last > 8 else None
        return stop.end() if stop else len(text)
    earlier = text[boxes[-2] : last].rstrip(" /,").removesuffix(" or")
    if _SENTENCE_END.search(earlier):
        return len(text)
    stop = _SENTENCE_END.search(text, last)
    end = stop.start() + (not runs_on) if stop else len(text)
    count, words = len(earlier.split()), text[last:end].split(" ")
    is_parallel = count <= 4 and (runs_on or (len(words) > 1 and words[1].isdecimal() and earlier[-1].isdecimal()))
    return last + len(" ".join(words[:count])) if is_parallel else end


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def _untick_with_followers(paragraphs: list[Paragraph], position: int) -> None:
    """Unticks what is indented under an option, if the option introduces it or another option follows."""
    option = paragraphs[position]
    option.is_unticked = True
    followers: list[Paragraph] = []
    for following in paragraphs[position + 1 : position + 1 + _MOST_FOLLOWERS]:
        if _BOX.search(following.text):
            break
        is_cell = following.kind is SectionKind.TABLE
        if is_cell or following.first.row.x0 < option.first.row.x0 + 0.5 * option.first.row.size:
            followers = followers if option.text.endswith(":") else []
            break
        followers.append(following)
    else:
        followers = followers if option.text.endswith(":") else []
    for following in followers:
        following.is_unticked = True

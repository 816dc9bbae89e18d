"""Documents with labelled lines, from three sources: people, rules and the typesetter."""

import difflib
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from lexdesk.core.document import Document
from lexdesk.sections.line_layout import Placed, place
from lexdesk.sections.line_sequences import sequence_evidence
from lexdesk.sections.margins import Suspect, suspects
from lexdesk.sections.paragraphs import FURNITURE, LineRole
from lexdesk.sections.rows import measure_rows
from training.corpus import CACHE, cached_document
from training.cuad import LabelledContract
from training.sections.drafting import draft
from training.sections.house_styles import house_style
from training.sections.rules import body_role, margin_role
from training.sections.typesetting import SetLine, typeset
from training.simulate_scans import SCANNERS, simulate_scan

_PUBLIC_ROLES = {role.value: role for role in LineRole}
_FILING_LINES = 220  # taken from each filing, so that the longest don't drown the rest
_OPENING_LINES = 12
_SCAN_KINDS = ("office", "skewed", "faint")


@dataclass(frozen=True, slots=True)
class Example:
    name: str
    document: Document
    roles: dict[int, LineRole]  # by line; a line left out is not learnt from
    furniture: set[int]  # labelled or not


class _Judged(NamedTuple):
    """What the rules make of a document."""

    sure: dict[int, LineRole]
    furniture: set[int]
    body: list[Placed]
    suspects: list[Suspect]


def public_examples(folder: Path) -> Iterator[Example]:
    for name, labels in json.loads((folder / "lines.json").read_text(encoding="utf-8")).items():
        document = cached_document(folder / name)
        roles: dict[int, LineRole] = {}
        for label in labels:
            if "point" in label and label["role"] in _PUBLIC_ROLES:
                labelled = _line_at(document, label["page"], *label["point"])
                if labelled is not None:
                    roles.setdefault(labelled, _PUBLIC_ROLES[label["role"]])
        judged = _judge(document)
        guessed = judged.furniture - roles.keys()
        # The labels run a few plainly numbered clauses into the one before. Those lines are not learnt from.
        for line in judged.body:
            index = line.row.index
            if (
                line.row.number
                and judged.sure.get(index) is LineRole.START
                and roles.get(index) is LineRole.CONTINUATION
            ):
                del roles[index]
        yield Example(name, document, roles, guessed | _furniture(roles))


def filing_examples(contracts: list[LabelledContract]) -> Iterator[Example]:
    for contract in contracts:
        document = cached_document(contract.path)
        judged = _judge(document)
        first = Random(contract.path.name).randrange(max(len(document.lines) - _FILING_LINES, 1))
        kept = {*range(_OPENING_LINES), *range(first, first + _FILING_LINES), *_rare_cases(judged)}
        roles = {line: role for line, role in judged.sure.items() if line in kept}
        yield Example(contract.path.name, document, roles, judged.furniture)


def _judge(document: Document) -> _Judged:
    rows = measure_rows(document)
    found = suspects(rows)
    verdicts = {suspect.row.index: margin_role(suspect, document) for suspect in found}
    furniture = {line for line, (role, _) in verdicts.items() if role in FURNITURE}
    doubtful = {line for line, (_, sure) in verdicts.items() if not sure}
    body = place([row for row in rows if row.index not in furniture])
    sequences = sequence_evidence([line.row for line in body])
    for above, line, sequence in zip([None, *body], body, sequences, strict=False):
        role, sure = body_role(above, line, sequence)
        verdicts[line.row.index] = role, sure and not {line.row.index, line.row.index - 1} & doubtful
    return _Judged({line: role for line, (role, sure) in verdicts.items() if sure}, furniture, body, found)


def _rare_cases(judged: _Judged) -> Iterator[int]:
    """Lines round page breaks, numbers with no space above, spaces in a sentence, and repeated body lines."""
    yield from (line + step for line in sorted(judged.furniture)[:24] for step in (-2, -1, 0, 1, 2))
    for line in judged.body:
        lower, spaced = line.row.text[0].islower(), (line.gap or 0) > 0.3
        if (line.gap is None and not lower) or (not spaced if line.row.number else lower and spaced):
            yield line.row.index
    yield from (s.row.index for s in judged.suspects if s.copies > 1 and s.row.index not in judged.furniture)


def typeset_examples(contracts: list[LabelledContract], count: int, scanned: bool) -> Iterator[Example]:
    """Their sentences are CUAD's labelled passages. The PDFs are kept in the cache, to be looked at."""
    passages = {text for contract in contracts for field in contract.references.values() for text in field.passages}
    sentences = sorted(" ".join(text.split()) for text in passages if _is_one_sentence(text))
    for number in range(count):
        name = f"{'scanned' if scanned else 'typeset'}-{number}.pdf"
        random = Random(name)
        content, lines = typeset(draft(random, sentences, 5 if scanned else 8), house_style(random))
        path = CACHE / "sections" / f"{hashlib.sha256(content).hexdigest()[:8]}-{name}"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            scanner = SCANNERS[_SCAN_KINDS[number % len(_SCAN_KINDS)]]
            path.write_bytes(simulate_scan(content, scanner, number) if scanned else content)
        document = cached_document(path)
        roles = _aligned(document, lines)
        yield Example(name, document, roles, _furniture(roles))


def _is_one_sentence(text: str) -> bool:
    return 60 < len(text) < 500 and text.isascii() and text[0].isupper() and text.endswith(".") and ". " not in text


def _furniture(roles: dict[int, LineRole]) -> set[int]:
    return {line for line, role in roles.items() if role in FURNITURE}


def _line_at(document: Document, page: int, x: float, y: float) -> int | None:
    inside = [
        (abs(box.y0 + box.y1 - 2 * y), index)
        for index, (_, box, *_) in enumerate(document.lines)
        if box.page == page and box.x0 - 2 <= x <= box.x1 + 2 and box.y0 - 2 <= y <= box.y1 + 2
    ]
    return min(inside)[1] if inside else None


def _aligned(document: Document, lines: list[SetLine]) -> dict[int, LineRole]:
    """By wording, since a scan moves the lines and misreads some letters."""
    pages: dict[int, dict[str, set[LineRole]]] = defaultdict(lambda: defaultdict(set))
    for line in lines:
        pages[line.page][line.text].add(line.role)
    roles = {}
    for index, (span, box, *_) in enumerate(document.lines):
        text, known = document.text_of([span]), pages[box.page]
        for match in [text] if text in known else difflib.get_close_matches(text, known, n=1, cutoff=0.8):
            if len(known[match]) == 1:
                (roles[index],) = known[match]
    return roles

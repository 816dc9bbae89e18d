"""An answer with its clauses, and its review, in the cells of a Word table."""

from collections.abc import Sequence

from docx.table import _Cell

from lexdesk.core.answer import Status
from lexdesk.core.display import STATE_WORDS
from lexdesk.core.sides import WHO_FIELDS
from lexdesk.export import word
from lexdesk.export.answer_text import remarks
from lexdesk.export.consents import TRIGGERS
from lexdesk.export.quotations import Quotation
from lexdesk.export.selection import Item
from lexdesk.export.worded_answer import WordedAnswer

_MOST_OF_A_PAGE = 2_400  # characters


def add_provision(
    cell: _Cell, finding: WordedAnswer, quoted: Sequence[Quotation], parts: Sequence[WordedAnswer]
) -> None:
    """`parts` are the answers that say more about the same clause."""
    headline, asides, trigger = finding.whole_words, list(finding.details_in_words), TRIGGERS.get(finding.field.id)
    for part in (one for one in parts if one.cell.status is Status.FOUND and one.cell.values):
        if trigger and part.field.id == trigger.effect and part.cell.status is finding.cell.status is Status.FOUND:
            headline += f": {part.words.lower()}"
        elif not (trigger and part.field.id == trigger.party):  # that is in the next column
            asides.append(f"{part.field.label}: {part.whole_words}")
        asides += [] if part.field.id in WHO_FIELDS else part.details_in_words
    word.add_text(cell, headline, is_bold=finding.is_present or finding.cell.verdict is not None)
    word.add_asides(cell, " · ".join(dict.fromkeys(asides)))
    word.add_asides(cell, *(f"Note: {one.cell.note}" for one in (finding, *parts) if one.cell.note))
    add_clauses(cell, quoted, is_cited=len(quoted) > 1)


def add_clauses(cell: _Cell, quoted: Sequence[Quotation], *, is_cited: bool) -> None:
    """The evidence is in bold, unless it is nearly all of its clause."""
    for quotation in quoted:
        if is_cited:
            word.add_asides(cell, quotation.citation)
        stands_out = len(quotation.text) < 0.85 * len(quotation.clause_text)
        for runs in quotation.clause:
            word.add_runs(cell, [(text, is_evidence and stands_out) for text, is_evidence in runs])


def add_review(cell: _Cell, finding: WordedAnswer, words: str, *, is_whole: bool) -> None:
    """`is_whole` means that a verdict, if there is one, covers all that the row shows."""
    word.add_text(cell, words)
    if finding.is_disputed or finding.cell.status is Status.POSSIBLE:
        word.shade(cell, word.DOUBTFUL)
    elif finding.cell.verdict and is_whole:
        word.shade(cell, word.VERIFIED)


def is_long(quoted: Sequence[Quotation]) -> bool:
    """Whether the answer's row is so long that it may run over the end of a page."""
    return sum(len(one.clause_text) for one in quoted) > _MOST_OF_A_PAGE


def file_remarks(item: Item) -> str:
    about = remarks(item.contract)
    return about if item.analysis else f"{STATE_WORDS[item.contract.state]}. {about}".strip()

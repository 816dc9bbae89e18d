from dataclasses import fields, is_dataclass, replace
from datetime import date

import numpy as np
import pytest

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Answer, Evidence
from lexdesk.core.document import (
    WORD,
    Box,
    Caution,
    CautionKind,
    Document,
    Mark,
    MarkKind,
    Page,
    PageSource,
    Span,
    TableCell,
)
from lexdesk.core.outline import Outline, Section, SectionKind
from lexdesk.core.signatures import SignatureBlock, Signing
from lexdesk.store import encoding
from tests.support.libraries import LINES_A_PAGE, analysis_of, found, library_with

STORED = {
    Analysis: "document outline answers",
    Document: "text words pages cautions cells marks",
    Page: "number width height source rotation",
    Caution: "kind message pages",
    Outline: "sections cautions signatures",
    SignatureBlock: "party signing spans signer dates date_spans",
    Section: "kind level spans number heading parent reference label",
    Answer: "status values evidence details fact",
    Evidence: "spans score section",
}


@pytest.mark.parametrize("kind", STORED)
def test_a_new_attribute_is_not_silently_left_out_of_the_format(kind):
    names = [field.name for field in fields(kind)] if is_dataclass(kind) else kind._fields
    assert set(names) == set(STORED[kind].split())


def test_an_analysis_comes_back_as_it_went_in(tmp_path):
    plain = analysis_of(["1. Zoë’s 😀 café\x00 pays.", "(a) Soon."], parties=found("Zoë’s", "Zoë", role="Buyer"))
    noise = np.random.default_rng(0).integers(1, 60, plain.document.words.nbytes, "u1")
    document = replace(
        plain.document,
        words=np.frombuffer(noise.tobytes(), WORD),
        pages=(Page(1, 595.3, 841.9, PageSource.OCR, 90.7),),
        cautions=(Caution(CautionKind.POOR_OCR, "Faint.", (1,)),),
        cells=(TableCell(Span(23, 26), "Due", is_unticked=True),),
        marks=(Mark(MarkKind.INK, Box(1, 2.0, 3.0, 4.5, 6.0)),),
    )
    child = Section(SectionKind.SUBCLAUSE, 2, (Span(23, 26), Span(27, 32)), "(a)", "Time", 0, "1(a)", "Due")
    signed = SignatureBlock("Zoë", Signing.INK, (Span(3, 8),), "Al Bo", (date(2025, 3, 4),), (Span(9, 12),))
    outline = Outline((plain.outline.sections[0], child), (Caution(CautionKind.PAGE_GAP, "A gap."),), (signed,))
    with library_with(tmp_path, {"a.pdf": Analysis(document, outline, plain.answers)}) as library:
        back = library.analysis(1)
        assert library.contract(1).cautions == document.cautions + outline.cautions
    assert (back.outline, back.answers) == (outline, plain.answers)
    assert back.document.words.tobytes() == document.words.tobytes()
    for name in ("text", "pages", "cautions", "cells", "marks"):
        assert getattr(back.document, name) == getattr(document, name)


def test_a_document_without_boxes_cites_the_same_pages():
    whole = analysis_of([f"{number}. The Buyer pays." for number in range(3 * LINES_A_PAGE)]).document
    brief = encoding.decode_document(encoding.encode_text(whole.text), encoding.encode_layout(whole), with_boxes=False)
    offsets = range(len(whole.text))
    assert len(brief.words) == 3
    assert list(map(brief.page_at, offsets)) == list(map(whole.page_at, offsets))


def test_a_document_with_no_words_comes_back():
    empty = Document("", np.zeros(0, WORD), (Page(1, 612, 792, PageSource.UNREAD),))
    back = encoding.decode_document(encoding.encode_text(""), encoding.encode_layout(empty))
    assert (back.text, len(back.words), back.lines, back.pages) == ("", 0, (), empty.pages)

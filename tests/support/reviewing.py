"""Driving the reader and the review screen as a person would, over contracts whose answers are known."""

from dataclasses import replace

import pymupdf
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lexdesk.core.answer import Evidence
from lexdesk.core.outline import Outline, Section, SectionKind
from lexdesk.library import Library, PageImage
from tests.support.libraries import LINES_A_PAGE, analysis_of, fill, found, library_with, near_miss, possible, span_of

LAW = "This Agreement is governed by the laws of Ohio."
TERM = "The term ends on the third anniversary of 1 April 2025."
EXTENSION = "The parties extend the term to June 30, 2029."
ASSIGNMENT = "Neither party may assign this Agreement"
EXCEPTION = "except to the buyer of its whole business."
SUBCONTRACT = "The Supplier may not subcontract the Services."
MERGER = "The Supplier shall tell the Customer of any merger."
MARKUP = "<b>Acme</b> & <img src=x> Sons"
FOOTER = "Confidential page 1"


def supply_agreement(pages=3, unread_pages=0):
    """Its assignment clause runs over the first page break, around a footer, and ends in an exception."""
    opening = [f"Supply Agreement with {MARKUP}", f"1. Term. {TERM}", f"2. Extension. {EXTENSION}"]
    lines = [
        *opening,
        *_filler(LINES_A_PAGE - 5),
        f"3. Assignment. {ASSIGNMENT}",
        FOOTER,
        f"without consent, {EXCEPTION}",
    ]
    lines += [f"4. Subcontracts. {SUBCONTRACT}", f"5. Notices. {MERGER}"]
    lines += [*_filler(pages * LINES_A_PAGE - len(lines) - 1), f"6. Law. {LAW}"]
    analysis = analysis_of(
        lines,
        unread_pages,
        parties=found(MARKUP, MARKUP),
        governing_law=found(LAW, "Ohio"),
        expiration_date=found(TERM, "2028-04-01", arithmetic="1 April 2025 plus 3 years"),
        anti_assignment=found(ASSIGNMENT),
        **({} if unread_pages else {"change_of_control": near_miss(MERGER)}),
    )
    sections, at = list(analysis.outline.sections), LINES_A_PAGE - 2
    clause, footer, rest = sections[at : at + 3]
    sections[at : at + 3] = [
        replace(clause, spans=clause.spans + rest.spans),
        Section(SectionKind.FOOTER, 0, footer.spans),
    ]
    consent = span_of(analysis.document, "without consent")
    evidence = (
        Evidence((span_of(analysis.document, ASSIGNMENT), consent), 0.9),
        Evidence((span_of(analysis.document, SUBCONTRACT),), 0.6),
        Evidence((span_of(analysis.document, MERGER),), 0.1),
    )
    answers = analysis.answers | {"anti_assignment": replace(analysis.answers["anti_assignment"], evidence=evidence)}
    return replace(analysis, outline=Outline(tuple(sections)), answers=answers)


def data_room():
    """By id, change of control is: 1 found, 2 not found, 3 possible, 4 unread, 5 all but found; 6 failed."""
    said = {"sure": found(MERGER, score=0.99), "clear": near_miss(MERGER, 0.02), "maybe": possible(MERGER)}
    said |= {"unread": None, "close": near_miss(MERGER, 0.3)}
    contracts = {
        f"{name}.pdf": analysis_of(
            [f"The {name} contract", f"1. {MERGER}", f"2. {LAW}"],
            unread_pages=int(answer is None),
            governing_law=found(LAW, "Ohio"),
            **({"change_of_control": answer} if answer else {}),
        )
        for name, answer in said.items()
    }
    return contracts | {"broken.pdf": "The file is damaged."}


def library_of(folder, analyses, **saving):
    """With an original for each, whose pages bear a black square at their top left."""
    for name, analysis in analyses.items():
        if not isinstance(analysis, str):
            with pymupdf.open() as pdf:
                for page in analysis.document.pages:
                    pdf.new_page(width=page.width, height=page.height).draw_rect((10, 40, 50, 80), fill=(0, 0, 0))
                pdf.set_metadata({"title": name})
                pdf.save(folder / name, **saving)
    return library_with(folder, analyses)


class BlankPages:
    """Stands in for the renderer where the picture does not matter, as its process is slow to start."""

    def render(self, page, scale):
        return PageImage(1, 1, b"\xff\xff\xff")

    def close(self):
        pass


def launch_on(launch, folder, monkeypatch, analyses):
    """The whole app on these contracts, with blank pages."""
    monkeypatch.setattr(Library, "page_renderer", lambda *_: BlankPages())
    fill(folder / "test.lexdesk", analyses)
    return launch(folder / "test.lexdesk")


def shown(qtbot, view):
    """For a fixture to yield from."""
    qtbot.addWidget(view)
    view.resize(1366, 700)
    with qtbot.waitActive(view):
        view.show()
    view.setFocus()
    yield view
    view.shut_down()
    view.library.close()


def press(*keys):
    for key in keys:
        QTest.keySequence(_focus(), key)


def type_in(text):
    QTest.keyClicks(_focus(), text)


def click_row(view, index):
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())


def drag_over(view, first_words, last_words):
    """From the first of `first_words` to the last of `last_words`."""
    pages, document = view.pages, view.analysis.document
    first, last = ([span_of(document, words)] for words in (first_words, last_words))
    pages.reveal(first + last)
    start = pages.rect_of(first).topLeft().toPoint() + QPoint(2, 5) - pages.offset
    end = pages.rect_of(last).bottomRight().toPoint() - QPoint(2, 5) - pages.offset
    QTest.mousePress(pages.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(pages.viewport(), end)
    QTest.mouseRelease(pages.viewport(), Qt.MouseButton.LeftButton, pos=end)


def marked(view, mark):
    return view.analysis.document.text_of(view.pages.marks[mark])


def is_in_view(view, words):
    return view.pages.in_view.contains(view.pages.rect_of([span_of(view.analysis.document, words)]))


def wait_for_pages(qtbot, view):
    def are_drawn():
        view.pages.viewport().repaint()
        assert view.pages.images.is_idle

    qtbot.waitUntil(are_drawn, timeout=60_000)


def _focus():
    popup = QApplication.activePopupWidget()
    return popup.focusWidget() if popup else QApplication.focusWidget()


def _filler(count):
    return ["Further words fill the page."] * count

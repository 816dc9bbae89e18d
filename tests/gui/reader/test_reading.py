"""Getting about in a contract."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QToolTip

from lexdesk.gui import theme
from lexdesk.gui.reader import ReaderView
from lexdesk.gui.reader.highlights import Highlight
from tests.support.libraries import analysis_of, found, span_of
from tests.support.reviewing import (
    ASSIGNMENT,
    EXCEPTION,
    FOOTER,
    LAW,
    MARKUP,
    MERGER,
    SUBCONTRACT,
    TERM,
    click_row,
    drag_over,
    is_in_view,
    library_of,
    marked,
    press,
    supply_agreement,
    type_in,
)


def colour_behind(reader, words):
    """Just left of the words' first letter, inside any highlight."""
    rect = reader.pages.rect_of([span_of(reader.analysis.document, words)])
    point = QPoint(round(rect.left()) + 1, round(rect.center().y())) - reader.pages.offset
    return reader.pages.viewport().grab().toImage().pixelColor(point).name()


def test_a_click_on_an_answer_scrolls_to_its_evidence_and_highlights_it(reader):
    model = reader.answers.model()
    click_row(reader.answers, model.match(model.index(0), Qt.ItemDataRole.DisplayRole, "Governing law")[0])
    assert is_in_view(reader, LAW)
    assert colour_behind(reader, LAW) == Highlight.EVIDENCE.value
    assert (reader.card.facts.values.text(), reader.card.citation.text()) == ("Ohio", "§ 6, p. 3")
    assert reader.outline.currentItem().text(0).startswith("6. Law")


def test_a_click_on_a_section_scrolls_to_it_and_highlights_it(reader):
    click_row(reader.outline, reader.outline.model().index(3, 0))
    assert marked(reader, Highlight.SECTION) == f"4. Subcontracts. {SUBCONTRACT}"
    assert is_in_view(reader, SUBCONTRACT)


def test_evidence_crosses_a_page_break_and_comes_with_its_exception(reader):
    reader.open(1, field_id="anti_assignment")
    assert reader.card.clause_text.toPlainText() == f"3. Assignment. {ASSIGNMENT} without consent, {EXCEPTION}"
    assert reader.card.citation.text() == "§ 3, pp. 1-2"
    assert colour_behind(reader, ASSIGNMENT) == colour_behind(reader, "without consent") == Highlight.EVIDENCE.value
    assert colour_behind(reader, EXCEPTION) == Highlight.CLAUSE.value
    assert colour_behind(reader, FOOTER) == "#ffffff"


def test_further_evidence_and_near_misses_are_stepped_through(reader):
    reader.open(1, field_id="anti_assignment")
    press("Right")
    assert reader.card.bearing.text() == "Further evidence · 2 of 3"
    assert marked(reader, Highlight.EVIDENCE) == SUBCONTRACT
    press(".", ".")
    assert reader.card.bearing.text() == "Near miss · 3 of 3"
    assert (marked(reader, Highlight.NEAR_MISS), marked(reader, Highlight.EVIDENCE)) == (MERGER, "")


def test_a_value_comes_with_its_details(reader):
    reader.open(1, field_id="expiration_date")
    assert reader.card.facts.values.text() == "1 Apr 2028"
    assert reader.card.facts.details.text() == "Arithmetic: 1 April 2025 plus 3 years"


def test_it_opens_at_a_passage_even_before_it_has_its_size(reader):
    reader.resize(900, 400)
    reader.open(1, [span_of(reader.analysis.document, MERGER)])
    reader.resize(1900, 600)
    QApplication.processEvents()
    assert marked(reader, Highlight.EVIDENCE) == MERGER
    assert is_in_view(reader, MERGER)


def test_a_passage_that_an_answer_rests_on_opens_with_that_answer(reader):
    reader.open(1, [span_of(reader.analysis.document, "laws of Ohio")])
    assert reader.field_id == "governing_law"


def test_going_to_a_page_and_zooming_keep_the_place(reader):
    press("G")
    type_in("2\r")
    fitted = reader.pages.zoom
    press("Ctrl+=", "Ctrl+=", "Ctrl+=")
    assert reader.pages.zoom > fitted
    assert reader.pane.page_entry.text() == "2"
    press("W")
    assert reader.pages.horizontalScrollBar().maximum() == 0
    press("G")
    type_in("99\r")
    assert reader.pane.page_entry.text() == "3"


def test_on_a_small_display_the_margins_give_way_to_the_text(reader):
    reader.open(1, field_id="expiration_date")
    automatic = reader.pages.zoom
    assert is_in_view(reader, f"1. Term. {TERM}")
    press("W")
    assert reader.pages.zoom < automatic


def test_find_counts_matches_and_steps_round_them(reader):
    finding = reader.pane.find_box
    press("Ctrl+F")
    type_in("the SUPPLIER\r")
    assert finding.count.text() == "1 of 2"
    press("Return", "F3")
    assert finding.count.text() == "1 of 2"
    assert is_in_view(reader, SUBCONTRACT)
    assert reader.library.history() == []  # the letters typed were not taken for verdicts
    press("End")
    type_in(" OR ohio\r")
    assert finding.count.text().endswith("of 3")
    press("Ctrl+A")
    type_in("(\r")
    assert finding.count.text() == "No matches"


def test_selected_words_are_copied_with_a_citation_and_without_the_footer(reader):
    drag_over(reader, "may assign", "without consent")
    press("Ctrl+C")
    assert QApplication.clipboard().text() == "“may assign this Agreement without consent,” (Supply, § 3, pp. 1-2)"


def test_words_are_copied_without_a_citation(reader):
    drag_over(reader, "may assign", "without consent")
    press("Ctrl+Shift+C")
    assert QApplication.clipboard().text() == "may assign this Agreement without consent,"


def test_with_nothing_selected_the_whole_clause_is_copied(reader):
    reader.open(1, field_id="anti_assignment")
    press("Ctrl+C")
    assert QApplication.clipboard().text().endswith(f"{EXCEPTION}” (Supply, § 3, pp. 1-2)")


@pytest.mark.parametrize("place", ["pages", "clause"])
def test_words_are_selected_by_keyboard(reader, place):
    reader.open(1, field_id="governing_law")
    if place == "pages":
        reader.pages.setFocus()
        press("Right", "Shift+Right")
    else:
        reader.card.clause_text.setFocus()
        press(*["Shift+Right"] * 7)
    press("Ctrl+C")
    assert QApplication.clipboard().text() == "“This Agreement” (Supply, § 6, p. 3)"


def test_similar_clauses_are_asked_for_with_the_clause_in_view(reader, qtbot):
    reader.open(1, field_id="governing_law")
    with qtbot.waitSignal(reader.similar_requested) as request:
        press("S")
    assert request.args == [1, (span_of(reader.analysis.document, f"6. Law. {LAW}"),)]


def test_the_overlay_frames_what_was_detected(reader):
    reader.open(1, field_id="anti_assignment")
    press("W")
    footer = reader.pages.rect_of([span_of(reader.analysis.document, FOOTER)]).translated(-reader.pages.offset)
    around = footer.adjusted(-8, 0, 80, 0).toRect()
    before = reader.pages.viewport().grab(around).toImage()
    press("D")
    assert reader.pages.viewport().grab(around).toImage() != before


def test_answers_not_found_can_be_hidden_and_stay_so(reader, qtbot):
    press("V")
    again = ReaderView(reader.library)
    qtbot.addWidget(again)
    again.open(1)
    assert [row.key for row in again.answers.rows] == ["parties", "governing_law", "expiration_date", "anti_assignment"]


def test_a_field_is_found_by_typing_even_while_it_is_left_out(reader):
    press("V", "V", "F")
    type_in("insur\r")
    assert (reader.field_id, reader.card.title.text()) == ("insurance", "Insurance")
    assert reader.library.history() == []


def test_a_long_value_gets_a_line_of_its_own(reader):
    reader.library.correct(1, "document_name", ["Second Amended and Restated Master Supply and Services Agreement"])
    reader.open(1, field_id="document_name")
    long = reader.answers.visualRect(reader.answers.currentIndex())
    reader.answers.choose("governing_law")
    assert long.height() > 1.5 * reader.answers.visualRect(reader.answers.currentIndex()).height()


def test_escape_ends_one_thing_at_a_time(reader, qtbot):
    drag_over(reader, "The term", "anniversary")
    with qtbot.assertNotEmitted(reader.closed):
        press("N", "Esc")
        assert reader.pages.selection
        press("Esc")
    assert not reader.pages.selection
    with qtbot.waitSignal(reader.closed):
        press("Esc")


def test_the_next_contract_is_asked_for(reader, qtbot):
    reader.set_position(0, 2)
    with qtbot.waitSignal(reader.step_requested) as step:
        press("Ctrl+[", "Ctrl+]")
    assert step.args == [1]


def test_markup_stays_text(reader):
    reader.open(1, field_id="parties")
    assert reader.card.facts.values.text() == MARKUP
    assert MARKUP in reader.card.clause_text.toPlainText()
    assert "<img" not in reader.answers.currentIndex().data(Qt.ItemDataRole.ToolTipRole)
    assert {label.textFormat() for label in reader.findChildren(QLabel) if label.text()} == {Qt.TextFormat.PlainText}


def test_the_theme_can_change_while_it_shows(reader, qapp):
    reader.open(1, field_id="governing_law")
    reader.pages.set_zoom(0.5)
    theme.apply(qapp, theme.DARK)
    try:
        assert reader.pages.viewport().grab().toImage().pixelColor(2, 2).name() == theme.DARK.canvas
        highlights = reader.card.clause_text.extraSelections()
        assert highlights[0].format.background().color().name() == theme.DARK.match
    finally:
        theme.apply(qapp, theme.LIGHT)


class TestDefinitions:
    @pytest.fixture
    def library(self, tmp_path):
        lines = ["1. “Affiliate” means a <b>parent</b>.", "2. Only an Affiliate may take it."]
        return library_of(tmp_path, {"Terms.pdf": analysis_of(lines, anti_assignment=found("Only an Affiliate"))})

    def test_a_term_shows_its_definition_when_pointed_at(self, reader):
        reader.open(1, field_id="anti_assignment")
        text = reader.card.clause_text
        point = text.cursorRect(text.document().find("Affil")).center()
        QApplication.sendEvent(text.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, text.mapToGlobal(point)))
        assert "means a &lt;b&gt;parent" in QToolTip.text()
        QToolTip.hideText()

    def test_one_key_goes_to_the_definition_and_back(self, reader):
        reader.open(1, field_id="anti_assignment")
        drag_over(reader, "Affiliate may", "take")
        press("I")
        assert marked(reader, Highlight.SECTION).startswith("1. “Affiliate” means")
        press("I")
        assert marked(reader, Highlight.EVIDENCE) == "Only an Affiliate"


class TestPartlyRead:
    @pytest.fixture
    def library(self, tmp_path):
        return library_of(tmp_path, {"Part.pdf": supply_agreement(unread_pages=1), "Bad.pdf": "The file is damaged."})

    def test_an_unread_page_is_named_and_leads_there(self, reader):
        assert "1 page could not be read" in reader.pane.cautions.findChildren(QLabel)[-1].text()
        reader.pane.cautions.findChild(QAbstractButton).click()
        assert reader.pages.current_page == 4

    def test_an_unread_answer_cannot_be_confirmed_as_absent(self, reader):
        reader.open(1, field_id="insurance")
        press("C")
        assert reader.card.status.text() == "Unread"
        assert reader.library.history() == []

    def test_a_file_without_text_gives_its_cause(self, reader):
        reader.open(2)
        press("C", "E", "J", ".", "S", "Ctrl+C", "Ctrl+=", "D", "Ctrl+Z")
        assert "The file is damaged." in [label.text() for label in reader.pane.cautions.findChildren(QLabel)]
        assert reader.answers.rows == []

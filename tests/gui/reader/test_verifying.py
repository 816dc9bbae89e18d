"""Verdicts, notes, undo and history in the reader."""

from dataclasses import replace

import openpyxl
from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QPushButton

from lexdesk.core.answer import Status
from lexdesk.core.errors import LibraryError
from lexdesk.core.fields import FIELDS_BY_ID
from lexdesk.core.records import Verdict
from lexdesk.gui import theme
from lexdesk.gui.reader.highlights import Highlight
from lexdesk.gui.reader.history import HistoryDialog
from tests.support.libraries import fill
from tests.support.reviewing import EXTENSION, MERGER, SUBCONTRACT, drag_over, marked, press, supply_agreement, type_in


def cell(reader, field_id):
    return reader.library.cells(1)[field_id]


def test_one_key_confirms_and_undo_goes_back_to_it(reader, qtbot):
    reader.open(1, field_id="governing_law")
    with qtbot.waitSignal(reader.changed) as change:
        press("C")
    assert change.args == [[1]]
    assert (cell(reader, "governing_law").verdict, reader.card.status.text()) == (Verdict.CONFIRMED, "Confirmed")
    press("J", "J", "Ctrl+Z")
    assert cell(reader, "governing_law").verdict is None
    assert (reader.field_id, reader.card.status.text()) == ("governing_law", "Found")
    press("Ctrl+Z")
    assert reader.pane.message.text() == "There is nothing to undo."


def test_a_button_marks_an_answer_absent(reader, qtbot):
    reader.open(1, field_id="anti_assignment")
    button = next(each for each in reader.card.findChildren(QPushButton) if each.text() == "Absent")
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    assert (cell(reader, "anti_assignment").status, reader.card.status.text()) == (Status.NOT_FOUND, "Marked absent")
    assert marked(reader, Highlight.EVIDENCE) == ""


def test_a_typed_value_is_refused_until_it_is_a_whole_date(reader):
    reader.open(1, field_id="expiration_date")
    press("E")
    type_in("March 2029\r")
    assert "not a whole date" in reader.card.editor.problem.text()
    assert cell(reader, "expiration_date").verdict is None
    press("Home")
    type_in("31 \r")
    assert cell(reader, "expiration_date").values == ("2029-03-31",)
    assert (reader.card.facts.values.text(), reader.card.facts.details.text()) == ("31 Mar 2029", "")
    assert reader.answers.hasFocus()


def test_selected_words_give_both_the_evidence_and_the_value(reader):
    reader.open(1, field_id="expiration_date")
    drag_over(reader, "The parties extend", "2029.")
    press("E", "Return")
    assert cell(reader, "expiration_date").values == ("2029-06-30",)
    assert reader.library.quotation(1, "expiration_date") == marked(reader, Highlight.EVIDENCE) == EXTENSION


def test_parties_are_typed_one_a_line(reader):
    reader.open(1, field_id="parties")
    press("E")
    type_in("Acme, Inc.")
    press("Shift+Return")
    type_in("Beta LLC\r")
    assert cell(reader, "parties").values == ("Acme, Inc.", "Beta LLC")


def test_selected_words_turn_a_no_into_a_yes(reader):
    reader.open(1, field_id="exclusivity")
    drag_over(reader, "The Supplier may", "Services.")
    press("E")
    assert cell(reader, "exclusivity").status is Status.FOUND
    assert reader.library.quotation(1, "exclusivity") == SUBCONTRACT


def test_a_near_miss_can_be_taken_as_the_evidence(reader):
    reader.open(1, field_id="change_of_control")
    press("E")
    assert reader.library.quotation(1, "change_of_control") == MERGER


def test_a_yes_is_not_confirmed_while_a_near_miss_could_pass_for_its_evidence(reader):
    reader.open(1, field_id="anti_assignment")
    press(".", ".", "C")
    assert (reader.card.place, reader.library.history()) == (0, [])
    press("C")
    assert cell(reader, "anti_assignment").verdict is Verdict.CONFIRMED


def test_correcting_a_yes_or_no_asks_for_words_first(reader):
    reader.open(1, field_id="anti_assignment")
    press("E")
    assert reader.pane.message.text().startswith("Select the right words")
    assert reader.library.history() == []


def test_a_note_is_no_verdict_and_is_kept_on_moving_on(reader):
    reader.open(1, field_id="governing_law")
    press("N")
    type_in("Ask <i>counsel</i>")
    reader.answers.choose("insurance")
    assert (cell(reader, "governing_law").note, cell(reader, "governing_law").verdict) == ("Ask <i>counsel</i>", None)
    assert (reader.field_id, reader.card.title.text()) == ("insurance", "Insurance")
    reader.answers.choose("governing_law")
    assert reader.card.facts.note.text() == "Note: Ask <i>counsel</i>"


def test_the_first_note_has_room_to_be_read(reader, qtbot):
    reader.open(1, field_id="anti_assignment")
    press("N")
    type_in("Ask counsel\r")
    note = reader.card.facts.note
    qtbot.waitUntil(lambda: note.visibleRegion().boundingRect().height() >= note.fontMetrics().height())


def test_half_a_correction_is_dropped_on_moving_on(reader):
    reader.open(1, field_id="governing_law")
    press("E")
    type_in("Del")
    reader.answers.choose("insurance")
    assert reader.library.history() == []


def test_an_import_does_not_disturb_what_is_being_typed(reader):
    reader.open(1, field_id="anti_assignment")
    press("Right", "N")
    type_in("See ")
    reader.refresh([1])
    type_in("this\r")
    assert cell(reader, "anti_assignment").note == "See this"
    assert marked(reader, Highlight.EVIDENCE) == SUBCONTRACT


def test_an_answer_that_changed_unseen_is_shown_rather_than_confirmed(reader):
    reader.open(1, field_id="change_of_control")
    contract = supply_agreement()
    found = replace(contract.answers["change_of_control"], status=Status.FOUND)
    fill(
        reader.library.path, {"Supply.pdf": replace(contract, answers=contract.answers | {"change_of_control": found})}
    )
    press("C")
    assert (reader.card.status.text(), reader.library.history()) == ("Found", [])


def test_history_lists_the_changes_latest_first(reader):
    reader.open(1, field_id="governing_law")
    press("C", "A", "H")
    table = reader.findChild(HistoryDialog).table
    rows = [table.topLevelItem(row) for row in range(table.topLevelItemCount())]
    assert [(row.text(1), row.text(2)) for row in rows] == [
        ("Governing law", "Marked absent"),
        ("Governing law", "Confirmed: Ohio"),
    ]


def test_a_verdict_that_cannot_be_saved_says_so(reader, monkeypatch):
    def refuse(*_):
        raise LibraryError("The disk is full.")

    monkeypatch.setattr(reader.library, "confirm", refuse)
    reader.open(1, field_id="governing_law")
    press("C")
    assert "The disk is full." in reader.findChild(QMessageBox).text()
    assert reader.card.status.text() == "Found"


def test_a_near_miss_is_added_to_the_evidence_and_each_passage_is_exported_with_its_section(reader, tmp_path):
    reader.open(1, field_id="anti_assignment")
    press(".", ".", "Shift+E")
    assert cell(reader, "anti_assignment").verdict is Verdict.CORRECTED
    assert marked(reader, Highlight.FURTHER_EVIDENCE).endswith(f"without consent {SUBCONTRACT} {MERGER}")
    reader.library.export(tmp_path / "out.xlsx", field_ids=["anti_assignment"])
    quoted = openpyxl.load_workbook(tmp_path / "out.xlsx")["Quotations"]
    assert [row[4] for row in quoted.iter_rows(min_row=2, values_only=True)] == ["3", "4", "5"]


def test_further_evidence_is_taken_out_but_the_last_passage_stays(reader):
    reader.open(1, field_id="anti_assignment")
    press(".", "Shift+E", "Shift+E")
    assert [bearing for _, bearing in reader.card.candidates] == ["Evidence", "Near miss"]
    assert marked(reader, Highlight.EVIDENCE).endswith("without consent")
    assert len(reader.library.history(field_id="anti_assignment")) == 1


def test_a_correction_drops_the_old_evidence_but_keeps_near_misses_on_offer(reader):
    reader.open(1, field_id="anti_assignment")
    press(".", "E")
    offered = [(reader.analysis.document.text_of(spans), bearing) for spans, bearing in reader.card.candidates]
    assert offered == [(SUBCONTRACT, "Evidence"), (MERGER, "Near miss")]


def test_a_term_is_corrected_part_by_part_and_its_end_is_worked_out(reader, qtbot):
    reader.open(1, field_id="expiration_date")
    press("E")
    editor = reader.card.editor
    parts = editor.form.entries
    parts["Runs from"].setCurrentText("An event")
    parts["Which was on"].clear()
    for label, text in {"Event": "go-live", "Which was on": "1 July 2025", "Length": "2 yea"}.items():
        parts[label].clear()
        qtbot.keyClicks(parts[label], text)
    editor.save()
    assert "not a length of time" in editor.problem.text()
    qtbot.keyClicks(parts["Length"], "rs")
    assert editor.entry.toPlainText() == "30 Jun 2027"
    qtbot.keyClick(parts["Length"], Qt.Key.Key_Return)
    end = cell(reader, "expiration_date")
    assert (end.values, end.fact.start.event, end.details["term_length"]) == (("2027-06-30",), "go-live", "2 years")


def test_how_a_contract_renews_is_corrected_with_its_length(reader, qtbot):
    reader.open(1, field_id="renewal_term")
    press("E")
    type_in("2 years")
    parts = reader.card.editor.form.entries
    parts["Renews"].setCurrentText("At a party's option")
    qtbot.keyClicks(parts["Notice to renew"], "60 days\r")
    renewal = cell(reader, "renewal_term")
    assert renewal.values == ("P2Y",)
    assert renewal.details.items() >= {"renewal": "optional", "notice_to_renew": "60 days"}.items()


def test_a_clause_without_a_value_is_not_shown_as_found(reader):
    reader.library.correct(1, "governing_law", [])
    unusable = structs.replace(cell(reader, "governing_law"), verdict=None)
    field = FIELDS_BY_ID["governing_law"]
    reader.card.show_answer(reader.library.analysis(1), field, unusable)
    assert (reader.card.status.text(), reader.card.facts.warning.isHidden()) == ("No value", False)
    assert theme.answer_icon(field, unusable).cacheKey() != theme.status_icon(Status.FOUND).cacheKey()

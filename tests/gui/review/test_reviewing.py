"""One field across a data room."""

import pytest
from PySide6.QtWidgets import QMessageBox

from lexdesk.core.answer import Status
from lexdesk.core.records import Verdict
from lexdesk.gui.reader.highlights import Highlight
from lexdesk.gui.reader.history import HistoryDialog
from lexdesk.gui.review import ReviewView
from tests.support.libraries import analysis_of, fill, possible
from tests.support.reviewing import MERGER, BlankPages, data_room, library_of, marked, press, shown, type_in

FIELD = "change_of_control"


@pytest.fixture
def review(qtbot, tmp_path, monkeypatch):
    view = ReviewView(library_of(tmp_path, data_room()))
    monkeypatch.setattr(view.library, "page_renderer", lambda *_: BlankPages())
    view.start(FIELD)
    yield from shown(qtbot, view)


def titles(review):
    return [row.title for row in review.queue.contracts.rows]


def verdicts(review):
    return {one: (cell.verdict, cell.status) for one, cell in review.library.column(FIELD).items() if cell.verdict}


def choose(box, data):
    box.setCurrentIndex(box.findData(data))
    box.activated.emit(box.currentIndex())


def answer_box(review, caption):
    box = review.findChild(QMessageBox)
    text = box.text()
    next(button for button in box.buttons() if caption in button.text()).click()
    return text


def test_the_least_certain_comes_first_with_its_quotation_and_page(review):
    assert titles(review) == ["maybe", "unread", "close", "clear", "sure"]
    assert review.card.clause_text.toPlainText() == f"1. {MERGER}"
    assert marked(review, Highlight.EVIDENCE) == MERGER


def test_a_file_without_answers_is_accounted_for(review):
    assert review.left_out.isVisible()
    assert review.left_out.text().startswith("1 file is not in this review")


def test_one_key_steps_through_the_kinds_of_answer_that_there_are(review):
    listed = []
    for _ in range(5):
        press("V")
        listed.append(titles(review))
    assert listed == [
        ["maybe"],
        ["unread"],
        ["sure"],
        ["close", "clear"],
        ["maybe", "unread", "close", "clear", "sure"],
    ]


def test_each_verdict_is_one_key_and_moves_on(review, qtbot):
    with qtbot.waitSignal(review.changed) as change:
        press("C")
    assert change.args == [[3]]
    press("A")
    assert (review.card.bearing.text(), marked(review, Highlight.NEAR_MISS)) == ("Near miss", MERGER)
    assert review.progress_words.text() == "2 of 5 verified"
    press("E", "C", "A")
    assert verdicts(review) == {
        3: (Verdict.CONFIRMED, Status.FOUND),
        4: (Verdict.ABSENT, Status.NOT_FOUND),
        5: (Verdict.CORRECTED, Status.FOUND),
        2: (Verdict.CONFIRMED, Status.NOT_FOUND),
        1: (Verdict.ABSENT, Status.NOT_FOUND),
    }
    assert titles(review) == ["maybe", "unread", "close", "clear", "sure"]
    assert review.outcome.isVisible()
    assert review.outcome.text().endswith("present in 2, absent from 3.")


def test_skipped_contracts_come_round_again(review):
    press("J", "J", "J", "J", "C")
    assert review.title.text() == "maybe"


def test_undo_returns_to_the_contract(review):
    press("C", "Ctrl+Z")
    assert (review.title.text(), review.card.status.text(), verdicts(review)) == ("maybe", "Possible", {})


def test_a_note_stays_on_the_contract(review):
    press("N")
    type_in("Only notice\r")
    assert (review.title.text(), review.card.facts.note.text()) == ("maybe", "Note: Only notice")


def test_bulk_confirm_leaves_the_doubtful_and_is_one_step_to_undo(review):
    press("Shift+C")
    assert "1 will be verified as found and 2 as absent" in answer_box(review, "Confirm")
    assert verdicts(review).keys() == {1, 2, 5}
    assert not review.queue.bulk_button.isEnabled()
    review.verifier.undo_action.trigger()
    assert verdicts(review) == {}


def test_bulk_confirm_can_be_cancelled(review):
    review.queue.bulk_button.click()
    answer_box(review, "Cancel")
    assert verdicts(review) == {}


def test_bulk_confirm_takes_only_the_selected(review):
    press("Down", "Down", "Down", "Shift+Down")
    assert review.queue.bulk_button.text() == "Confirm 2 selected…"
    press("Shift+C")
    answer_box(review, "Confirm")
    assert verdicts(review).keys() == {1, 2}


def test_the_negatives_can_be_gone_through_alone(review):
    choose(review.queue.kinds, Status.NOT_FOUND.value)
    press("C")
    assert (titles(review), review.title.text()) == (["close", "clear"], "clear")
    assert review.queue.kinds.currentText() == "Not found (1)"


def test_another_field_keeps_the_chosen_contracts(review):
    review.start(FIELD, [1, 3])
    press("F")
    type_in("gov law\r")
    press("E")
    type_in("Texas\r")
    assert sorted(titles(review)) == ["maybe", "sure"]
    assert not review.left_out.isVisible()
    assert review.library.cells(1)["governing_law"].values == ("Texas",)
    assert review.title.text() == "maybe"


def test_late_files_join_the_end_and_removed_ones_leave(review):
    press("J")
    late = fill(review.library.path, {"late.pdf": analysis_of([MERGER], change_of_control=possible(MERGER))})
    review.library.remove([1])
    review.refresh([*late, 1])
    assert (titles(review), review.title.text()) == (["maybe", "unread", "close", "clear", "late"], "unread")


def test_a_copy_is_reviewed_once(review, tmp_path):
    (tmp_path / "copy.pdf").write_bytes((tmp_path / "sure.pdf").read_bytes())
    fill(review.library.path, {"copy.pdf": data_room()["sure.pdf"]})
    review.start(FIELD)
    assert "copy" not in titles(review)


def test_the_contract_opens_in_the_reader_and_history_names_contracts(review, qtbot):
    with qtbot.waitSignal(review.open_requested) as request:
        press("C", "O")
    assert request.args == [4, FIELD]
    press("H")
    assert review.findChild(HistoryDialog).table.topLevelItem(0).text(1) == "maybe"


def test_an_empty_review_takes_no_verdicts(review):
    review.start(FIELD, [])
    press("C", "A", "E", "N", "J", "O", "Shift+C")
    assert (review.progress_words.text(), review.library.history()) == ("0 of 0 verified", [])

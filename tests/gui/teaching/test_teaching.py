"""From selected passages to a field like any other."""

import pytest
from PySide6.QtCore import Qt

from lexdesk.core.answer import Status
from lexdesk.core.records import Verdict
from tests.support.lessons import EXAMPLES, EXCUSES, UNLIKE, contracts
from tests.support.libraries import span_of
from tests.support.reviewing import launch_on


@pytest.fixture
def app(launch, tmp_path, monkeypatch):
    return launch_on(launch, tmp_path, monkeypatch, contracts())


@pytest.fixture
def taught(app):
    app.library.teaching.teach("Excuse", EXAMPLES)
    app.workspace.snapshot.refresh()
    app.settle()
    return app


def offer(app, name, words):
    app.click_cell(name)
    app.press("Return")
    reader = app.workspace.reader
    reader.pages.select([span_of(reader.analysis.document, words)])
    app.press("T")


def status(app, contract_id):
    return app.library.cells(contract_id)["excuse"].status


def test_examples_are_selected_ticked_and_named_and_the_field_fills_in(app):
    offer(app, "1.pdf", EXCUSES[0])
    app.type("Excuse")
    app.click("Select More in Contracts")
    assert app.notice.startswith("Teaching “Excuse”: 1 example so far.")
    app.press("Esc", "Esc")
    offer(app, "2.pdf", EXCUSES[1])
    (suggested,) = app.dialog.examples.findItems(EXCUSES[2], Qt.MatchFlag.MatchExactly)
    suggested.setCheckState(Qt.CheckState.Checked)
    app.click("Teach")
    review = app.workspace.review
    assert (app.workspace.shown, review.card.title.text()) == (review, "Excuse")
    assert set(app.library.teaching.examples("excuse")) == set(EXCUSES)
    assert app.notice.startswith("“Excuse” is found in 3 ")
    app.press("Esc")
    app.workspace.reader.answers.choose("excuse")
    app.press("C")
    assert app.library.cells(2)["excuse"].verdict is Verdict.CONFIRMED


def test_a_name_that_is_taken_is_refused_and_nothing_typed_is_lost(app):
    app.press("Ctrl+T")
    app.type("Insurance")
    assert not app.dialog.go.isEnabled()
    app.click("Paste an Example…")
    app.type("<b>No</b> delay")
    app.click("Add")
    app.click("Teach")
    assert "already a field" in app.dialog.problem.text()
    assert app.dialog.lesson.examples == ("<b>No</b> delay",)


def test_it_learns_from_a_verdict_in_the_review(taught):
    taught.choose("Review", "Taught", "Excuse")
    review = taught.workspace.review
    assert status(taught, 7) is not Status.FOUND
    review.queue.contracts.choose(6)
    review.pages.select([span_of(review.analysis.document, UNLIKE)])
    taught.press("E", "L")
    assert status(taught, 7) is Status.FOUND
    assert {row.key: row.cell.status for row in review.queue.contracts.rows}[7] is Status.FOUND
    assert review.pane.message.text().startswith("It has learnt")


def test_it_learns_by_itself_from_a_verdict_in_the_reader(taught, qtbot):
    taught.click_cell("6.pdf", "excuse")
    taught.press("Return")
    reader = taught.workspace.reader
    reader.pages.select([span_of(reader.analysis.document, UNLIKE)])
    taught.press("E")
    qtbot.waitUntil(lambda: status(taught, 7) is Status.FOUND, timeout=60_000)


def test_an_example_is_added_and_the_field_is_renamed_and_removed(taught):
    offer(taught, "6.pdf", UNLIKE)
    taught.type("excuse\r")
    taught.dialog.name.setText("Calamity")
    taught.click("Save")
    reader = taught.workspace.reader
    assert UNLIKE in taught.library.teaching.examples("excuse")
    reader.answers.choose("excuse")
    assert (reader.card.title.text(), reader.card.status.text()) == ("Calamity", "Found")
    taught.press("Shift+T")
    taught.click("Remove Field…")
    taught.click("Remove")
    assert "excuse" not in taught.workspace.snapshot.fields
    taught.press("Return")
    assert reader.field_id == "document_name"
